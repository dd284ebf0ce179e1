import { join } from "node:path";
import { readAnnotations } from "../annotations/read-annotations.js";
import type { AnnotatedSentence } from "../corpora/annotation.js";
import { type Difference, pairedBootstrap } from "../evaluate/bootstrap.js";
import { drawFigure, type FigureKind } from "../evaluate/figures.js";
import { predictionsOf } from "../evaluate/prediction-files.js";
import { type Predictions, pairUp, type Report, scorePredictions } from "../evaluate/report.js";
import { type Credit, type Measure, SemevalScorer } from "../evaluate/semeval.js";
import { counted, type Points, type Rates, ratesOf, type Scores, scoresOf, sum } from "../evaluate/tally.js";
import type { Lexicon } from "../lexicon/lexicon.js";

/** A row's test predictions, from the file `<row>.<given>.jsonl.gz`. */
export async function readRow(
  folder: string,
  file: string,
  gold: readonly AnnotatedSentence[],
): Promise<Predictions> {
  const path = join(folder, `${file}.jsonl.gz`);
  return predictionsOf(await readAnnotations(path), gold, path);
}

/** One paper's folder of predictions on the FrameNet test set. */
export class Experiment {
  readonly #scorer: SemevalScorer;

  private constructor(
    private readonly rows: Map<string, Predictions>,
    private readonly gold: readonly AnnotatedSentence[],
    private readonly lexicon: Lexicon,
  ) {
    this.#scorer = new SemevalScorer(lexicon);
  }

  static async read(
    folder: string,
    files: readonly string[],
    gold: readonly AnnotatedSentence[],
    lexicon: Lexicon,
  ): Promise<Experiment> {
    const rows = new Map<string, Predictions>();
    for (const file of files) rows.set(file, await readRow(folder, file, gold));
    return new Experiment(rows, gold, lexicon);
  }

  frameAccuracy(file: string): Report["frameAccuracy"] {
    return scorePredictions(this.gold, this.rows.get(file)!, this.lexicon).frameAccuracy;
  }

  scores(file: string, measure: Measure, credit: Credit = "exact"): Scores {
    return scoresOf(this.#points(file, measure, credit));
  }

  /** The arguments' rates if a sentence that has no gold arguments counts too, with all that is predicted in it. */
  ratesOfAllSentences(file: string): Rates {
    return ratesOf(sum(this.#points(file, "arguments", "exact")));
  }

  /** The paired bootstrap test of one row against another, with exact credit. */
  gain(file: string, other: string, measure: Measure): Difference {
    return pairedBootstrap(
      counted(this.#points(file, measure, "exact")),
      counted(this.#points(other, measure, "exact")),
    );
  }

  figure(kind: FigureKind, lines: readonly { name: string; file: string }[]): string {
    const systems = new Map(lines.map(({ name, file }) => [name, pairUp(this.gold, this.rows.get(file)!)]));
    return drawFigure(kind, systems, this.lexicon);
  }

  #points(file: string, measure: Measure, credit: Credit): Points[] {
    const sentences = pairUp(this.gold, this.rows.get(file)!);
    return sentences.map(({ truth, guess }) => this.#scorer.points(truth, guess, credit)[measure]);
  }
}
