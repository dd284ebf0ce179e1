import { type EncoderInput, encoderInputOf, WINDOW_PIECES } from "../../models/encoder-crf/window.js";
import { plainForm } from "../../text/plain-form.js";
import type { WordPieces } from "../../text/word-pieces.js";
import type { AlignedCandidate } from "../align.js";

/** What is known of one sentence. A layer that is absent is unknown, and teaches nothing. */
export interface Layers {
  /** The words that may evoke a frame, with the features of each of their lexical units. */
  candidates?: (AlignedCandidate & { features: number[][] })[] | undefined;
  /** A root is its own head, and a label that is not known is -1. */
  tree?: [tag: number, lemmaRule: number, head: number, relation: number][] | undefined;
  predicates?: PredicateCandidate[] | undefined;
  /** `share` is that of the answers that say yes, each weighed by its confidence. */
  happened?: [token: number, share: number][] | undefined;
  mentions?: [start: number, end: number, type: number, entity: number][] | undefined;
  /** Whether every other span is known to be no mention. */
  hasAllMentions?: boolean | undefined;
  /** The sentences that have the same one follow each other in a document, and share its entities. */
  document?: number | undefined;
}

/** A word that may be a predicate. */
export interface PredicateCandidate {
  /** The word, and then the particle that its gold roleset has, if any. */
  tokens: number[];
  /** The rolesets that it spells, with the last token and the features of each. */
  rolesets: number[];
  lasts: number[];
  features: number[][];
  /** Whether the annotator was free to make it no predicate, so that the choice is evidence. */
  optional: boolean;
  /** Absent where it is no predicate. Each argument has a place in `ROLE_LABELS`, a start and an end. */
  gold?: { roleset: number; arguments: [number, number, number][]; unfinished?: true };
}

/** One line of a prepared file. `training/framespan_training/examples.py` reads it. */
export type Example = EncoderInput & Layers;

/** The example for a sentence, or none if it is empty or longer than one window. */
export function exampleOf(words: readonly string[], layers: Layers, wordPieces: WordPieces): Example | [] {
  const pieces = words.map((word) => wordPieces.of(plainForm(word)));
  if (words.length === 0 || pieces.flat().length > WINDOW_PIECES) return [];
  return { ...encoderInputOf(words, pieces, wordPieces), ...layers };
}
