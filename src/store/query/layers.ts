/**
 * The two analyses of a word, FrameNet's and PropBank's, each under the column that numbers its rows. Their tables
 * have the same columns to filter by, so one query serves both.
 */
export const LAYERS = {
  instance: { own: "instances", arguments: "arguments", fillers: "fillers", confidence: "frame_confidence" },
  predicate: {
    own: "predicates",
    arguments: "predicate_arguments",
    fillers: "predicate_fillers",
    confidence: "predicate_confidence",
  },
} as const;

export type Layer = keyof typeof LAYERS;
