import type { Settings } from "../../models/encoder-crf/settings.js";
import type { Decoding } from "../../models/manifest.js";

export interface RecipeChoices {
  encoder: string;
  seed: number;
  epochs: number;
  exemplarEpochs: number;
  treebankEpochs: number;
  /** The β of Equation 6. */
  distillation: number;
  /** Whether related frames and roles share a part of their vectors. */
  hierarchy: boolean;
}

export const DEFAULT_CHOICES: RecipeChoices = {
  encoder: "sentence-transformers/all-MiniLM-L12-v2",
  seed: 1,
  epochs: 5,
  exemplarEpochs: 0.12,
  treebankEpochs: 2.2,
  distillation: 1,
  hierarchy: true,
};

/** What `training/framespan_training/recipe.py` reads and explains. */
export interface Recipe {
  encoder: string;
  seed: number;
  distillation: number;
  hierarchy: boolean;
  piecesPerBatch: number;
  encoderRate: number;
  headRate: number;
  parts: { examples: string; epochs: number; start: number; end: number }[];
}

/** Exemplars come first, and the full text, which is like the text that users parse, comes last. */
export function recipeOf({
  encoder,
  seed,
  epochs,
  exemplarEpochs,
  treebankEpochs,
  distillation,
  hierarchy,
}: RecipeChoices): Recipe {
  const parts = [
    { examples: "exemplars", epochs: exemplarEpochs, start: 0, end: 0.7 },
    { examples: "full-text", epochs, start: 0.15, end: 1 },
    { examples: "treebank", epochs: treebankEpochs, start: 0, end: 1 },
  ];
  return {
    encoder,
    seed,
    distillation,
    hierarchy,
    piecesPerBatch: 320,
    encoderRate: 2e-4,
    headRate: 2e-3,
    parts: parts.filter((part) => part.epochs > 0),
  };
}

/** Chosen on the FrameNet 1.7 dev set. */
export const DECODING: Decoding = {
  targetThreshold: 0.45,
  maxFrames: 3,
  minFrameRatio: 0.5,
  objective: "probabilities",
  emptyRoleWeight: 1,
};

export const SETTINGS: Settings = { bestPaths: 5, relationalShare: 0.3 };

/** What holds of any bundle of this system, beside what is measured on dev. */
export const WEAKNESSES = [
  "It knows only FrameNet's frames, and gives a word that FrameNet has one of the senses listed there. Of the words that FrameNet lacks, only verbs become targets by themselves.",
  "FrameNet's full text is mostly news, reports on weapons programmes, travel guides and letters. Other kinds of text have not been measured, and its labels carry those texts' biases.",
  "It finds no unexpressed roles and no roles across sentences, and does not resolve pronouns.",
  "Its trees are projective, so it misses arcs that cross.",
];
