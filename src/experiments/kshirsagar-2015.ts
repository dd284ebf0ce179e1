import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { AnnotatedSentence } from "../corpora/annotation.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { table } from "../training/model-card.js";
import { Experiment } from "./experiment.js";
import { gainCell, percent, type Results, ratesCells } from "./markdown.js";

/** Table 2: our file, the paper's name for the row, its size in millions, and its P, R and F1. */
const ROWS = [
  ["baseline", "FT (Baseline)", "1.1", "65.6 / 53.8 / 59.1"],
  ["hierarchy", "FT (Hierarchy)", "1.9", "67.2 / 54.8 / 60.4"],
  ["exemplar-guide", "Exemplars → FT", "1.2", "65.2 / 55.9 / 60.2"],
  ["exemplars", "FT+Exemplars (Basic)", "5.0", "66.0 / 58.2 / 61.9"],
  ["exemplars-augmented", "FT+Exemplars (DA)", "5.8", "65.7 / 59.0 / 62.2"],
  ["propbank-guide", "PB-SRL → FT", "1.2", "65.0 / 54.8 / 59.5"],
  ["propbank-guide-exemplars", "PB-SRL → FT+Exemplars", "5.5", "67.4 / 58.8 / 62.8"],
  ["exemplars-hierarchy", "FT+Exemplars (Hierarchy)", "9.3", "66.0 / 60.4 / 63.1"],
] as const;

/** Its first two rows again, with the features joined as in the authors' code. */
const PAPER_FEATURES = [
  ["semafor-baseline", "FT (Baseline)", ROWS[0][2], ROWS[0][3]],
  ["semafor-hierarchy", "FT (Hierarchy)", ROWS[1][2], ROWS[1][3]],
] as const;
const ALL_ROWS = [...ROWS, ...PAPER_FEATURES];

/** The rows that the paper runs on predicted frames, with its full-structure F1. */
const FULL_SYSTEM = [
  ["baseline", "66.8"],
  ["exemplars-hierarchy", "67.9"],
] as const;

const IN_FIGURE = ["baseline", "exemplars-augmented", "propbank-guide-exemplars", "exemplars-hierarchy"];

/** What the tables take from the manifest of the bundle that made a row's predictions. */
const runSchema = z.object({
  lenders: z.object({ guide: z.string().optional() }),
  recipe: z.object({
    exemplars: z.string(),
    features: z.string().optional(),
    hierarchy: z.boolean(),
    l2: z.array(z.number()),
    epochs: z.number(),
    chosen: z.object({ l2: z.number(), epochs: z.number(), weights: z.number() }),
  }),
  scores: z.object({ dev: z.object({ argumentF1GivenFrames: z.number() }) }),
});

export async function kshirsagar2015(
  folder: string,
  gold: readonly AnnotatedSentence[],
  lexicon: Lexicon,
): Promise<Results> {
  const files = [
    ...ALL_ROWS.map(([row]) => `${row}.frames`),
    ...FULL_SYSTEM.map(([row]) => `${row}.targets`),
  ];
  const experiment = await Experiment.read(folder, files, gold, lexicon);
  const runs = await Promise.all(
    ALL_ROWS.map(async ([row]) =>
      runSchema.parse(JSON.parse(await readFile(join(folder, `${row}.manifest.json`), "utf8"))),
    ),
  );
  const nameOf = (row: string): string => ROWS.find(([own]) => own === row)![1];
  const gainOver = (baseline: string, row: string, given: string, measure: "arguments" | "full"): string =>
    row === baseline ? "" : gainCell(experiment.gain(`${row}.${given}`, `${baseline}.${given}`, measure));
  const argumentsTable = (rows: readonly (typeof ALL_ROWS)[number][]): string =>
    table(
      ["Row", "P", "R", "F1", "Gain (p)", "Size", "Paper's P / R / F1", "Paper's size"],
      rows.map((own) => {
        const [row, name, size, theirs] = own;
        return [
          name,
          ...ratesCells(experiment.scores(`${row}.frames`, "arguments")),
          gainOver(rows[0]![0], row, "frames", "arguments"),
          (runs[ALL_ROWS.indexOf(own)]!.recipe.chosen.weights / 1e6).toFixed(1),
          theirs,
          size,
        ];
      }),
    );
  return {
    tables: {
      "kshirsagar-table-2": argumentsTable(ROWS),
      "kshirsagar-paper-features": argumentsTable(PAPER_FEATURES),
      "kshirsagar-full-system": table(
        ["Row", "P", "R", "F1", "Gain (p)", "F1, partial credit", "Paper's F1"],
        FULL_SYSTEM.map(([row, theirs]) => [
          nameOf(row),
          ...ratesCells(experiment.scores(`${row}.targets`, "full")),
          gainOver("baseline", row, "targets", "full"),
          percent(experiment.scores(`${row}.targets`, "full", "partial").f1),
          theirs,
        ]),
      ),
      "kshirsagar-recipes": table(
        ["`ROW`", "`FLAGS`", "λ", "Epoch", "F1 on dev"],
        runs.map((run, place) => [
          `\`${ALL_ROWS[place]![0]}\``,
          `\`${flagsOf(run)}\``,
          run.recipe.chosen.l2.toExponential(),
          String(run.recipe.chosen.epochs),
          run.scores.dev.argumentF1GivenFrames.toFixed(1),
        ]),
      ),
    },
    figures: {
      "f1-by-role-frequency": experiment.figure(
        "role-frequency",
        IN_FIGURE.map((row) => ({ name: nameOf(row), file: `${row}.frames` })),
      ),
    },
  };
}

function flagsOf({ lenders, recipe }: z.infer<typeof runSchema>): string {
  return [
    ...(recipe.exemplars === "none" ? [] : [`--exemplars ${recipe.exemplars}`]),
    ...(recipe.features === "paper" ? ["--features paper"] : []),
    ...(recipe.hierarchy ? ["--hierarchy"] : []),
    ...(lenders.guide ? ["--propbank-guide pb-seq"] : []),
    `--l2 ${recipe.l2.map((l2) => l2.toExponential())} --epochs ${recipe.epochs}`,
  ].join(" ");
}
