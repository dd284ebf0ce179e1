import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { raceModule } from "../../src/bench/peers/race-module.js";
import { syntheticWorkload } from "../../src/bench/synthetic.js";
import { timeDecoders } from "../../src/bench/time-decoders.js";
import { assessAnswer } from "../../src/decode/assess-answer.js";
import { Decoders } from "../../src/decode/index.js";
import { loadDecoderModule } from "../../src/host/decoder-module.js";
import { Parser } from "../../src/index.js";
import { jointScore } from "../decode/enumerate.js";
import { forSeeds, randomProblem } from "../decode/random.js";
import { framespan, scratchFolder } from "../support/cli.js";
import { blocksOf } from "../support/docs.js";

const folder = scratchFolder();
const candidates = [0, 1].map((start) => ({ role: 0, spans: [{ start, end: start + 1 }], score: 1 }));
const problem = { targets: [{ frames: [{ score: 0, roles: [{ core: true }], candidates }] }] };

let count = 0;
function moduleOf(source: string) {
  const path = join(folder, `${count++}.mjs`);
  writeFileSync(path, source);
  return loadDecoderModule(path);
}

async function decodeWith(source: string) {
  return (await moduleOf(source)).checked(problem);
}

test("a module's answer is used, and it cannot change the caller's problem", async () => {
  const answer = await decodeWith(
    "export default (problem) => { problem.targets[0].frames[0].score = 9; return { targets: [{ frame: 0, candidates: [1] }] }; };",
  );
  expect(answer).toEqual({ targets: [{ frame: 0, candidates: [1] }] });
  expect(problem.targets[0]!.frames[0]!.score).toBe(0);
});

test.each([
  ["export default (", "cannot be loaded"],
  ["export const decode = () => {};", "must have a function as its default export."],
  ["export default () => { throw new Error('Out of ideas.'); };", "threw an error: Out of ideas."],
  ["export default (problem) => problem.targets[0].frames[0].candidates.reverse();", "read only"],
  ["export default async () => { throw new Error(); };", "must answer synchronously."],
  ["export default () => ({ targets: [{ frame: 0 }] });", "malformed answer: targets[0].candidates"],
  ["export default () => ({ targets: [] });", "it has 0 targets, and the problem has 1."],
  ["export default () => ({ targets: [{ frame: 1, candidates: [] }] });", "target 0 has no frame 1."],
  ["export default () => ({ targets: [{ frame: 0, candidates: [2] }] });", "has no candidate 2."],
  ["export default () => ({ targets: [{ frame: 0, candidates: [0, 0] }] });", "0 and 0 of target 0 overlap."],
  ["export default () => ({ targets: [{ frame: 0, candidates: [0, 1] }] });", "fill the same core role."],
])("%s is refused", async (source, message) => {
  await expect(decodeWith(source)).rejects.toMatchObject({
    code: "INVALID_OPTION",
    message: expect.stringContaining(message),
  });
});

test("a module that turns wrong on a problem that it has seen is judged by its later answers", async () => {
  const decoders = await Decoders.load();
  const workload = { ...syntheticWorkload(1, 0, 1), problems: [problem] };
  const turningTo = (later: string) =>
    moduleOf(`const seen = new WeakSet();
export default (problem) => {
  const candidates = seen.has(problem) ? ${later} : [0];
  seen.add(problem);
  return { targets: [{ frame: 0, candidates }] };
};`);

  const worse = await turningTo("[]");
  expect(timeDecoders(workload, decoders, worse, 0.001)[0]!.quality).toMatchObject({ optimalShare: 0 });
  expect(raceModule(workload, decoders, worse, 0.001).answers).toEqual({
    compared: 1,
    agreed: 0,
    oursBetter: 1,
  });
  const infeasible = await turningTo("[0, 1]");
  expect(() => timeDecoders(workload, decoders, infeasible, 0.001)).toThrow(
    "gave an infeasible answer to a problem that it had seen before",
  );
});

test("the manual's example keeps every constraint, on the largest synthetic problems too", async () => {
  const path = join(folder, "example.mjs");
  writeFileSync(path, blocksOf("docs/benchmarks.md", "js")[0]!);
  const { checked } = await loadDecoderModule(path);
  const chosen = syntheticWorkload(10, 10, 1).problems.flatMap((each) => checked(each).targets);
  expect(chosen.some(({ candidates }) => candidates.length > 0)).toBe(true);
});

// In a worker, since the test runner rewrites the stacks of the modules that it loads itself.
test("a module's error has its line", async () => {
  const path = join(folder, "throws.mjs");
  writeFileSync(path, "export default () => {\n  throw new Error('Out of ideas.');\n};");
  const { stderr } = await framespan(["parse", "--decoder", path, "Mia left."]);
  expect(stderr).toContain("threw an error on line 2: Out of ideas.");
});

test("a missing module is named", async () => {
  await expect(Parser.load({ decoder: "./mine.mjs" })).rejects.toThrow(
    /got ".\/mine.mjs", and there is no file/,
  );
});

test("random answers are assessed as enumeration scores them, and break every kind of constraint", () => {
  const faults = new Set<string | undefined>();
  forSeeds(1000, (random) => {
    const problem = randomProblem(random, { tokens: 8, targets: 3, frames: 2, roles: 4, candidates: 4 });
    const targets = problem.targets.map(({ frames }) => {
      const frame = random.integer(0, frames.length - 1);
      return { frame, candidates: [...frames[frame]!.candidates.keys()].filter(() => random.next() < 0.6) };
    });
    const { objective, fault } = assessAnswer(problem, { targets });
    expect(objective).toBeCloseTo(jointScore(problem, targets), 9);
    faults.add(fault?.split(" ").at(-1));
  });
  expect(faults).toEqual(new Set([undefined, "overlap", "role", "other", "types"]));
});
