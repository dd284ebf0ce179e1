import type { Offsets } from "../../text/span.js";
import type { Tree } from "../tree.js";
import { bagsOf, labelsAround, tokensFrom } from "./bags.js";
import type { Settings } from "./files.js";
import { cutOf, placeOf } from "./span-shape.js";
import type { Symbols } from "./symbols.js";

/** Every path is padded to this many steps. A longer one loses its middle. */
const PATH_STEPS = 6;

/** The φ(p), φ(a) and φ(p, a) of Section 4.2, for all the candidate spans of one target. */
export function relationalFeatures(
  target: readonly number[],
  spans: readonly Offsets[],
  tree: Tree,
  symbols: Symbols,
  { spanShapes }: Pick<Settings, "spanShapes">,
): Record<string, number[]> {
  const top = tree.topOf(target);
  const heads = spans.map((span) => tree.headOf(span));
  const words: number[][] = [];
  const labels: string[][] = [];
  for (const [place, span] of spans.entries()) {
    const head = heads[place]!;
    const between = tokensFrom(Math.min(span.end, target.at(-1)! + 1), Math.max(span.start, target[0]!));
    const isApart = span.end <= target[0]! || span.start > target.at(-1)!;
    words.push(tokensFrom(span.start, span.end), tree.dependents[head]!, isApart ? between : []);
    words.push(spanShapes ? [span.start] : [], spanShapes ? [head] : []);
    labels.push(labelsAround(head, tree));
    labels.push(
      spanShapes ? placeOf(span, target, tree) : [],
      spanShapes ? cutOf(span, head, top, tree) : [],
    );
  }

  const ends = [...new Set(heads)];
  const paths = ends.map((head) => pathOf(top, head, tree));
  const [pathWords, pathLabels] = [[], []] as [number[], number[]];
  for (const path of paths) {
    for (let step = 0; step < PATH_STEPS; step++) {
      pathWords.push(path[step]?.token ?? 0);
      pathLabels.push(symbols.of(path[step]?.label ?? ""));
    }
  }
  return {
    ...bagsOf("target", [target, tree.dependents[top]!], [labelsAround(top, tree)], symbols),
    ...bagsOf("span", words, labels, symbols),
    spanPaths: heads.map((head) => ends.indexOf(head)),
    pathWords,
    pathLabels,
    pathLengths: paths.map((path) => path.length),
  };
}

/** The lexicalised shortest path: each word on it, with the label and direction of the arc that leads there. */
function pathOf(from: number, to: number, tree: Tree): { token: number; label: string }[] {
  const { syntax } = tree;
  const { up, down } = tree.pathBetween(from, to);
  const steps = [
    { token: from, label: `from ${syntax[from]!.tag}` },
    ...up.map((token) => ({ token: syntax[token]!.head!, label: `up ${syntax[token]!.relation}` })),
    ...down.map((token) => ({ token, label: `down ${syntax[token]!.relation}` })),
  ];
  return steps.toSpliced(PATH_STEPS / 2, steps.length - PATH_STEPS);
}
