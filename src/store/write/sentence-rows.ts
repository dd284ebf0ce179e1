import type { PredicateArgument, Sentence } from "../../parser/document.js";
import { codePointOffsets } from "../../text/code-points.js";
import { byPosition, type Span } from "../../text/span.js";
import type { StoredSpan } from "../tables.js";
import { wordsIn } from "../words-in.js";

type SentenceRows = Record<
  "sentences" | "tokens" | "instances" | "arguments" | "predicates" | "predicate_arguments",
  object[]
>;

/** Makes the rows of a document's sentences, which it must be given in order. */
export function sentenceRowsOf(
  document_id: string,
  text: string,
  frameNumbers: ReadonlyMap<string, number>,
): (sentence: Sentence) => SentenceRows {
  const codePoint = codePointOffsets(text);
  const stored = ({ start, end, text }: Span): StoredSpan => ({
    start_utf16: start,
    end_utf16: end,
    start_codepoint: codePoint(start),
    end_codepoint: codePoint(end),
    text,
  });
  const targetColumns = (target: Span[]) => ({ target: wordsIn(target), spans: target.map(stored) });
  const argumentColumns = ({ role, confidence, spans, head }: PredicateArgument, argument: number) => ({
    argument,
    role,
    role_confidence: confidence,
    text: wordsIn(spans),
    head_lemma: head.lemma,
    head: stored(head),
    spans: spans.map(stored),
  });
  const counts = { sentence: 0, instance: 0, predicate: 0 };

  return (parsed) => {
    const place = { document_id, sentence: counts.sentence++ };
    // Of a frame that is evoked twice, the more confident instance comes last and so is kept.
    const rising = parsed.frames.toSorted((left, right) => left.confidence - right.confidence);
    const confidences = new Map(
      rising.map(({ frame, confidence }) => [frameNumbers.get(frame)!, confidence]),
    );
    const frame_numbers = [...confidences.keys()].sort((left, right) => left - right);
    const frame_confidences = frame_numbers.map((number) => confidences.get(number));
    const rows: SentenceRows = {
      sentences: [{ ...place, ...stored(parsed), frame_numbers, frame_confidences }],
      tokens: parsed.tokens.map((each, token) => {
        const { lemma, tag, head, relation } = each;
        return { ...place, token, ...stored(each), lemma, tag, head, relation };
      }),
      instances: [],
      arguments: [],
      predicates: [],
      predicate_arguments: [],
    };
    for (const each of parsed.frames.toSorted((left, right) =>
      byPosition(left.target[0]!, right.target[0]!),
    )) {
      const { frame, lexicalUnit, confidence, negated, modal, voice, target } = each;
      const names = { frame, lexical_unit: lexicalUnit, frame_confidence: confidence };
      const instance = { ...place, instance: counts.instance++, ...names, negated, modal, voice };
      rows.instances.push({ ...instance, ...targetColumns(target) });
      for (const [number, argument] of each.arguments.entries())
        rows.arguments.push({
          ...instance,
          ...argumentColumns(argument, number),
          core_type: argument.coreType,
        });
    }
    for (const each of parsed.predicates) {
      const { roleset, lemma, confidence, negated, modal, voice, happened, target } = each;
      const names = { roleset, lemma, predicate_confidence: confidence };
      const predicate = {
        ...place,
        predicate: counts.predicate++,
        ...names,
        negated,
        modal,
        voice,
        happened,
      };
      rows.predicates.push({ ...predicate, ...targetColumns(target) });
      for (const [number, argument] of each.arguments.entries())
        rows.predicate_arguments.push({ ...predicate, ...argumentColumns(argument, number) });
    }
    return rows;
  };
}
