import { setImmediate } from "node:timers/promises";
import { textTable } from "../../output/text-table.js";
import { BYTE_ORDER_MARK, type Cell, csvLines } from "../../output/write-csv.js";
import type { Columns } from "./columns.js";

/** The answer to a question, with the forms that its items can be written in. */
export interface Answer<Item = unknown> {
  /** Up to `size` more items, and none at the end. */
  next(size: number): Promise<Item[]>;
  columns(): Promise<Columns<Item>>;
  json(item: Item): object;
  /** An item as text for a person, where a table will not do. */
  pretty?(item: Item): string;
  /** The columns for a person, where those of a spreadsheet are too many. */
  brief?(): Promise<Columns<Item>>;
  /** What a person should know beside the items. It is asked once they have been read. */
  notes?(): Promise<string[]>;
  /** Whether `first` left anything out. It is known once all the items have been read. */
  hasMore(): boolean;
}

/** A page starts small and grows, until it has the most items or its text has about this many bytes. */
const PAGE = { first: 250, growth: 4, items: 2500, bytes: 1_000_000 };

/** About how many bytes are formatted before other work gets a turn of the event loop. */
const SLICE_BYTES = 32_000;

/** The text of an answer, a piece for each page. Nothing comes before the first page is there, so a bad question writes nothing. */
export async function* writeAnswer(
  answer: Answer,
  format: "pretty" | "csv" | "jsonl",
): AsyncGenerator<Buffer> {
  const written =
    format === "jsonl"
      ? (item: unknown) => `${JSON.stringify(answer.json(item))}\n`
      : format === "pretty" && answer.pretty;
  if (written) return yield* piecesOf(answer, "", (items) => items.map(written).join(""));
  const columns = await ((format === "pretty" && answer.brief) || answer.columns)();
  const names = distinct(columns.map(([name]) => name));
  const rowsOf = (items: unknown[]): Cell[][] => items.map((item) => columns.map(([, cell]) => cell(item)));
  if (format === "csv")
    return yield* piecesOf(answer, BYTE_ORDER_MARK + csvLines([names]), (items) => csvLines(rowsOf(items)));
  const pages: Cell[][][] = [];
  do pages.push(rowsOf(await answer.next(PAGE.items)));
  while (pages.at(-1)!.length > 0);
  yield Buffer.from(textTable(names, pages.flat()));
}

/** The first piece has the header, and comes even if there is no item. */
async function* piecesOf(
  answer: Answer,
  header: string,
  format: (items: unknown[]) => string,
): AsyncGenerator<Buffer> {
  let page = await formatPage(answer, PAGE.first, format);
  yield Buffer.concat([Buffer.from(header), page.text]);
  while (page.count > 0) {
    const fitting = Math.ceil((PAGE.bytes * page.count) / page.text.length);
    page = await formatPage(answer, Math.min(PAGE.growth * page.count, PAGE.items, fitting), format);
    yield page.text;
  }
}

/** It is a function of its own so that the items are garbage while the text waits for its reader. */
async function formatPage(answer: Answer, size: number, format: (items: unknown[]) => string) {
  const items = await answer.next(size);
  const slices: Buffer[] = [];
  for (let [done, bytes] = [0, 0]; done < items.length; await setImmediate()) {
    const length = done === 0 ? 1 : Math.ceil((SLICE_BYTES * done) / bytes);
    slices.push(Buffer.from(format(items.slice(done, done + length))));
    bytes += slices.at(-1)!.length;
    done += length;
  }
  return { count: items.length, text: Buffer.concat(slices) };
}

/** Numbers a name that repeats. A count may be grouped twice by one field, as by its year and its day. */
function distinct(names: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((name) => {
    const times = (seen.get(name) ?? 0) + 1;
    seen.set(name, times);
    return times > 1 ? `${name}_${times}` : name;
  });
}
