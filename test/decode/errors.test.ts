import { expect, test } from "vitest";
import {
  type BeamScores,
  type CrfScores,
  Decoders,
  type Factor,
  formatFactorGraphs,
  type JointCandidate,
  type JointFrame,
  type JointProblem,
  parseFactorGraphs,
} from "../../src/decode/index.js";
import { times } from "./random.js";

const decoders = await Decoders.load();

const SPAN = { start: 0, end: 1 };

function crf(changes: Partial<CrfScores> = {}): CrfScores {
  return {
    length: 2,
    roleCount: 1,
    emissions: [0, 1, 0, 0, 0, 2],
    transitions: times(9, () => 0),
    ...changes,
  };
}

function beam(changes: Partial<BeamScores> = {}): BeamScores {
  return { roleCount: 1, spans: [SPAN], scores: [0, 1], ...changes };
}

function problem(frame: Partial<JointFrame> = {}, candidate: Partial<JointCandidate> = {}): JointProblem {
  const candidates = [{ role: 0, spans: [SPAN], score: 1, ...candidate }];
  return { targets: [{ frames: [{ score: 1, roles: [{ core: true }], candidates, ...frame }] }] };
}

function solve(factor: Partial<Factor>, scores = [1, 2]) {
  return decoders.solveGraph({ scores, factors: [{ type: "XOR", literals: [1, 2], ...factor }] });
}

/** Two roles that may repeat and exclude each other need a factor for every pair of their candidates. */
const ENTANGLED = problem({
  roles: [{ core: false }, { core: false }],
  excludes: [[0, 1]],
  candidates: times(2000, (i) => ({ role: i % 2, spans: [{ start: i, end: i + 1 }], score: 1 })),
});

