import type { AnnotatedInstance } from "../corpora/annotation.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { byPosition, type Offsets, wordsOf } from "../text/span.js";
import { RelationGraph } from "./relation-graph.js";
import { type Points, sum } from "./tally.js";

export type Credit = "exact" | "partial";

/** What is counted: frames, arguments, or both. */
export type Measure = "frames" | "arguments" | "full";

/** Each step between a predicted frame and the gold one leaves this share of the credit. */
const STEP_CREDIT = 0.8;

/** A sentence's instances, keyed by the words of their targets. If a target has two, the last is kept. */
export function byTarget<Instance extends AnnotatedInstance>(
  text: string,
  instances: readonly Instance[],
): Map<string, Instance> {
  return new Map(instances.map((instance) => [keyOf(wordsOf(text, instance.target)), instance]));
}

export function keyOf(spans: readonly Offsets[]): string {
  return spans
    .toSorted(byPosition)
    .map(({ start, end }) => `${start}-${end}`)
    .join();
}

/**
 * The items that an instance's arguments are scored as. All the spans of a role make one item, except that
 * each span of a `Path` is its own.
 */
export function itemsOf(instance: AnnotatedInstance): { role: string; key: string }[] {
  return [...new Set(instance.arguments.map(({ role }) => role))].flatMap((role) => {
    const spans = instance.arguments.flatMap((argument) => (argument.role === role ? argument.spans : []));
    return (role === "Path" ? spans.map((span) => [span]) : [spans]).map((pieces) => ({
      role,
      key: keyOf(pieces),
    }));
  });
}

/** The metric of SemEval-2007 task 19 (Baker et al. 2007), as SEMAFOR runs it. */
export class SemevalScorer {
  readonly #graph: RelationGraph;

  constructor(private readonly lexicon: Lexicon) {
    this.#graph = new RelationGraph(lexicon.inventory);
  }

  /** The points of one sentence. */
  points(
    gold: ReadonlyMap<string, AnnotatedInstance>,
    predicted: ReadonlyMap<string, AnnotatedInstance>,
    credit: Credit,
  ): Record<Measure, Points> {
    const frames = { matched: 0, predicted: predicted.size, gold: gold.size };
    const roles = { matched: 0, predicted: this.#rolePoints(predicted), gold: this.#rolePoints(gold) };
    for (const [target, guess] of predicted) {
      const truth = gold.get(target);
      const reach =
        truth &&
        (credit === "partial" || truth.frame === guess.frame) &&
        this.#graph.reach(truth.frame, guess.frame);
      if (!truth || !reach) continue;
      const frameCredit = STEP_CREDIT ** reach.distance;
      frames.matched += frameCredit;
      const unmatched = new Map(itemsOf(truth).map(({ role, key }) => [key, role]));
      for (const { role, key } of itemsOf(guess)) {
        if (!unmatched.has(key)) continue;
        const roleReach = this.#graph.reach(`${truth.frame}.${unmatched.get(key)}`, `${guess.frame}.${role}`);
        if (roleReach?.distance !== reach.distance) continue;
        unmatched.delete(key);
        roles.matched +=
          this.#weight(guess.frame, role) * frameCredit * Math.min(1, roleReach.paths / reach.paths);
      }
    }
    return { frames, arguments: roles, full: sum([frames, roles]) };
  }

  #rolePoints(instances: ReadonlyMap<string, AnnotatedInstance>): number {
    const weights = [...instances.values()].flatMap((instance) =>
      itemsOf(instance).map(({ role }) => this.#weight(instance.frame, role)),
    );
    return weights.reduce((total, weight) => total + weight, 0);
  }

  #weight(frame: string, role: string): number {
    return this.lexicon.role(frame, role)?.coreType === "Core" ? 1 : 0.5;
  }
}
