import type { JointFrame, TokenRange } from "../decode/index.js";
import { Random, times } from "../random.js";
import type { Workload } from "./workload.js";

/** The size of a synthetic sentence at 1×. At 10× it has ten times the tokens, spans and targets. */
const SIZE = { tokens: 25, spans: 20, targets: 6, frames: 3, roles: 10, candidates: 12 };
const WIDEST_SPAN = 6;

/** Seeded uniform scores. They are flatter than a trained model's, which makes the searches harder. */
export function syntheticWorkload(scale: 1 | 10, sentences: number, seed: number): Workload {
  const random = new Random(seed);
  const length = scale * SIZE.tokens;
  const roleCount = SIZE.roles;
  const labels = 2 * roleCount + 1;
  const table = (size: number) => Float32Array.from({ length: size }, () => random.between(-2, 2));
  const transitions = table(labels * labels);
  const spanLists = times(sentences, () =>
    times(scale * SIZE.spans, () => random.range(length, WIDEST_SPAN)),
  );
  return {
    name: `synthetic-${scale}x`,
    chains: spanLists.map((spans) => ({
      scores: { length, roleCount, emissions: table(length * labels), transitions },
      spans,
    })),
    beams: spanLists.map((spans) => ({ roleCount, spans, scores: table(roleCount * (spans.length + 1)) })),
    trees: spanLists.map(() => ({ length, arcs: table(length * length) })),
    problems: spanLists.map((spans) => ({
      targets: times(scale * SIZE.targets, () => ({
        frames: times(SIZE.frames, () => frameOf(random, spans)),
      })),
    })),
  };
}

/** Three roles are core, two of which exclude each other, and the last two have entity types. */
function frameOf(random: Random, spans: readonly TokenRange[]): JointFrame {
  return {
    score: random.next(),
    roles: times(SIZE.roles, (role) => ({
      core: role < 3,
      entityType: role < SIZE.roles - 2 ? undefined : SIZE.roles - 1 - role,
    })),
    excludes: [[1, 2]],
    candidates: times(SIZE.candidates, () => ({
      role: random.integer(0, SIZE.roles - 1),
      spans: [random.pick(spans)],
      score: random.between(-1, 1),
    })),
  };
}
