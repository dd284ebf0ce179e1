import { expect, test } from "vitest";
import { DECODER_NAMES, Decoders, type PackedProblems } from "../../src/decode/index.js";
import { checkPacked } from "../../src/decode/packed-faults.js";
import { packAnswer } from "../../src/decode/unpack.js";
import { allJointScores, greatest } from "./enumerate.js";
import { forSeeds, randomProblem, times } from "./random.js";

const decoders = await Decoders.load();

const SMALL = { tokens: 6, targets: 3, frames: 2, roles: 3, candidates: 4 };
/** Its tokens and roles go past the 64 bits of the fast paths. */
const WIDE = { tokens: 70, targets: 5, frames: 3, roles: 70, candidates: 20 };

/** The example of docs/decoders.md. */
const BUY: PackedProblems = {
  problems: [1],
  targets: [1],
  frames: [3, 0],
  frameScores: [0.9],
  candidates: [0, 1, 0, 1, 1, 1, -1, 1, 1, 1, -1, 1],
  candidateScores: [0.8, 0.7, 0.2],
  spans: [0, 1, 2, 4, 3, 4],
  excludes: [],
};

test("tables written by hand are solved", () => {
  expect(decoders.decodePacked(BUY)).toMatchObject({
    outcomes: [{ status: "optimal", objective: expect.closeTo(2.4, 9), solvedBy: "shortcut" }],
    frames: Int32Array.of(0),
    chosen: Uint8Array.of(1, 1, 0),
  });
});

test("each problem of a call gets the optimum of enumeration", () => {
  forSeeds(40, (random) => {
    const problems = times(3, () => randomProblem(random, SMALL));
    const { outcomes } = decoders.decodePacked(decoders.pack(problems));
    for (const [index, problem] of problems.entries())
      expect(outcomes[index]!.objective).toBeCloseTo(greatest(allJointScores(problem)), 7);
  });
});

test.each(DECODER_NAMES)("%s answers each problem as it does from objects, under any budget", (decoder) => {
  forSeeds(60, (random) => {
    const problems = times(random.integer(0, 4), () =>
      random.next() < 0.1 ? { targets: [] } : randomProblem(random, random.pick([SMALL, WIDE])),
    );
    const options = { decoder, budget: random.pick([0, 10, 100_000]) };
    const alone = problems.map((problem) => decoders.decode(problem, options));
    const answers = problems.map((problem, index) => packAnswer(problem, alone[index]!));
    expect(decoders.decodePacked(decoders.pack(problems), options)).toEqual({
      outcomes: alone.map(({ targets, ...outcome }) => outcome),
      frames: Int32Array.from(answers.flatMap(({ frames }) => [...frames])),
      chosen: Uint8Array.from(answers.flatMap(({ chosen }) => [...chosen])),
    });
  });
});

test("the WASM refuses a changed cell exactly when the checks in TypeScript name a fault, and stays usable", () => {
  const counts = { refused: 0, accepted: 0 };
  const before = decoders.decodePacked(BUY);
  forSeeds(2000, (random) => {
    const packed = decoders.pack(times(2, () => randomProblem(random, SMALL)));
    const table = random.pick(Object.values(packed).filter(({ length }) => length > 0)) as Int32Array;
    const cell = random.integer(0, table.length - 1);
    const extremes = [-2, -1, 0, 2, 510, 511, 8193, 65535, 65536, 2 ** 31 - 1, -(2 ** 31), 2e12, Number.NaN];
    table[cell] = random.pick([table[cell]! + 1, table[cell]! - 1, random.pick(extremes)]);
    const faultOf = (check: () => unknown): string | undefined => {
      try {
        check();
      } catch (error) {
        return String(error);
      }
    };
    const fault = faultOf(() => decoders.decodePacked(packed, { decoder: random.pick(DECODER_NAMES) }));
    expect(fault).toBe(faultOf(() => checkPacked(packed)));
    counts[fault ? "refused" : "accepted"]++;
  });
  expect(Math.min(counts.refused, counts.accepted)).toBeGreaterThan(400);
  expect(decoders.decodePacked(BUY)).toEqual(before);
});

test.each<[string, Record<string, unknown>]>([
  ["Expected spans to be an array, but got undefined.", { spans: undefined }],
  ["Expected frames to hold rows of 2 numbers, but got 3 numbers.", { frames: [3, 0, 0] }],
  ["Expected candidateScores to hold 3 scores", { candidateScores: [1] }],
  ["Expected frameScores[0] to be a number from -1e+12 to 1e+12, but got null.", { frameScores: [null] }],
  ["Expected candidateScores[2] to be a number", { candidateScores: Float64Array.of(0, 0, Number.NaN) }],
  ["Expected targets[0] to be a whole number of 32 bits, but got 1.5.", { targets: [1.5] }],
  ["Expected targets[0], a number of frames, to be a whole number from 1", { targets: [0] }],
  ["Expected problems to count the 1 rows of targets, but it counts 2.", { problems: [1, 1] }],
  ["Expected frames to count the 1 rows of excludes, but it counts 0.", { excludes: [0, 1] }],
  ["Expected row 1 of spans to have whole numbers with 0 <= start < end", { spans: [0, 1, 4, 2, 3, 4] }],
  ["to agree on whether it is core.", { candidates: [0, 1, 0, 1, 1, 1, -1, 1, 1, 0, -1, 1] }],
  [
    "row 2 of spans starts before row 1 ends.",
    { frames: [2, 0], candidates: [0, 1, 0, 1, 1, 1, -1, 2], candidateScores: [1, 1] },
  ],
  ["Expected at most 524288 rows of problems", { problems: new Int32Array(524_289) }],
])("%s", (message, changes) => {
  expect(() => decoders.decodePacked({ ...BUY, ...changes })).toThrow(message);
});

test("pack names the problem that is malformed", () => {
  expect(() => decoders.pack([{ targets: [] }, { targets: [{ frames: [] }] }])).toThrow(
    "In problems[1]: Expected targets[0] to have a frame, but it has none.",
  );
});
