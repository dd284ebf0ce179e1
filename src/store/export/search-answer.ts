import type { OffsetUnit } from "../../text/code-points.js";
import type { AskOptions, Corpus } from "../corpus.js";
import type { Checked } from "../query/arguments.js";
import { meets } from "../query/layers.js";
import type { SearchHit, WordSense } from "../query/search.js";
import { type Columns, metadataColumns, PAGE_COLUMN } from "./columns.js";
import { settingJson } from "./metadata-object.js";
import { pagesOf, slicesOf } from "./paging.js";
import type { Answer } from "./write-answer.js";

/** How many of a sense's roles a note names. */
const NOTED_ROLES = 3;

export async function searchAnswer(
  corpus: Corpus,
  question: Checked<"search">,
  options: AskOptions,
): Promise<Answer<SearchHit>> {
  const fields = await corpus.fields();
  const own: Columns<SearchHit> = [
    ["document_id", (each) => each.document.documentId],
    ["sentence", (each) => each.sentence.index],
    ["marked", (each) => marked(each, options.offsets)],
  ];
  return {
    ...pagesOf(question, fields, (page) =>
      corpus.search({ ...question, ...page }, { ...options, countsAll: false }),
    ),
    brief: async () => own,
    columns: async () => [
      ...own,
      ["sentence_start", (each) => each.sentence.start],
      ["sentence_text", (each) => each.sentence.text],
      ["match_spans", (each) => JSON.stringify(each.matches.map(({ start, end }) => [start, end]))],
      PAGE_COLUMN,
      ...metadataColumns(fields, (each: SearchHit) => each.document),
    ],
    json: settingJson(fields),
    notes: async () => (await allSenses(corpus, question, ["frames", "rolesets"], options)).map(describe),
  };
}

const SENSE_COLUMNS = ["sense", "sense_count", "role", "filler", "count"] as const;

type SenseRow = Partial<Record<(typeof SENSE_COLUMNS)[number], string | number>>;

/** A row for each typical filler of each role of a word's senses. A sense with no filler has one row. */
export async function senseAnswer(
  corpus: Corpus,
  question: Checked<"senses">,
  options: AskOptions,
): Promise<Answer<SenseRow>> {
  const senses = await allSenses(corpus, question, ["rolesets", "frames"], options);
  const rows = senses.flatMap(({ name, count, roles }): SenseRow[] => {
    const own = { sense: name, sense_count: count };
    const filled = roles.flatMap(({ role, fillers }) =>
      fillers.map((filler) => ({ ...own, role, filler: filler.name, count: filler.count })),
    );
    return filled.length > 0 ? filled : [own];
  });
  return {
    ...slicesOf(rows.values(), false),
    columns: async () => SENSE_COLUMNS.map((key) => [key, (row) => row[key]]),
    json: (row) => row,
  };
}

/** The senses of some kinds, less the rolesets of a corpus that has no predicates. */
async function allSenses(
  corpus: Corpus,
  { words, where }: Checked<"senses">,
  kinds: ("frames" | "rolesets")[],
  options: AskOptions,
): Promise<WordSense[]> {
  const hasRolesets = await corpus.read(({ snapshot }) => meets(snapshot, "predicates"));
  const known = kinds.filter((kind) => hasRolesets || kind === "frames");
  return (await Promise.all(known.map((kind) => corpus.senses(kind, { words, where }, options)))).flat();
}

/** The sentence with each match in brackets. */
function marked({ sentence, matches }: SearchHit, unit: OffsetUnit | undefined): string {
  const characters = unit === "codepoints" ? [...sentence.text] : sentence.text.split("");
  for (const { start, end } of matches) {
    characters[start - sentence.start] = `[${characters[start - sentence.start]}`;
    characters[end - 1 - sentence.start] += "]";
  }
  return characters.join("");
}

function describe({ name, count, roles }: WordSense): string {
  const filled = roles
    .slice(0, NOTED_ROLES)
    .map(
      ({ role, fillers }) =>
        ` ${role}: ${fillers.map((filler) => `${filler.name} ${filler.count}`).join(", ")}.`,
    );
  return `${name} ${count}.${filled.join("")}`;
}
