import { readAliases } from "../../input/read-aliases.js";
import { answerTo } from "../../store/export/answer.js";
import { writeAnswer } from "../../store/export/write-answer.js";
import type { Question } from "../../store/query/arguments.js";
import { Store } from "../../store/store.js";
import type { OffsetUnit } from "../../text/code-points.js";
import { warn, write } from "../output.js";
import type { CorpusFlags } from "../store-flags.js";
import type { FilterFlags } from "./filter-flags.js";
import { unknownValues } from "./unknown-values.js";
import { whereOf } from "./where.js";

export interface QuestionFlags extends CorpusFlags, FilterFlags {
  format: "pretty" | "csv" | "jsonl";
  offsets?: OffsetUnit;
  first?: number;
  seed?: number;
  groupBy?: string[];
  role?: string[];
  otherRole?: string[];
  byFrame?: boolean;
  by?: string;
  aliases?: string;
  encoding?: string;
}

/** How many rows the format `pretty` shows without `--first`. The other formats write them all. */
const PRETTY_FIRST = 20;

export async function ask(question: Question, flags: QuestionFlags): Promise<void> {
  const { format, seed, byFrame, metadata } = flags;
  // The format `pretty` shows no offsets, but uses them to cut words out of JavaScript strings.
  const offsets = format === "pretty" ? "utf16" : flags.offsets;
  const first =
    flags.first ?? (format === "pretty" && question !== "instanceCount" ? PRETTY_FIRST : undefined);
  const aliases = flags.aliases === undefined ? undefined : await readAliases(flags.aliases, flags.encoding);
  const given = {
    ...(question === "documents" ? { metadata } : { where: whereOf(flags, aliases) }),
    ...{ first, seed, byFrame, roles: flags.role, otherRoles: flags.otherRole },
    groupBy: flags.groupBy?.map(groupingOf),
    by: flags.by?.toUpperCase().replace("-", "_"),
    // Only the questions that count fillers have an `aliases` argument. The others use aliases in `where`.
    aliases: flags.role && aliases,
  };
  const store = await Store.open(flags.store);
  try {
    const defined = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    const corpus = await store.corpus(flags.corpus);
    const answer = await answerTo(corpus, question, defined, { offsets });
    for await (const note of unknownValues(corpus, flags)) warn(`note: ${note}`);
    for await (const piece of writeAnswer(answer, format)) await write(piece.toString());
    if (flags.first === undefined && answer.hasMore())
      warn(`These are the first ${first}. For more, give --first, or --format csv.`);
  } finally {
    store.close();
  }
}

function groupingOf(text: string): { field: string; period?: string } {
  const [, field, period] = /^(.+):(year|quarter|month|day)$/is.exec(text) ?? [];
  return field && period ? { field, period: period.toUpperCase() } : { field: text };
}
