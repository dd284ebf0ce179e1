import type { Decoders } from "../../decode/index.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Offsets } from "../../text/span.js";
import type { System } from "../system.js";
import { describeTarget } from "./describe-target.js";
import type { SentenceFeatures } from "./features.js";
import type { GuideArgument } from "./guide-features.js";
import type { Labeller } from "./labeller.js";

export interface GuidedSentence {
  tokens: readonly string[];
  features: SentenceFeatures;
  spans: readonly Offsets[];
}

/**
 * A model trained on another corpus, whose predictions are features of this one (Section 3.4). It gives its
 * arguments for each target, under that target's frame.
 */
export type Guide = (
  sentence: GuidedSentence,
  targets: readonly { tokens: number[]; frame: number }[],
) => Promise<GuideArgument[][]>;

/** The baseline, trained on the exemplars alone. */
export function exemplarGuide(labeller: Labeller, { inventory }: Lexicon, decoders: Decoders): Guide {
  return async ({ features, spans }, targets) =>
    targets.map(({ tokens, frame }) =>
      labeller.choose(describeTarget(features, tokens, spans), frame, spans, decoders).map((argument) => ({
        ...argument,
        source: "exemplars",
        label: inventory.frames[frame]!.roles[argument.role]!.name,
      })),
    );
}

/** A PropBank system, run on the targets that are verbs. Each of its spans has its likeliest label. */
export function propbankGuide(system: System, { inventory }: Lexicon): Guide {
  return async ({ tokens, features: { tree } }, targets) => {
    const heads = targets.map((target) => tree.topOf(target.tokens));
    const verbs = [...new Set(heads)].filter((head) => tree.syntax[head]!.tag === "VERB");
    const found = new Map<number, GuideArgument[]>();
    for await (const window of verbs.length > 0 ? system.read(tokens) : []) {
      const own = verbs.filter((verb) => verb >= window.core.start && verb < window.core.end);
      if (own.length === 0) continue;
      const senses = (await window.scoreTargets(own.map((verb) => [verb]))).map(
        ({ frames }) => frames[0]!.frame,
      );
      const scored = await window.scoreArguments(
        own.map((verb, place) => ({ tokens: [verb], frames: [senses[place]!] })),
      );
      for (const [place, { spans, frames }] of scored.entries()) {
        const { roles } = inventory.frames[senses[place]!]!;
        const labelled = spans.flatMap(({ start, end }, span): GuideArgument[] => {
          const row = frames[0]!.probabilities.subarray(
            span * (roles.length + 1),
            (span + 1) * (roles.length + 1),
          );
          const role = roles[row.indexOf(Math.max(...row)) - 1];
          return role ? [{ start, end, source: "propbank", label: role.name }] : [];
        });
        found.set(own[place]!, labelled);
      }
    }
    return heads.map((head) => found.get(head) ?? []);
  };
}

/** The arguments that all the guides predict, for each target. */
export async function consult(
  guides: readonly Guide[],
  ...question: Parameters<Guide>
): Promise<GuideArgument[][]> {
  const answers: GuideArgument[][][] = [];
  for (const guide of guides) answers.push(await guide(...question));
  return question[1].map((_, target) => answers.flatMap((answer) => answer[target]!));
}
