// The decoders' twins: each lists every output, straight from the definition.
import type {
  BeamScores,
  CrfScores,
  Factor,
  FactorGraph,
  JointProblem,
  JointSolution,
  RoleRange,
  TokenRange,
} from "../../src/decode/index.js";
import { times } from "./random.js";

function product<T>(choices: readonly (readonly T[])[]): T[][] {
  return choices.reduce<T[][]>(
    (heads, last) => heads.flatMap((head) => last.map((item) => [...head, item])),
    [[]],
  );
}

function subsets(count: number): number[][] {
  return times(2 ** count, (bits) => times(count, (i) => i).filter((i) => (bits >> i) & 1));
}

function somePair<T>(items: readonly T[], test: (one: T, other: T) => boolean): boolean {
  return items.some((one, i) => items.slice(0, i).some((other) => test(one, other)));
}

export function overlap(one: TokenRange, other: TokenRange): boolean {
  return one.start < other.end && other.start < one.end;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function greatest(values: readonly number[]): number {
  return values.reduce((best, value) => Math.max(best, value), -Infinity);
}

/** -Infinity when the labels break BIO order. */
export function pathScore(scores: CrfScores, labels: ArrayLike<number>): number {
  const count = 2 * scores.roleCount + 1;
  let total = 0;
  for (let t = 0; t < scores.length; t++) {
    const [previous, label] = [labels[t - 1], labels[t]!];
    if (label > 0 && label % 2 === 0 && previous !== label && previous !== label - 1) return -Infinity;
    total += scores.emissions[t * count + label]!;
    total +=
      previous === undefined ? (scores.start?.[label] ?? 0) : scores.transitions[previous * count + label]!;
    if (t === scores.length - 1) total += scores.end?.[label] ?? 0;
  }
  return total;
}

export function spansOfLabels(labels: readonly number[]): RoleRange[] {
  const spans: RoleRange[] = [];
  labels.forEach((label, t) => {
    if (label % 2 === 1) spans.push({ start: t, end: t + 1, role: (label - 1) / 2 });
    else if (label > 0) spans.at(-1)!.end++;
  });
  return spans;
}

/** Best first. */
export function allPaths(scores: CrfScores): { labels: number[]; score: number }[] {
  return product(times(scores.length, () => times(2 * scores.roleCount + 1, (label) => label)))
    .map((labels) => ({ labels, score: pathScore(scores, labels) }))
    .filter(({ score }) => score > -Infinity)
    .sort((a, b) => b.score - a.score);
}

/** Best first. */
export function allSpanAssignments({ roleCount, spans, scores }: BeamScores) {
  return product(times(roleCount, () => times(spans.length + 1, (column) => column)))
    .map((columns) => ({
      score: sum(columns.map((column, role) => scores[role * (spans.length + 1) + column]!)),
      spans: columns.flatMap((column, role) => (column > 0 ? { ...spans[column - 1]!, role } : [])),
    }))
    .filter((assignment) => assignment.score > -Infinity && !somePair(assignment.spans, overlap))
    .sort((a, b) => b.score - a.score);
}

function holds({ type, literals }: Factor, values: ArrayLike<number>): boolean {
  const truths = literals.map((literal) => (literal > 0 ? values[literal - 1]! : 1 - values[-literal - 1]!));
  const [total, output] = [sum(truths), truths.at(-1)!];
  if (type === "XOR") return total === 1;
  if (type === "ATMOSTONE") return total <= 1;
  if (type === "OR") return total >= 1;
  return output === (type === "XOROUT" ? total - output : Math.min(total - output, 1));
}

/** -Infinity when a factor is broken. */
export function graphScore({ scores, factors }: FactorGraph, values: ArrayLike<number>): number {
  return factors.every((factor) => holds(factor, values))
    ? sum(Array.from(scores, (score, v) => score * values[v]!))
    : -Infinity;
}

export function allGraphScores(graph: FactorGraph): number[] {
  const count = graph.scores.length;
  return times(2 ** count, (bits) =>
    graphScore(
      graph,
      times(count, (v) => (bits >> v) & 1),
    ),
  ).filter(Number.isFinite);
}

/** -Infinity when a constraint is broken. */
export function jointScore(problem: JointProblem, choices: JointSolution["targets"]): number {
  const instances = problem.targets.map(({ frames }, t) => {
    const frame = frames[choices[t]!.frame]!;
    return { frame, chosen: choices[t]!.candidates.map((c) => frame.candidates[c]!) };
  });
  const conflict = instances.some(({ frame, chosen }) =>
    somePair(chosen, (a, b) => {
      if (a.spans.some((one) => b.spans.some((other) => overlap(one, other)))) return true;
      if (a.role === b.role) return frame.roles[a.role]!.core;
      return frame.excludes?.some((pair) => pair.includes(a.role) && pair.includes(b.role)) ?? false;
    }),
  );
  const typed = instances
    .flatMap(({ frame, chosen }) =>
      chosen.flatMap(({ role, spans }) =>
        spans.map((span) => ({ span, type: frame.roles[role]!.entityType })),
      ),
    )
    .filter(({ type }) => type !== undefined);
  const clash = somePair(
    typed,
    (a, b) => a.span.start === b.span.start && a.span.end === b.span.end && a.type !== b.type,
  );
  if (conflict || clash) return -Infinity;
  return sum(instances.map(({ frame, chosen }) => frame.score + sum(chosen.map(({ score }) => score))));
}

export function allJointScores(problem: JointProblem): number[] {
  const choices = problem.targets.map((target) =>
    target.frames
      .flatMap(({ candidates }, frame) =>
        subsets(candidates.length).map((subset) => ({ frame, candidates: subset })),
      )
      .filter((choice) => jointScore({ targets: [target] }, [choice]) > -Infinity),
  );
  return product(choices)
    .map((choice) => jointScore(problem, choice))
    .filter(Number.isFinite);
}
