import type { CoreType } from "../../lexicon/inventory.js";
import type { Filler, FrameInstance, Predicate } from "../../parser/document.js";
import type { OffsetUnit } from "../../text/code-points.js";
import type { StoredSpan } from "../tables.js";
import { type Place, rowsAt, spanIn } from "./details.js";
import { LAYERS, type Layer } from "./layers.js";
import type { Setting } from "./sentences.js";
import type { Reader } from "./snapshot.js";

export interface CorpusInstance extends FrameInstance, Setting {
  /** Its place among the instances of its document. */
  index: number;
}

export interface CorpusPredicate extends Predicate, Setting {
  /** Its place among the predicates of its document. */
  index: number;
}

/** What a Document has for each layer. */
export type Parsed = { instance: FrameInstance; predicate: Predicate };

interface OwnRow extends Pick<Predicate, "negated" | "modal" | "voice" | "happened" | "confidence"> {
  names: object;
  spans: StoredSpan[];
  cue: StoredSpan | null;
  cue_lemma: string;
}

interface ArgumentRow {
  role: string;
  core_type?: CoreType;
  role_confidence: number;
  head_lemma: string;
  head: StoredSpan;
  spans: StoredSpan[];
  /** Null in format 1. */
  fillers: FillerRow[] | null;
}

interface FillerRow extends StoredSpan, Pick<Filler, "name" | "entity"> {
  amount_value: number | null;
  amount_unit: string;
}

const NAMES = {
  instance: '{frame: frame, "lexicalUnit": lexical_unit}',
  predicate: "{roleset: roleset, lemma: lemma}",
};

/** The instances or the predicates at some places, with their arguments and fillers. */
export async function parsedAt<Name extends Layer>(
  reader: Reader,
  layer: Name,
  places: readonly Place<Name>[],
  unit?: OffsetUnit,
): Promise<Parsed[Name][]> {
  const tables = LAYERS[layer];
  const own = `${NAMES[layer]} AS names, ${tables.confidence} AS confidence, negated, modal, voice, happened, spans, cue, cue_lemma`;
  const filled = `role, role_confidence, head_lemma, head, spans, fillers${layer === "instance" ? ", core_type" : ""}`;
  const [ownAt, argumentsAt] = await Promise.all([
    rowsAt<OwnRow, Name>(reader, tables.own, [layer, places], own),
    rowsAt<ArgumentRow, Name>(reader, tables.arguments, [layer, places], filled, "argument"),
  ]);
  const spanOf = (span: StoredSpan) => spanIn(unit, span);
  const fillerOf = ({ name, entity, amount_value: value, amount_unit, ...span }: FillerRow): Filler => ({
    ...{ ...spanOf(span), name, entity },
    ...(value !== null && { amount: { value, unit: amount_unit } }),
  });
  return places.map((place) => {
    const { names, confidence, spans, negated, modal, voice, happened, cue, cue_lemma } = ownAt(place)[0]!;
    const filled = argumentsAt(place).map((row) => ({
      role: row.role,
      ...(row.core_type && { coreType: row.core_type }),
      confidence: row.role_confidence,
      spans: row.spans.map(spanOf),
      head: { ...spanOf(row.head), lemma: row.head_lemma },
      fillers: (row.fillers ?? []).map(fillerOf),
    }));
    return {
      ...{ ...names, confidence, target: spans.map(spanOf), arguments: filled },
      ...{ negated, modal, voice, happened, cue: cue && { ...spanOf(cue), lemma: cue_lemma } },
    } as Parsed[Name];
  });
}
