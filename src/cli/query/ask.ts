import type { Parser } from "../../host/parser.js";
import { readAliases } from "../../input/read-aliases.js";
import { printable } from "../../output/pretty.js";
import { answerTo } from "../../store/export/answer.js";
import { writeAnswer } from "../../store/export/write-answer.js";
import { QUESTIONS, type Question } from "../../store/query/arguments.js";
import { Store } from "../../store/store.js";
import type { OffsetUnit } from "../../text/code-points.js";
import { withParser } from "../options.js";
import { warn, write } from "../output.js";
import type { CorpusFlags } from "../store-flags.js";
import type { EventFlags } from "./event-flags.js";
import type { FilterFlags } from "./filter-flags.js";
import { unknownValues } from "./unknown-values.js";
import { whereOf } from "./where.js";

export interface QuestionFlags extends CorpusFlags, FilterFlags, EventFlags {
  format: "pretty" | "csv" | "jsonl";
  offsets?: OffsetUnit;
  first?: number;
  groupBy?: string[];
  role?: string[];
  otherRole?: string[];
  type?: string[];
  field?: string;
  of?: string;
  alias?: string[];
  by?: string;
  aliases?: string;
  encoding?: string;
}

/** How many rows the format `pretty` shows without `--first`. The other formats write them all. */
const PRETTY_FIRST = 20;

export async function ask(question: Question, flags: QuestionFlags): Promise<void> {
  const { format } = flags;
  // The format `pretty` shows no offsets, but uses them to cut words out of JavaScript strings.
  const offsets = format === "pretty" ? "utf16" : flags.offsets;
  const first = flags.first ?? (format === "pretty" ? PRETTY_FIRST : undefined);
  const all = await argumentsOf({ ...flags, ...(first !== undefined && { first }) });
  const given = Object.entries(all).filter(
    ([key, value]) => value !== undefined && key in QUESTIONS[question].shape,
  );
  const store = await Store.open(flags.store);
  async function print(parser?: Parser): Promise<void> {
    const corpus = await store.corpus(flags.corpus);
    const answer = await answerTo(corpus, question, Object.fromEntries(given), { offsets, parser });
    for await (const note of unknownValues(corpus, flags)) warn(`note: ${note}`);
    for await (const piece of writeAnswer(answer, format)) await write(piece.toString());
    for (const note of [...(await corpus.notesOn(all.where)), ...((await answer.notes?.()) ?? [])])
      warn(`note: ${printable(note)}`);
    if (flags.first === undefined && answer.hasMore())
      warn(`These are the first ${first}. For more, give --first, or --format csv.`);
  }
  await (flags.like ? withParser({ ...flags, workers: 1 }, print) : print()).finally(() => store.close());
}

/** The arguments that the flags stand for, of any question. Most have their flag's name. */
async function argumentsOf(flags: QuestionFlags) {
  const aliases = flags.aliases === undefined ? undefined : await readAliases(flags.aliases, flags.encoding);
  return {
    ...flags,
    ...(flags.field !== undefined && groupingOf(flags.field)),
    ...{
      roles: flags.role,
      otherRoles: flags.otherRole,
      types: flags.type,
      patterns: flags.pattern,
      cells: flags.cell,
    },
    where: whereOf(flags, aliases),
    groupBy: flags.groupBy?.map(groupingOf),
    by: flags.by?.toUpperCase().replace("-", "_"),
    of: flags.of?.toUpperCase(),
    orderBy: flags.orderBy && { ...flags.orderBy, descending: flags.descending },
    // The questions that count fillers take the table of aliases. The others use it only in `where`.
    aliases: flags.by ? aliases : flags.alias,
  };
}

function groupingOf(text: string): { field: string; period?: string } {
  const [, field, period] = /^(.+):(decade|year|quarter|month|day)$/is.exec(text) ?? [];
  return field && period ? { field, period: period.toUpperCase() } : { field: text };
}
