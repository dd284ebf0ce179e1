import type { Decoding } from "../../models/manifest.js";
import type { FeatureSet } from "../../models/semafor/feature-sets.js";

/** How the exemplars are used: not at all, as more data, with feature augmentation (3.3), or through a guide (3.4). */
export const EXEMPLAR_USES = ["none", "plain", "augmented", "guide"] as const;

export interface RecipeChoices {
  exemplars: (typeof EXEMPLAR_USES)[number];
  features: FeatureSet;
  hierarchy: boolean;
  /** The values of λ to try. */
  l2: readonly number[];
  /** The most passes over the examples. */
  epochs: number;
}

export const DEFAULT_CHOICES: RecipeChoices = {
  exemplars: "none",
  features: "full",
  hierarchy: false,
  l2: [1e-4, 1e-5, 1e-7],
  epochs: 8,
};

/**
 * The optimiser's settings, which `FitSettings` explains. `decay` is Zeiler's ρ, and the others were chosen
 * on FrameNet 1.5's dev set.
 */
export const OPTIMISER = { patience: 2, decay: 0.95, epsilon: 1e-5 };

/** The sizes of a minibatch, in roles. The paper has 4,000 and 40,000, which take more epochs to do as well. */
export const BATCH_SIZES = { fullText: 1000, withExemplars: 4000 };

/** Section 3.1: one frame for each target, and then beam search on the model's scores. */
export const DECODING: Omit<Decoding, "targetThreshold"> = {
  maxFrames: 1,
  minFrameRatio: 1,
  objective: "logarithms",
  emptyRoleWeight: 1,
  decoder: "beam",
  constraints: false,
};

export const WEAKNESSES = [
  "It gives a role one span, so it misses every argument that is in several pieces.",
  "It knows a word only by its lemma, so a word that the training data lacks tells it nothing.",
];

export const NO_FRAME_MODEL =
  "No bundle lends it frames, so a target gets the commonest frame of its words, whatever the sentence. Train with --frames-from for better.";
