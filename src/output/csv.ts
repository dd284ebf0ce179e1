import { findField } from "../fields/options.js";
import type { Argument, FrameInstance, Sentence } from "../parser/document.js";
import { codePointOffsets } from "../text/code-points.js";
import { byPosition, type Span } from "../text/span.js";
import type { Output, OutputOptions } from "./output.js";
import { wordsUnder } from "./words-under.js";
import { BYTE_ORDER_MARK, type Cell, csvLines } from "./write-csv.js";

const placed = (name: string): string[] => [name, `${name}_start`, `${name}_end`, `${name}_spans`];

const INSTANCE_COLUMNS = ["frame", "lexical_unit", "frame_confidence", ...placed("target")];
const ARGUMENT_COLUMNS = ["role", "core_type", "role_confidence", ...placed("argument"), "head_lemma"];

/**
 * A row for each argument. An instance with none has one row, whose argument's cells are empty. Sentences and
 * instances are numbered as in the store's tables.
 */
export function csvOutput({ offsets, hasAlternatives, columns }: OutputOptions): Output {
  const header = [
    ...["document_id", "sentence", "instance"],
    ...INSTANCE_COLUMNS,
    ...ARGUMENT_COLUMNS,
    ...["negated", "modal", "voice"],
    ...(hasAlternatives ? ["alternatives"] : []),
    ...["sentence_text", "metadata"],
    ...columns.map((name) => `metadata.${name}`),
  ];
  let [sentenceCount, instanceCount] = [0, 0];
  let convert = (offset: number): number => offset;

  function spanCells(sentence: Sentence, spans: readonly Span[]): Cell[] {
    const pairs = spans.toSorted(byPosition).map(({ start, end }) => [convert(start), convert(end)]);
    // As JSON, since a spreadsheet takes "4-10" for a date.
    return [wordsUnder(sentence, spans), pairs[0]![0], pairs.at(-1)![1], JSON.stringify(pairs)];
  }

  function argumentCells(sentence: Sentence, { role, coreType, confidence, spans, head }: Argument): Cell[] {
    return [role, coreType, confidence, ...spanCells(sentence, spans), head.lemma];
  }

  function rowsOf(instance: FrameInstance, sentence: Sentence): Cell[][] {
    const { frame, lexicalUnit, confidence, target, negated, modal, voice, alternatives = [] } = instance;
    const filled = instance.arguments.map((argument) => argumentCells(sentence, argument));
    return (filled.length > 0 ? filled : [ARGUMENT_COLUMNS.map(() => null)]).map((cells) => [
      ...[frame, lexicalUnit, confidence, ...spanCells(sentence, target)],
      ...cells,
      ...[negated, modal, voice],
      ...(hasAlternatives ? [JSON.stringify(alternatives)] : []),
      sentence.text,
    ]);
  }

  return {
    opening: BYTE_ORDER_MARK + csvLines([header]),
    *write(part) {
      if ("error" in part) return;
      const { id, text, metadata } = part.record;
      if (part.opens) [sentenceCount, instanceCount] = [0, 0];
      if (part.opens && offsets === "codepoints") convert = codePointOffsets(text);
      const about = metadataCells(metadata, columns);
      for (const sentence of part.sentences) {
        for (const instance of sentence.frames.toSorted((left, right) =>
          byPosition(left.target[0]!, right.target[0]!),
        )) {
          const place = [id, sentenceCount, instanceCount++];
          yield csvLines(rowsOf(instance, sentence).map((row) => [...place, ...row, ...about]));
        }
        sentenceCount++;
      }
    },
  };
}

/**
 * The cells of a record's metadata. The header is written before later records show their keys, so apart from
 * the columns asked for, all metadata goes in one JSON cell.
 */
function metadataCells(metadata: Record<string, unknown>, columns: readonly string[]): Cell[] {
  const keys = Object.keys(metadata);
  const values = columns.map((name) => {
    const key = findField(keys, name);
    return key === undefined ? null : metadata[key];
  });
  return [keys.length > 0 ? metadata : null, ...values].map((value) =>
    typeof value === "object" && value !== null ? JSON.stringify(value) : (value as Cell),
  );
}
