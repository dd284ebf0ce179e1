import type { Conjuncts } from "../../models/semafor/conjuncts.js";
import { Labeller } from "../../models/semafor/labeller.js";
import { countWeights, LinearModel, type StoredWeights } from "../../models/semafor/linear-model.js";
import { Random } from "../../random.js";
import type { DevSet } from "./dev-set.js";
import type { Example } from "./examples.js";

export interface FitSettings {
  /** The values of λ to try. */
  l2: readonly number[];
  /** The most passes over the examples. */
  epochs: number;
  /** A run stops after this many epochs that do not beat its best. */
  patience: number;
  /** The size of a minibatch, in roles, each of which is one example. */
  batchSize: number;
  decay: number;
  epsilon: number;
  seed: number;
}

export interface Fit {
  weights: StoredWeights;
  batchSize: number;
  l2: number;
  epochs: number;
  /** Argument F1 on dev. */
  f1: number;
}

/**
 * Trains as in Section 4, once for each λ. It returns the averaged weights of the λ and the epoch that do
 * best on dev.
 */
export async function fit(
  examples: readonly Example[],
  conjuncts: Conjuncts,
  dev: DevSet,
  settings: FitSettings,
  report: (message: string) => void,
): Promise<Fit> {
  const learner = await LinearModel.create({ learns: true });
  const trial = await LinearModel.create();
  let best: Fit | undefined;
  for (const l2 of settings.l2) {
    const random = new Random(settings.seed);
    let peak = { f1: -1, epochs: 0 };
    learner.reset();
    for (let epochs = 1; epochs <= Math.min(settings.epochs, peak.epochs + settings.patience); epochs++) {
      let [loss, count] = [0, 0];
      for (const batch of batchesOf(examples, settings.batchSize, random)) {
        for (const { features, frame, domain, gold } of batch) {
          loss += learner.accumulate(features, conjuncts.linksOf(frame, domain), gold);
          count += gold.length;
        }
        learner.step({ ...settings, l2 });
      }
      const weights = learner.read("average");
      trial.reset(weights);
      const { f1 } = dev.score(new Labeller(trial, conjuncts));
      report(
        `λ ${l2}, epoch ${epochs}: loss ${(loss / count).toFixed(4)}, ${countWeights(weights).toLocaleString("en")} weights, argument F1 on dev ${(100 * f1).toFixed(2)}.`,
      );
      if (f1 > peak.f1) peak = { f1, epochs };
      if (!best || f1 > best.f1) best = { weights, batchSize: settings.batchSize, l2, epochs, f1 };
    }
  }
  return best!;
}

/**
 * Draws random minibatches. Order within one does not affect the step, so each is sorted by frame, which
 * keeps a frame's weights in the CPU's cache.
 */
function* batchesOf(examples: readonly Example[], size: number, random: Random): Generator<Example[]> {
  const rest = [...examples];
  while (rest.length > 0) {
    const batch: Example[] = [];
    for (let roles = 0; roles < size && rest.length > 0; roles += batch.at(-1)!.gold.length) {
      const place = random.integer(0, rest.length - 1);
      batch.push(rest[place]!);
      rest[place] = rest.at(-1)!;
      rest.pop();
    }
    yield batch.sort((left, right) => left.frame - right.frame);
  }
}
