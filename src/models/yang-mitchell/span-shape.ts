import type { Offsets } from "../../text/span.js";
import type { Tree } from "../tree.js";

/** Labels for where a span lies from the target, and for the words at its edges. */
export function placeOf({ start, end }: Offsets, target: readonly number[], { syntax }: Tree): string[] {
  const [first, after] = [target[0]!, target.at(-1)! + 1];
  const size = (count: number): number => Math.min(Math.ceil(Math.log2(count + 1)), 5);
  const tagAt = (token: number): string => syntax[token]?.tag ?? "nothing";
  const side =
    end <= first
      ? `before by ${size(first - end)}`
      : start >= after
        ? `after by ${size(start - after)}`
        : `over by ${Math.sign(first - start)} and ${Math.sign(end - after)}`;
  return [
    side,
    `length ${size(end - start)}`,
    `first ${tagAt(start)}`,
    `last ${tagAt(end - 1)}`,
    `previous ${tagAt(start - 1)}`,
    `next ${tagAt(end)}`,
  ];
}

/** Labels for how a span differs from the subtree of its head: the arcs that cross its edges. */
export function cutOf({ start, end }: Offsets, head: number, target: number, tree: Tree): string[] {
  const { syntax, dependents, subtrees } = tree;
  const isInside = (token: number | null): boolean => token !== null && token >= start && token < end;
  const labels: string[] = [];
  for (let token = start; token < end; token++) {
    const { head: above, relation } = syntax[token]!;
    if (token !== head && !isInside(above))
      labels.push(`adds ${relation} ${token < head ? "left" : "right"}`);
    for (const under of dependents[token]!) {
      if (isInside(under)) continue;
      const hasTarget = subtrees[under]!.start <= target && target < subtrees[under]!.end;
      const what = hasTarget ? "the target" : syntax[under]!.relation;
      labels.push(`${token === head ? "drops" : "drops deep"} ${what} ${under < head ? "left" : "right"}`);
    }
  }
  return labels.length > 0 ? labels : ["subtree"];
}
