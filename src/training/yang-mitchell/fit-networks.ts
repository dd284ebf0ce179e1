import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type NetworkName, VOCABULARY_FILE } from "../../models/yang-mitchell/files.js";
import { WordPieces } from "../../text/word-pieces.js";
import { addTrees } from "../add-trees.js";
import { broadestFirst } from "../broadest-first.js";
import type { Report } from "../new-bundle.js";
import { runTrainer } from "../python.js";
import { RunFolder } from "../run-folder.js";
import type { Corpus, PartName } from "./corpus.js";
import type { NetworkRecipe } from "./recipe.js";
import { type TrainingSentence, trainingSentencesOf } from "./training-sentences.js";
import { type Row, writeColumns } from "./write-columns.js";

export interface RunSetup {
  folder: string;
  corpus: Corpus;
  python: string;
  checkpointSeconds: number;
  report: Report;
}

/** How the examples of one kind of network are made. */
export interface ExampleSource<Summary> {
  /** All that they depend on, beside the corpus and the encoder. */
  madeFrom: object;
  /** @param write Writes every part, and gives the number of examples in each. */
  prepare(write: (rowsOf: RowsOf) => Promise<Record<string, number>>): Promise<{ labels: object } & Summary>;
}

type RowsOf = (sentences: Iterable<TrainingSentence>, part: PartName) => Iterable<Row> | AsyncIterable<Row>;

/**
 * Fits some networks that learn from the same examples. The examples and each network have their own folder
 * within the run's, so a resumed run skips what is finished, and one network's recipe can change without
 * redoing the others.
 */
export async function fitNetworks<Summary>(
  { folder, corpus, python, checkpointSeconds, report }: RunSetup,
  recipes: Record<string, NetworkRecipe>,
  source: ExampleSource<Summary>,
): Promise<Summary> {
  const { network, encoder, parts } = Object.values(recipes)[0]!;
  // Only the exemplars that an epoch reaches are prepared.
  const exemplarShare = Math.min(1, parts.find(({ examples }) => examples === "exemplars")?.epochs ?? 0);
  const madeFrom = { corpus: corpus.id, encoder, exemplarShare, ...source.madeFrom };
  const runs = new Map<string, RunFolder>();
  for (const [name, recipe] of Object.entries(recipes)) {
    const stored = {
      ...recipe,
      parts: parts.map((part) => ({
        ...part,
        epochs: part.epochs / (part.examples === "exemplars" ? exemplarShare : 1),
      })),
      examples: `../${examplesFolder(network)}`,
      madeFrom,
    };
    runs.set(name, await RunFolder.open(join(folder, name), stored));
  }

  const examples = await RunFolder.open(join(folder, examplesFolder(network)), madeFrom);
  const summary = await examples.prepared(async () => {
    report(`Preparing examples in ${examples.path}.`);
    if (network === "sequence") await runTrainer(python, ["vocabulary", examples.path]);
    const wordPieces = new WordPieces(await readFile(vocabularyIn(folder), "utf8"));
    const prepared = await source.prepare(async (rowsOf) => {
      const counts: Record<string, number> = {};
      for (const part of ["full-text", "exemplars", "dev"] as const) {
        const all = part === "exemplars" && exemplarShare === 0 ? [] : corpus.parts[part];
        const parsed = network === "sequence" ? all : await addTrees(all, report);
        const sentences =
          part === "exemplars"
            ? broadestFirst(parsed).slice(0, Math.ceil(exemplarShare * all.length))
            : parsed;
        const rows = rowsOf(trainingSentencesOf(sentences, corpus.lexicon, wordPieces), part);
        counts[part] = await writeColumns(join(examples.path, part), rows);
      }
      return counts;
    });
    await writeFile(join(examples.path, "labels.json"), JSON.stringify(prepared.labels));
    return prepared;
  });

  for (const [name, run] of runs) {
    await run.prepared(async () => {
      report(`Fitting ${name}.`);
      await runTrainer(python, [
        "fit-yang-mitchell",
        run.path,
        "--checkpoint-seconds",
        `${checkpointSeconds}`,
      ]);
      return true;
    });
  }
  return summary;
}

/**
 * The path of the run's vocabulary. It is with Seq's examples, since Seq is fitted first and fetches it for
 * all the networks.
 */
export function vocabularyIn(folder: string): string {
  return join(folder, examplesFolder("sequence"), VOCABULARY_FILE);
}

function examplesFolder(network: NetworkName): string {
  return `${network}-examples`;
}
