import type { AnnotatedSentence } from "../corpora/annotation.js";
import { pairedBootstrap } from "../evaluate/bootstrap.js";
import { pointsOfPropositions, scoresOfPropositions } from "../evaluate/srl-eval.js";
import type { Rates } from "../evaluate/tally.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { table } from "../training/model-card.js";
import { Experiment, readRow } from "./experiment.js";
import { gainCell, percent, type Results, ratesCells } from "./markdown.js";

const ROWS = [
  ["seq", "Seq"],
  ["rel", "Rel"],
  ["seq-rel", "Seq+Rel"],
  ["joint-all", "JointAll"],
] as const;

/** The rows of a run with `--no-span-shapes`, each with the place in `ROWS` of its twin that sees shapes. */
const PAPER_FEATURES = [
  ["rel-paper", 1],
  ["seq-rel-paper", 2],
] as const;

/** The paper's figures, in the order of `ROWS`. */
const PAPER = {
  1: ["88.2", "75.7"],
  2: ["63.4 / 66.4 / 64.9", "71.8 / 57.7 / 64.0", "70.2 / 60.2 / 65.5"],
  3: ["78.5 / 79.9 / 79.2", "84.8 / 75.5 / 80.0", "84.2 / 77.1 / 80.5"],
  4: ["69.6 / 70.9 / 70.2", "77.1 / 68.7 / 72.7", "77.3 / 71.2 / 74.1", "78.8 / 74.5 / 76.6"],
  5: ["80.5 / 70.8", "81.4 / 71.3", "81.9 / 72.0"],
};

export async function yangMitchell2017(
  folder: string,
  gold: readonly AnnotatedSentence[],
  lexicon: Lexicon,
  propositions: readonly AnnotatedSentence[],
): Promise<Results> {
  const files = [
    ...ROWS.slice(0, 3).map(([row]) => `${row}.frames`),
    ...ROWS.map(([row]) => `${row}.targets`),
    ...PAPER_FEATURES.map(([row]) => `${row}.frames`),
  ];
  const experiment = await Experiment.read(folder, files, gold, lexicon);
  const { all, ambiguous } = experiment.frameAccuracy("seq-rel.targets");

  /** Each gain is that of the table's last row, the paper's best, over this one. */
  const tableOf = (paper: string[], given: "frames" | "targets", measure: "arguments" | "full"): string => {
    const [last, lastName] = ROWS[paper.length - 1]!;
    // With gold frames, partial credit changes nothing.
    const others: Record<string, (file: string) => Rates> = {
      ...(given === "targets" && {
        "F1, partial credit": (file: string) => experiment.scores(file, measure, "partial"),
      }),
      ...(measure === "arguments" && {
        "F1, all sentences": (file: string) => experiment.ratesOfAllSentences(file),
      }),
    };
    return table(
      ["Row", "P", "R", "F1", `${lastName}'s gain (p)`, ...Object.keys(others), "Paper's P / R / F1"],
      paper.map((theirs, place) => {
        const [row, name] = ROWS[place]!;
        return [
          name,
          ...ratesCells(experiment.scores(`${row}.${given}`, measure)),
          row === last ? "" : gainCell(experiment.gain(`${last}.${given}`, `${row}.${given}`, measure)),
          ...Object.values(others).map((ratesOf) => percent(ratesOf(`${row}.${given}`).f1)),
          theirs,
        ];
      }),
    );
  };
  return {
    tables: {
      "yang-table-1": table(
        ["Targets", "Count", "Accuracy", "Paper's"],
        [
          ["All", String(all.targets), `**${percent(all.accuracy)}**`, PAPER[1][0]!],
          ["Ambiguous", String(ambiguous!.targets), `**${percent(ambiguous!.accuracy)}**`, PAPER[1][1]!],
        ],
      ),
      "yang-table-2": tableOf(PAPER[2], "frames", "arguments"),
      "yang-paper-features": table(
        ["Row", "P", "R", "F1", "Our features' gain (p)", "F1, all sentences", "Paper's P / R / F1"],
        PAPER_FEATURES.map(([row, place]) => [
          ROWS[place][1],
          ...ratesCells(experiment.scores(`${row}.frames`, "arguments")),
          gainCell(experiment.gain(`${ROWS[place][0]}.frames`, `${row}.frames`, "arguments")),
          percent(experiment.ratesOfAllSentences(`${row}.frames`).f1),
          PAPER[2][place]!,
        ]),
      ),
      "yang-table-3": tableOf(PAPER[3], "frames", "full"),
      "yang-table-4": tableOf(PAPER[4], "targets", "full"),
      "yang-table-5": await propBankTable(folder, propositions),
    },
    figures: {
      "f1-by-length": experiment.figure(
        "length",
        ROWS.map(([row, name]) => ({ name, file: `${row}.targets` })),
      ),
    },
  };
}

async function propBankTable(folder: string, gold: readonly AnnotatedSentence[]): Promise<string> {
  const rows = await Promise.all(
    ROWS.slice(0, 3).map(([row]) => readRow(folder, `propbank-${row}.targets`, gold)),
  );
  return table(
    ["Row", "P", "R", "F1", "Seq+Rel's gain (p)", "Paper's F1 on WSJ / Brown"],
    rows.map((predictions, place) => [
      ROWS[place]![1],
      ...ratesCells(scoresOfPropositions(gold, predictions)),
      place === 2
        ? ""
        : gainCell(
            pairedBootstrap(pointsOfPropositions(gold, rows[2]!), pointsOfPropositions(gold, predictions)),
          ),
      PAPER[5][place]!,
    ]),
  );
}
