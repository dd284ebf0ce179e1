import { wordsUnder } from "../../output/words-under.js";
import type { AskOptions, Corpus } from "../corpus.js";
import type { Checked } from "../query/arguments.js";
import type { CorpusEvent } from "../query/events/event-details.js";
import { type EventSum, tableOfEvents } from "../query/events/events.js";
import type { EventReading } from "../query/events/understand.js";
import { type Columns, metadataColumns, PAGE_COLUMN } from "./columns.js";
import { settingJson } from "./metadata-object.js";
import { pagesOf, slicesOf } from "./paging.js";
import type { Answer } from "./write-answer.js";

export async function eventAnswer(
  corpus: Corpus,
  question: Checked<"events">,
  given: AskOptions,
): Promise<Answer<CorpusEvent>> {
  const fields = await corpus.fields();
  const table = await corpus.read((reader) => tableOfEvents(reader, question, given), given);
  const options = { ...given, readings: [...table.readings], countsAll: false };
  const named = table.columns.map((name, at): Columns<CorpusEvent>[number] => [
    name,
    ({ cells }) => cells[at]!.names.join(" | ") || cells[at]!.text,
  ]);
  const own: Columns<CorpusEvent> = [
    ["happened", (each) => each.happened],
    ["cue", (each) => each.cue],
    ["word", (each) => wordsUnder(each.sentence, each.target, options.offsets)],
    ["document_id", (each) => each.document.documentId],
  ];
  return {
    ...pagesOf(question, fields, (page) => corpus.events({ ...question, ...page }, options)),
    brief: async () => [...named, ...own],
    columns: async () => [
      ...named,
      ...own,
      ["sentence", (each) => each.sentence.index],
      ["sentence_text", (each) => each.sentence.text],
      ["word_start", (each) => each.target[0]!.start],
      ["roleset", (each) => each.roleset],
      ["frame", (each) => each.frame],
      ["negated", (each) => each.negated],
      ...table.columns.flatMap(
        (name, at): Columns<CorpusEvent> => [
          [`${name}.text`, ({ cells }) => cells[at]!.text],
          [`${name}.amount`, ({ cells }) => cells[at]!.amount?.value],
          [`${name}.unit`, ({ cells }) => cells[at]!.amount?.unit],
        ],
      ),
      PAGE_COLUMN,
      ...metadataColumns(fields, (each: CorpusEvent) => each.document),
    ],
    json: settingJson(fields),
    async notes() {
      const { like, patterns, where } = question;
      const related = await corpus.relatedEvents({ like, patterns, where }, options);
      const suggested = related.map(({ name, lemma, count }) => `${name} ("${lemma}") ${count}`).join(", ");
      return [
        ...table.readings.filter(({ example }) => example).map(describe),
        ...(suggested ? [`Related, with the rows that each would add: ${suggested}.`] : []),
      ];
    },
  };
}

function describe({ word, roleset, frame, columns, note }: EventReading): string {
  const roles = columns.map(
    ({ column, rolesetRole, frameRole }) =>
      `${column} is ${[rolesetRole, frameRole].filter(Boolean).join(" or ")}`,
  );
  return `"${word}" is read as ${[roleset, frame].filter(Boolean).join(" or ")}: ${roles.join(", ")}.${note ? ` ${note}` : ""}`;
}

export async function eventSumAnswer(
  corpus: Corpus,
  question: Checked<"eventSums">,
  options: AskOptions,
): Promise<Answer<EventSum>> {
  return {
    ...slicesOf((await corpus.eventSums(question, options)).values(), false),
    columns: async () =>
      (["column", "unit", "total", "count"] as const).map((key) => [key, (sum) => sum[key]]),
    json: (sum) => sum,
  };
}
