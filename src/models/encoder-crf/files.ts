/** The system's name in a manifest. */
export const ENCODER_CRF = "encoder-crf";

/** The files of its bundle that TypeScript writes, beside the manifest and the inventory. */
export const FILES = {
  vocabulary: "vocabulary.txt",
  syntaxLabels: "syntax-labels.json",
  unitCounts: "unit-counts.json",
} as const;
