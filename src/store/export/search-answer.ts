import type { OffsetUnit } from "../../text/code-points.js";
import type { AskOptions, Corpus } from "../corpus.js";
import type { Checked } from "../query/arguments.js";
import { meets } from "../query/layers.js";
import type { SearchHit, WordSense } from "../query/search.js";
import { type Columns, metadataColumns } from "./columns.js";
import { settingJson } from "./metadata-object.js";
import { pagesOf } from "./paging.js";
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
      ...metadataColumns(fields, (each: SearchHit) => each.document),
    ],
    json: settingJson(fields),
    async notes() {
      const hasRolesets = await corpus.read(({ snapshot }) => meets(snapshot, "predicates"));
      const kinds = hasRolesets ? (["frames", "rolesets"] as const) : (["frames"] as const);
      return (await Promise.all(kinds.map((kind) => corpus.senses(kind, question, options))))
        .flat()
        .map(describe);
    },
  };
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
