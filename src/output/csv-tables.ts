import type { Filler, FrameInstance, Predicate, PredicateArgument, Sentence } from "../parser/document.js";
import type { Part } from "../parser/parts.js";
import { totalOf } from "../references/sums.js";
import { byPosition, type Span } from "../text/span.js";
import type { OutputOptions } from "./output.js";
import { predicateOf } from "./predicate-of.js";
import { wordsUnder } from "./words-under.js";
import type { Cell } from "./write-csv.js";

/** Turns an offset into the unit that is written. */
type Convert = (offset: number) => number;

/** What the rows of a CSV stand for. The record's metadata goes between a row's `own` cells and its `trailing` ones. */
interface CsvTable {
  own: string[];
  trailing: string[];
  /** Makes the rows of one record, whose parts it must be given in order. */
  open(convert: Convert): (part: Part) => Iterable<{ own: Cell[]; trailing: Cell[] }>;
}

const placed = (name: string): string[] => [name, `${name}_start`, `${name}_end`, `${name}_spans`];

const FILLER_COLUMNS = ["names", "amount_value", "amount_unit", "fillers"];

export const CSV_TABLES = { frames: frameTable, predicates: predicateTable, entities: entityTable };

/** A row for each argument of an instance. Sentences and instances are numbered as in the store's tables. */
function frameTable({ hasAlternatives }: OutputOptions): CsvTable {
  const argumentColumns = ["role", "core_type", "role_confidence", ...placed("argument"), "head_lemma"];
  return {
    own: [
      ...["sentence", "instance", "frame", "lexical_unit", "frame_confidence", ...placed("target")],
      ...[...argumentColumns, "negated", "modal", "voice"],
      ...(hasAlternatives ? ["alternatives"] : []),
      "sentence_text",
    ],
    trailing: ["roleset", "happened", "cue", ...FILLER_COLUMNS, "page"],
    open(convert) {
      let [sentenceCount, instanceCount] = [0, 0];
      return function* ({ sentences }) {
        for (const sentence of sentences) {
          const inOrder = sentence.frames.toSorted((left, right) =>
            byPosition(left.target[0]!, right.target[0]!),
          );
          for (const instance of inOrder) {
            const { frame, lexicalUnit, confidence, target, alternatives = [] } = instance;
            const roleset = predicateOf(instance, sentence.predicates)?.roleset;
            for (const argument of orNone(instance.arguments)) {
              yield {
                own: [
                  ...[sentenceCount, instanceCount, frame, lexicalUnit, confidence],
                  ...spanCells(sentence, target, convert),
                  ...[argument?.role, argument?.coreType, ...argumentCells(sentence, argument, convert)],
                  ...grammarCells(instance),
                  ...(hasAlternatives ? [JSON.stringify(alternatives)] : []),
                  sentence.text,
                ],
                trailing: [
                  roleset,
                  ...meaningCells(instance, argument?.fillers ?? [], convert),
                  sentence.page,
                ],
              };
            }
            instanceCount++;
          }
          sentenceCount++;
        }
      };
    },
  };
}

/** A row for each argument of a predicate. */
function predicateTable(): CsvTable {
  return {
    own: [
      ...["sentence", "predicate", "roleset", "lemma", "predicate_confidence", ...placed("target")],
      ...["role", "role_confidence", ...placed("argument"), "head_lemma", "negated", "modal", "voice"],
      ...["happened", "cue", ...FILLER_COLUMNS, "sentence_text"],
    ],
    trailing: ["page"],
    open(convert) {
      let [sentenceCount, predicateCount] = [0, 0];
      return function* ({ sentences }) {
        for (const sentence of sentences) {
          for (const predicate of sentence.predicates) {
            const { roleset, lemma, confidence, target } = predicate;
            for (const argument of orNone(predicate.arguments)) {
              const own = [
                ...[sentenceCount, predicateCount, roleset, lemma, confidence],
                ...spanCells(sentence, target, convert),
                ...[argument?.role, ...argumentCells(sentence, argument, convert)],
                ...grammarCells(predicate),
                ...meaningCells(predicate, argument?.fillers ?? [], convert),
                sentence.text,
              ];
              yield { own, trailing: [sentence.page] };
            }
            predicateCount++;
          }
          sentenceCount++;
        }
      };
    },
  };
}

/** A row for each mention of an entity. */
function entityTable(): CsvTable {
  return {
    own: ["entity", "name", "type", "mention", "mention_start", "mention_end", "mention_confidence"],
    trailing: [],
    open: (convert) =>
      function* ({ ending }) {
        for (const [entity, { name, type, mentions }] of (ending?.entities ?? []).entries()) {
          for (const { text, start, end, confidence } of mentions)
            yield { own: [entity, name, type, text, convert(start), convert(end), confidence], trailing: [] };
        }
      },
  };
}

/** An instance or a predicate with no argument still has one row, whose argument's cells are empty. */
function orNone<Item>(items: readonly Item[]): readonly (Item | undefined)[] {
  return items.length > 0 ? items : [undefined];
}

function spanCells(sentence: Sentence, spans: readonly Span[], convert: Convert): Cell[] {
  const pairs = spans.toSorted(byPosition).map(({ start, end }) => [convert(start), convert(end)]);
  // As JSON, since a spreadsheet takes "4-10" for a date.
  return [wordsUnder(sentence, spans), pairs[0]![0], pairs.at(-1)![1], JSON.stringify(pairs)];
}

function argumentCells(
  sentence: Sentence,
  argument: PredicateArgument | undefined,
  convert: Convert,
): Cell[] {
  const words = argument ? spanCells(sentence, argument.spans, convert) : placed("").map(() => null);
  return [argument?.confidence, ...words, argument?.head.lemma];
}

function grammarCells({ negated, modal, voice }: FrameInstance | Predicate): Cell[] {
  return [negated, modal, voice];
}

/** Whether it happened, and what an argument refers to. */
function meaningCells(
  { happened, cue }: FrameInstance | Predicate,
  fillers: Filler[],
  convert: Convert,
): Cell[] {
  const amount = totalOf(fillers);
  const converted = fillers.map((each) => ({ ...each, start: convert(each.start), end: convert(each.end) }));
  return [
    ...[happened, cue?.lemma, fillers.map(({ name }) => name).join(" | "), amount?.value, amount?.unit],
    fillers.length > 0 ? JSON.stringify(converted) : null,
  ];
}
