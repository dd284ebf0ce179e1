/** Enough of a first line to hold a key that tells its format. */
const OPENING_LENGTH = 100_000;

/** Whether a file's opening is enough for `predictionFormatOf`. */
export function showsPredictionFormat(opening: string): boolean {
  return opening.length >= OPENING_LENGTH || /[\r\n]/.test(opening.trimStart());
}

/** Detects from its first line whether a file of predictions is ours, SEMAFOR's or open-sesame's. */
export function predictionFormatOf(opening: string): "jsonl" | "semafor" | "conll09" {
  const [line = ""] = opening.trimStart().split(/[\r\n]/, 1);
  if (/^(#|1\s)/.test(line)) return "conll09";
  const has = (key: string): boolean => new RegExp(`"${key}"\\s*:`).test(line);
  // Our own lines always have an id. One of SEMAFOR's has it only in the place of a failed record.
  const isSemafor = has("annotationSets") || (has("tokens") && !has("text") && (!has("id") || has("error")));
  return isSemafor ? "semafor" : "jsonl";
}
