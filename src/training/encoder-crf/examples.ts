import { type UnitCounts, unitFeatures } from "../../models/encoder-crf/unit-features.js";
import { type EncoderInput, encoderInputOf, WINDOW_PIECES } from "../../models/encoder-crf/window.js";
import type { WordPieces } from "../../text/word-pieces.js";
import type { AlignedCandidate, AlignedSentence } from "../align.js";

/** One line of a prepared file. `training/framespan_training/examples.py` reads it. */
export interface Example extends EncoderInput {
  candidates: (AlignedCandidate & { features: number[][] })[];
}

/** The example for a sentence, unless it has no target or is longer than one window. */
export function exampleOf(
  { tokens, forms, phrases, candidates }: AlignedSentence,
  countsOf: (unit: number) => UnitCounts,
  wordPieces: WordPieces,
): Example | undefined {
  const pieces = forms.map((form) => wordPieces.of(form));
  if (pieces.flat().length > WINDOW_PIECES || !candidates.some(({ gold }) => gold)) return undefined;
  const rounded = (value: number): number => Math.round(value * 1000) / 1000;
  return {
    ...encoderInputOf(
      tokens.map((token) => token.text),
      pieces,
      wordPieces,
    ),
    candidates: candidates.map((candidate) => ({
      ...candidate,
      features: candidate.units.map((unit) =>
        unitFeatures(countsOf(unit), candidate.tokens, phrases).map(rounded),
      ),
    })),
  };
}
