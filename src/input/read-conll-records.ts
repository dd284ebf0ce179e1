import { type ConllBlock, type ConllRow, readConllBlocks, wordRows } from "../corpora/conll.js";
import { FramespanError } from "../errors.js";
import { distinctNames, quoted } from "../fields/options.js";
import { SAME_TEXT_KEY } from "../parser/document-stage.js";
import type { InputRecord } from "../parser/input.js";
import type { Offsets } from "../text/span.js";
import { type PlacedRecord, unread } from "./placed-record.js";

/** A token as the text spells it. */
interface Form {
  text: string;
  line: number;
  hasSpaceAfter: boolean;
}

/**
 * Streams the sentences of CoNLL-U or CoNLL-X as records with tokens. A bad sentence becomes an
 * `UnreadRecord`, and the rest are still read.
 */
export async function* readConllRecords(
  chunks: AsyncIterable<string>,
  source: string,
): AsyncGenerator<PlacedRecord> {
  // Every sentence of a `# newdoc` gets its id, so that they are read together. One with no id gets its number.
  let [document, documents] = [{}, 0];
  for await (const block of readConllBlocks(chunks)) {
    if (block.comments.some((comment) => /^\s*newdoc\b/.test(comment))) {
      documents++;
      document = { [SAME_TEXT_KEY]: fieldsOf(block.comments)[SAME_TEXT_KEY] || String(documents) };
    }
    try {
      yield { line: block.line, record: { ...recordOf(block, source), ...document } };
    } catch (error) {
      if (!(error instanceof FramespanError)) throw error;
      yield unread(block.line, error);
    }
  }
}

function recordOf(block: ConllBlock, source: string): InputRecord {
  const forms = formsOf(block, wordRows(block, source, "CoNLL-U or CoNLL-X", 2));
  const { sent_id: id, text: given, ...others } = fieldsOf(block.comments);
  const text =
    given ||
    forms
      .map((form) => form.text + (form.hasSpaceAfter ? " " : ""))
      .join("")
      .trimEnd();
  const names = distinctNames(Object.keys(others));
  const metadata = Object.fromEntries(Object.values(others).map((value, place) => [names[place], value]));
  return { ...(id && { id }), text, tokens: placesOf(forms, text, source), ...metadata };
}

/** The comments of the form `# key = value`. */
function fieldsOf(comments: readonly string[]): Record<string, string> {
  const fields = comments.flatMap((comment) => {
    const sign = comment.indexOf("=");
    return sign < 0 ? [] : [[comment.slice(0, sign).trim(), comment.slice(sign + 1).trim()]];
  });
  return Object.fromEntries(fields);
}

/** A multiword token gives its words if they spell it, as "do" and "n't" do. Otherwise it stays one token. */
function formsOf({ rows }: ConllBlock, words: readonly ConllRow[]): Form[] {
  const formOf = ({ line, cells }: ConllRow): Form => ({
    text: cells[1]!.trim(),
    line,
    hasSpaceAfter: !cells[9]?.split("|").includes("SpaceAfter=No"),
  });
  const ranges = new Map(
    rows.flatMap((row) => {
      const [first, last] = row.cells[0]!.split("-").map(Number);
      return last! > first! && row.cells[1]?.trim() ? [[first! - 1, { last: last!, row }] as const] : [];
    }),
  );
  const forms: Form[][] = [];
  for (let place = 0; place < words.length; ) {
    const { last, row } = ranges.get(place) ?? { last: place + 1, row: words[place]! };
    const [whole, parts] = [formOf(row), words.slice(place, last).map(formOf)];
    const isSpelt = parts.map(({ text }) => text).join("") === whole.text;
    forms.push(
      (isSpelt ? parts : [whole]).map((form, index, all) => ({
        ...form,
        hasSpaceAfter: index === all.length - 1 && whole.hasSpaceAfter,
      })),
    );
    place = last;
  }
  return forms.flat();
}

function placesOf(forms: readonly Form[], text: string, source: string): Offsets[] {
  const misfit = (line: number, problem: string): FramespanError =>
    new FramespanError(
      "INVALID_INPUT",
      `Line ${line} of ${source}: ${problem}. Mend the sentence's "# text", or take it out.`,
    );
  let end = 0;
  const places = forms.map((form) => {
    let start = end;
    while (text[start]?.trim() === "") start++;
    if (!text.startsWith(form.text, start))
      throw misfit(
        form.line,
        `the word is ${quoted(form.text)}, but the text goes on ${quoted(text.slice(start))}`,
      );
    end = start + form.text.length;
    return { start, end };
  });
  if (end < text.length)
    throw misfit(forms.at(-1)!.line, `the words end, but the text goes on ${quoted(text.slice(end).trim())}`);
  return places;
}
