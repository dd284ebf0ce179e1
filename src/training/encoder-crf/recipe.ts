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

/** These make nine stages. A tenth gains nothing on dev. */
export const DEFAULT_CHOICES: RecipeChoices = {
  encoder: "sentence-transformers/all-MiniLM-L12-v2",
  seed: 1,
  epochs: 36,
  exemplarEpochs: 3.04,
  treebankEpochs: 11,
  distillation: 0,
  hierarchy: true,
};

/** What `training/framespan_training/recipe.py` reads and explains. */
export interface Recipe {
  encoder: string;
  seed: number;
  distillation: number;
  hierarchy: boolean;
  stages: number;
  /** How many of the stages after the first share an epoch of exemplars. */
  stagesPerEpoch: number;
  /** Later than 1 in a run that carries on from the bundle of another's stage. */
  firstStage: number;
  /** From this stage on, the encoder's lower half is frozen, and a stage's weights are averaged with those before it. */
  firstLateStage: number;
  /** Each stage learns at this share of the rates of the one before. */
  stageDecay: number;
  piecesPerBatch: number;
  encoderRate: number;
  headRate: number;
  /** `epochs` has a number for each stage. */
  parts: { examples: string; epochs: number[]; start: number; end: number }[];
}

// A stage is what a run loses with its machine, so it is kept to about an hour of two cores.
const STAGES_PER_EPOCH = 3;
/** The first stage has more of the treebanks than any other, since their heads start from nothing. */
const FIRST_STAGE = { exemplarEpochs: 0.375, treebankShares: 3 };

/**
 * Cuts a run into stages of about a third of an epoch of exemplars.
 * In a stage, exemplars come first, and the full text, which is like the text that users parse, comes last.
 */
export function recipeOf(choices: RecipeChoices, firstStage = 1): Recipe {
  const { encoder, seed, epochs, exemplarEpochs, treebankEpochs, distillation, hierarchy } = choices;
  const first = Math.min(exemplarEpochs, FIRST_STAGE.exemplarEpochs);
  const later = Math.ceil((exemplarEpochs - first) * STAGES_PER_EPOCH);
  const stages = 1 + later;
  const ofExemplars = [first, ...Array(later).fill((exemplarEpochs - first) / later)];
  // These are small, and in the order of the alphabet, so the first stage has all or none of them.
  const ofIllustrations = ofExemplars.with(0, Math.ceil(first));
  const shares = [FIRST_STAGE.treebankShares, ...Array(later).fill(1)];
  const ofTreebanks = shares.map((share) => (treebankEpochs * share) / (FIRST_STAGE.treebankShares + later));
  const ofLabelledWords = shares.map(() => (3 * treebankEpochs) / DEFAULT_CHOICES.treebankEpochs);
  const parts = [
    { examples: "exemplars", epochs: ofExemplars, start: 0, end: 0.85 },
    { examples: "definitions", epochs: ofIllustrations, start: 0.3, end: 1 },
    { examples: "full-text", epochs: Array(stages).fill(epochs / stages), start: 0.2, end: 1 },
    { examples: "treebank", epochs: ofTreebanks, start: 0, end: 1 },
    { examples: "rolesets", epochs: ofIllustrations, start: 0, end: 0.95 },
    { examples: "gum", epochs: ofTreebanks, start: 0, end: 1 },
    { examples: "labelled-words", epochs: ofLabelledWords, start: 0, end: 0.9 },
    { examples: "litbank", epochs: ofTreebanks.map((own) => own / 3), start: 0, end: 0.9 },
  ];
  return {
    encoder,
    seed,
    distillation,
    hierarchy,
    stages,
    stagesPerEpoch: STAGES_PER_EPOCH,
    firstStage,
    firstLateStage: 6,
    stageDecay: 0.88,
    piecesPerBatch: 512,
    encoderRate: 2.5e-4,
    headRate: 2e-3,
    parts: parts.filter((part) => part.epochs.some(Boolean)),
  };
}

/** Chosen on the FrameNet 1.7 dev set. */
export const DECODING: Decoding = {
  targetThreshold: 0.3,
  maxFrames: 3,
  minFrameRatio: 0.5,
  objective: "probabilities",
  emptyRoleWeight: 1,
};

export const SETTINGS: Settings = { bestPaths: 5, relationalShare: 0.3, openFrameShare: 0.7 };

/** What holds of any bundle of this system, beside what is measured on dev. */
export const WEAKNESSES = [
  "It knows only FrameNet's frames. A verb or a sense that FrameNet lacks gets the nearest one, by a model-labelled table of rolesets, and that is sometimes wrong. Other words get only the senses that FrameNet lists for them.",
  "FrameNet's full text is mostly news, reports on weapons programmes, travel guides and letters. Its labels carry those texts' biases, and its roles have not been scored on other kinds of text.",
  "It finds no unexpressed roles and no roles across sentences.",
  "Coreference was learnt from web text and old novels. It misses most links between differently worded descriptions, and takes an unknown one-word name for any type. Headlines in capitals get poor names and roles.",
  "In company news, a buyer or a price is sometimes lost in a long sentence, and a name with 's or 'of' inside it may be cut. In fiction and speeches, 'you' and a speaker's 'we' mostly get no name. A review's phrases with no verb get no predicate.",
  "Whether an event happened was learnt from verbs alone. Nouns have only rules, which look no further than their sentence.",
  "Its trees are projective, so it misses arcs that cross.",
];
