import type { Lexicon } from "../../lexicon/lexicon.js";
import { frameFeatures } from "../../models/yang-mitchell/frame-features.js";
import type { Symbols } from "../../models/yang-mitchell/symbols.js";
import type { TrainingSentence } from "./training-sentences.js";
import type { Row } from "./write-columns.js";

/** The frame network's examples: each target and, on PropBank, each word that might have been one. */
export function* frameExamples(
  sentences: Iterable<TrainingSentence>,
  lexicon: Lexicon,
  symbols: Symbols,
): Generator<Row> {
  for (const { words, candidates, tree } of sentences) {
    for (const { gold, optional, ...match } of candidates) {
      yield {
        ...words,
        ...frameFeatures(match, tree, lexicon.inventory, symbols),
        optional: [Number(optional)],
        right: match.units.map((unit) => Number(gold?.units.includes(unit) ?? false)),
        frame: gold ? [gold.frame] : [],
      };
    }
  }
}