test.each<[string, () => unknown]>([
  [
    "emissions to hold 6 scores (2 rows of 3), but got 2.",
    () => decoders.bestPaths(crf({ emissions: [1, 2] })),
  ],
  [
    "transitions to be an array, but got undefined.",
    () => decoders.bestPaths(crf({ transitions: undefined })),
  ],
  ["start to hold 3 scores, but got 1.", () => decoders.logPartition(crf({ start: [0] }))],
  [
    "emissions[5] to be -Infinity or a number up to 1e+30, but got NaN.",
    () => decoders.tokenMarginals(crf({ emissions: [0, 0, 0, 0, 0, NaN] })),
  ],
  [
    "transitions[0] to be -Infinity or a number",
    () => decoders.bestPaths(crf({ transitions: times(9, () => Infinity) })),
  ],
  ["start[1] to be -Infinity or a number", () => decoders.bestPaths(crf({ start: [0, 1e31, 0] }))],
  ["end[2] to be -Infinity or a number", () => decoders.bestPaths(crf({ end: [0, 0, NaN] }))],
  [
    "length to be a whole number from 0 to 65535, but got 70000.",
    () => decoders.bestPaths(crf({ length: 70_000 })),
  ],
  [
    "roleCount to be a whole number from 0 to 511, but got 1.5.",
    () => decoders.bestPaths(crf({ roleCount: 1.5 })),
  ],
  ["k to be a whole number from 1 to 10000, but got 0.", () => decoders.bestPaths(crf(), 0)],
  [
    "spans[0] to have whole numbers with 0 <= start < end <= 2, but got start 1 and end 3.",
    () => decoders.spanMarginals(crf(), [{ start: 1, end: 3 }]),
  ],
  [
    "at most 4194304 span marginals, but got 9003000.",
    () => decoders.spanMarginals(crf({ length: 3000, emissions: new Float32Array(9000) })),
  ],

  ["scores to hold 2 scores, but got 1.", () => decoders.beamSearch(beam({ scores: [0] }))],
  ["scores[1] to be -Infinity or a number", () => decoders.beamSearch(beam({ scores: [0, NaN] }))],
  ["spans[0] to have whole numbers", () => decoders.beamSearch(beam({ spans: [{ start: 2, end: 2 }] }))],
  ["k to be a whole number from 1 to 3, but got 4.", () => decoders.beamSearch(beam(), { width: 3, k: 4 })],

  ["scores[1] to be a number from -1e+12 to 1e+12, but got NaN.", () => solve({}, [1, NaN])],
  [
    'factors[0].type to be one of XOR, ATMOSTONE, OR, XOROUT, OROUT, but got "PAIR".',
    () => solve({ type: "PAIR" as never }),
  ],
  [
    "factors[0] to name variables from 1 to 2, each at most once, but got 0.",
    () => solve({ literals: [0, 1] }),
  ],
  ["factors[0] to name variables from 1 to 2, each at most once, but got 3.", () => solve({ literals: [3] })],
  [
    "factors[0] to name variables from 1 to 2, each at most once, but got -1 again.",
    () => solve({ literals: [1, -1] }),
  ],
  ["factors[0] to have a literal, but it has none.", () => solve({ literals: [] })],
  [
    "at most 524288 variables, but got 600000.",
    () => decoders.solveGraph({ scores: new Float32Array(600_000), factors: [] }),
  ],

  ["targets[0] to have a frame, but it has none.", () => decoders.decode({ targets: [{ frames: [] }] })],
  [
    "targets[0].frames[0].candidates to be an array",
    () => decoders.decode(problem({ candidates: undefined })),
  ],
  ["targets[0].frames[0].score to be a number", () => decoders.decode(problem({ score: -Infinity }))],
  [
    "targets[0].frames[0].candidates[0].score to be a number",
    () => decoders.decode(problem({}, { score: NaN })),
  ],
  [
    "targets[0].frames[0].candidates[0].role to be a whole number from 0 to 0, but got 1.",
    () => decoders.decode(problem({}, { role: 1 })),
  ],
  ["targets[0].frames[0].candidates[0] to have a span", () => decoders.decode(problem({}, { spans: [] }))],
  [
    "targets[0].frames[0].candidates[0].spans[0] to have whole numbers",
    () => decoders.decode(problem({}, { spans: [{ start: -1, end: 1 }] })),
  ],
  [
    "the spans of targets[0].frames[0].candidates[0] not to overlap",
    () => decoders.decode(problem({}, { spans: [SPAN, SPAN] })),
  ],
  [
    "targets[0].frames[0].roles[0].entityType to be a whole number",
    () => decoders.decode(problem({ roles: [{ core: true, entityType: -1 }] })),
  ],
  [
    "targets[0].frames[0].excludes[0][1] to be a whole number",
    () => decoders.decode(problem({ excludes: [[0, 4]] })),
  ],
  ["a problem whose factor graph has at most 2097152 literals", () => decoders.decode(ENTANGLED)],
  [
    "targets[0].frames[0].excludes to be an array",
    () => decoders.decode(problem({ excludes: new Set([[0, 1]]) })),
  ],
  [
    "targets[0].frames[0].excludes[0] to be a pair",
    () => decoders.decode(problem({ excludes: [[0, 0, 0] as never] })),
  ],
  [
    "end[1] to be -Infinity or a number up to 1e+30, but got null.",
    () => decoders.bestPaths(crf({ end: [0, null as never, 0] })),
  ],
  ["arcs[0] to be -Infinity or a number", () => decoders.bestTree({ length: 1, arcs: ["1" as never] })],
  ['the options to be an object, but got "beam".', () => decoders.decode(problem(), "beam" as never)],
  [
    'an option among decoder, budget, but got "decodr".',
    () => decoders.decode(problem(), { decodr: "beam" } as never),
  ],
  [
    'an option among width, k, but got "beamWidth".',
    () => decoders.beamSearch({ roleCount: 0, spans: [], scores: [] }, { beamWidth: 3 } as never),
  ],
  [
    "the text of a .fg file, as a string, but got an object.",
    () => parseFactorGraphs(Buffer.from("0") as never),
  ],
  ["graphs[0].scores[0] to be a number", () => formatFactorGraphs([{ scores: [NaN], factors: [] }])],
  ["budget to be a whole number from 0", () => decoders.decode(problem(), { budget: -1 })],
  [
    'decoder to be one of joint, ad3, beam, viterbi, but got "ilp".',
    () => decoders.decode(problem(), { decoder: "ilp" as never }),
  ],
])("Expected %s", (message, call) => {
  expect(call).toThrow(`Expected ${message}`);
  expect(decoders.bestPaths(crf())[0]!.score).toBe(3);
  expect(decoders.decode(problem()).objective).toBe(2);
});

test("one object of options may serve several methods", () => {
  const options = { decoder: "beam", budget: 10 } as const;
  expect(decoders.solveGraph({ scores: [1], factors: [] }, options).objective).toBe(1);
});

test("JavaScript that calls the constructor is told to load", () => {
  expect(() => Reflect.construct(Decoders, [])).toThrow("Use `await Decoders.load()`");
});
