import type { NetworkName } from "../../models/yang-mitchell/files.js";

export interface RecipeChoices {
  /** The pretrained model whose input embeddings initialise the word vectors. */
  encoder: string;
  seed: number;
  epochs: number;
  exemplarEpochs: number;
  relationalEpochs: number;
  relationalExemplarEpochs: number;
  frameEpochs: number;
  frameExemplarEpochs: number;
  /** The β of Equation 6. */
  distillation: number;
  spanShapes: boolean;
  /** Whether Rel also learns that a wrong frame has no arguments. */
  wrongFrames: boolean;
}

const SHARED = {
  encoder: "sentence-transformers/all-MiniLM-L12-v2",
  distillation: 1,
  spanShapes: true,
  wrongFrames: false,
};

export const DEFAULT_CHOICES: Record<"framenet" | "propbank", Omit<RecipeChoices, "seed">> = {
  framenet: {
    ...SHARED,
    epochs: 8,
    exemplarEpochs: 2,
    relationalEpochs: 5,
    relationalExemplarEpochs: 0.35,
    frameEpochs: 6,
    frameExemplarEpochs: 1,
  },
  propbank: {
    ...SHARED,
    epochs: 7,
    exemplarEpochs: 0,
    relationalEpochs: 3,
    relationalExemplarEpochs: 0,
    frameEpochs: 2,
    frameExemplarEpochs: 0,
  },
};

/** The K of Section 7.2. */
export const BEST_PATHS = 10;

/** What `training/framespan_training/yang_mitchell/fit.py` reads. */
export interface NetworkRecipe {
  encoder: string;
  seed: number;
  parts: { examples: string; epochs: number; start: number; end: number }[];
  network: NetworkName;
  wordWidth: number;
  batchSize: number;
  /** The peak learning rates: of the layers, and of the tables of words and roles. */
  rate: number;
  tableRate: number;
  distillation?: number;
}

export function recipesOf(
  choices: RecipeChoices,
): Record<"sequence" | "frames" | "rel" | "seq-rel", NetworkRecipe> {
  const shared = { encoder: choices.encoder, seed: choices.seed, wordWidth: 128 };
  const relational = {
    ...shared,
    network: "relational",
    batchSize: 64,
    rate: 2e-3,
    tableRate: 4e-3,
    parts: partsOf(choices.relationalEpochs, choices.relationalExemplarEpochs, 0.8),
  } as const;
  return {
    sequence: {
      ...shared,
      network: "sequence",
      batchSize: 32,
      rate: 4e-3,
      tableRate: 8e-3,
      parts: partsOf(choices.epochs, choices.exemplarEpochs, 0.92),
    },
    frames: {
      ...shared,
      network: "frames",
      batchSize: 128,
      rate: 2e-3,
      tableRate: 2e-2,
      parts: partsOf(choices.frameEpochs, choices.frameExemplarEpochs, 0.5),
    },
    rel: { ...relational, distillation: 0 },
    "seq-rel": { ...relational, distillation: choices.distillation },
  };
}

/**
 * The schedule of a network's training data. The exemplars stop before the run ends, so that the last steps
 * see only full text, which is what the test set is like.
 */
function partsOf(epochs: number, exemplarEpochs: number, exemplarsEnd: number): NetworkRecipe["parts"] {
  const parts = [
    { examples: "exemplars", epochs: exemplarEpochs, start: 0, end: exemplarsEnd },
    { examples: "full-text", epochs, start: exemplarEpochs > 0 ? 0.1 : 0, end: 1 },
  ];
  return parts.filter((part) => part.epochs > 0);
}
