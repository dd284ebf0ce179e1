import { expect, test } from "vitest";
import { Decoders } from "../../src/decode/index.js";
import type { Decoding } from "../../src/models/manifest.js";
import { weighFrame } from "../../src/parser/joint-problem.js";

const decoders = await Decoders.load();
const SPANS = [
  { start: 0, end: 1 },
  { start: 1, end: 2 },
];

/** A frame with one core role, which each span fills with the given probability. */
function weigh(
  probability: number,
  filled: number[],
  objective: Decoding["objective"],
  groups = [] as { role: number; spans: number[] }[],
) {
  const probabilities = Float32Array.from(filled.flatMap((share) => [1 - share, share]));
  return weighFrame(
    probability,
    { roles: [{ core: true }] },
    SPANS,
    { probabilities, groups },
    { objective, emptyRoleWeight: 1 },
  );
}

test("the objective is Equation 8, or its logarithmic twin", () => {
  const objectiveOf = (objective: Decoding["objective"]) =>
    decoders.decode({ targets: [{ frames: [weigh(0.6, [0.9, 0.2], objective)] }] }).objective;
  expect(objectiveOf("probabilities")).toBeCloseTo(0.6 * (0.9 + 0.8));
  expect(objectiveOf("logarithms")).toBeCloseTo(Math.log(0.6 * 0.9 * 0.8));
});

test("clear arguments can carry the less likely frame", () => {
  const frames = [weigh(0.55, [0.5, 0.5], "logarithms"), weigh(0.45, [0.99, 0.01], "logarithms")];
  expect(decoders.decode({ targets: [{ frames }] }).targets).toEqual([{ frame: 1, candidates: [0] }]);
});

test("a core role takes two spans only if the CRF proposed them together", () => {
  const spansOf = (groups: { role: number; spans: number[] }[]) => {
    const frame = weigh(1, [0.9, 0.8], "logarithms", groups);
    return decoders
      .decode({ targets: [{ frames: [frame] }] })
      .targets[0]!.candidates.flatMap((index) => frame.candidates[index]!.spans);
  };
  expect(spansOf([])).toEqual([SPANS[0]]);
  expect(spansOf([{ role: 0, spans: [0, 1] }])).toEqual(SPANS);
});
