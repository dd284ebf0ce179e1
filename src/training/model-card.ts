import type { Manifest } from "../models/manifest.js";

const MEASURES = new Map([
  ["targetF1", "Target F1"],
  ["frameAccuracyGivenTargets", "Frame accuracy, gold targets"],
  ["argumentF1GivenFrames", "Argument F1, gold frames"],
  ["fullF1GivenTargets", "Full-structure F1, gold targets"],
  ["fullF1GivenText", "Full-structure F1, from text"],
  ["srlEvalF1", "Argument F1 as srl-eval, gold predicates"],
  ["candidateRecall", "Recall of the candidate spans"],
  ["candidatePrecision", "Precision of the candidate spans"],
  ["upos", "UPOS, gold tokens"],
  ["las", "LAS, gold tokens"],
  ["verbArgumentF1", "PropBank argument F1 of verbs, from tokens"],
  ["verbRolesetAccuracy", "Roleset accuracy of verbs, from tokens"],
  ["nounArgumentF1", "PropBank argument F1 of nouns, from tokens"],
  ["happenedAccuracy", "Whether it happened, where the answers agree"],
  ["mentionF1", "Mention F1, gold tokens"],
  ["pronounF1", "F1 of pronouns linked, raw text"],
  ["conllF1", "CoNLL F1 of coreference, raw text"],
  ["typedMentionF1", "Mention F1 with types, gold tokens"],
]);

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A bundle's model card, in Markdown. */
export function modelCard({ name, system, licence, sources, scores, weaknesses }: Manifest): string {
  const splits = Object.entries(scores);
  const measures = [...new Set(splits.flatMap(([, own]) => Object.keys(own)))];
  const scoreRows = measures.map((measure) => [
    MEASURES.get(measure) ?? measure,
    ...splits.map(([, own]) => own[measure]?.toFixed(1) ?? ""),
  ]);
  const sections = [
    `# Model card: ${name}`,
    `A framespan bundle of the \`${system}\` system, for English. This card is generated from \`manifest.json\`.`,
    `Licence of the weights: ${licence}.`,
    "## Sources",
    table(
      ["Source", "Licence", "Credit"],
      sources.map((source) => [source.name, source.licence, source.credit]),
    ),
    "## Scores",
    "Percentages with exact credit, from these very files, as `framespan eval` gives them. Settings and confidences are fitted on dev.",
    table(["Measure", ...splits.map(([split]) => split)], scoreRows),
    "## Where it is weak",
    weaknesses.map((weakness) => `- ${weakness}`).join("\n"),
    "## Recipe",
    "The key `recipe` of `manifest.json` has every setting of the run, and of any run that it started from.",
  ];
  return `${sections.join("\n\n")}\n`;
}
