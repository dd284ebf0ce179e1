import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { comparisonsOf, type Heat } from "../../src/bench/comparison.js";
import { PlainBeam } from "../../src/bench/peers/plain-beam.js";
import { PlainCrf } from "../../src/bench/peers/plain-crf.js";
import { raceAd3 } from "../../src/bench/peers/race-ad3.js";
import { distributionOf } from "../../src/bench/statistics.js";
import { syntheticWorkload } from "../../src/bench/synthetic.js";
import { Decoders } from "../../src/decode/index.js";
import { forSeeds, randomCrf, times } from "../decode/random.js";
import { scratchFolder } from "../support/cli.js";

const decoders = await Decoders.load();
const folder = scratchFolder();

test("the TypeScript CRF gives the marginals of the WASM one, as its buffers are reused", () => {
  const plain = new PlainCrf();
  forSeeds(100, (random) => {
    const { start, end, ...scores } = randomCrf(random.integer(1, 30), random.integer(0, 9), () =>
      random.between(-4, 4),
    );
    const theirs = plain.tokenMarginals(scores);
    const errors = decoders.tokenMarginals(scores).map((value, cell) => Math.abs(value - theirs[cell]!));
    expect(Math.max(...errors)).toBeLessThan(1e-4);
  });
});

test("the TypeScript beam search gives the assignment of the WASM one, also when the beam overflows", () => {
  const plain = new PlainBeam();
  forSeeds(200, (random) => {
    const roleCount = random.integer(0, 12);
    const length = random.integer(1, 80);
    const spans = times(random.integer(0, 25), () => random.range(length));
    const table = {
      roleCount,
      spans,
      scores: times(roleCount * (spans.length + 1), () => random.between(-2, 2)),
    };
    expect(plain.search(table)).toEqual(decoders.beamSearch(table)[0]);
  });
});

test("the reference solver's answers are scored, and a wrong or infeasible one does not agree", async () => {
  const frames = [1, 2].map((score) => ({ score, roles: [], candidates: [] }));
  const workload = { ...syntheticWorkload(1, 0, 1), problems: times(3, () => ({ targets: [{ frames }] })) };
  const program = join(folder, "solver");
  const posteriors = String.raw`0\n1\n\n\n1\n0\n\n\n1\n1\n\n\n`;
  writeFileSync(program, `#!/bin/sh\nprintf '${posteriors}' > "\${2#*=}"\n`, { mode: 0o755 });
  const heats = await raceAd3(workload, decoders, program, folder, 0.001);
  expect(heats.map(({ answers }) => answers)).toEqual(
    times(2, () => ({ compared: 3, agreed: 1, oursBetter: 2 })),
  );
});

test.each([
  ["no-such-solver", "The program given as --ad3, no-such-solver, cannot be run"],
  ["false", "stopped with exit code 1."],
  ["true", "did not write a posterior for each variable."],
])("a solver that is %s gets a clear error", async (program, message) => {
  await expect(raceAd3(syntheticWorkload(1, 2, 1), decoders, program, folder, 0.001)).rejects.toThrow(
    message,
  );
});

test("a comparison's ratio is that of our worst task on the real workload", () => {
  const heat = (workload: Heat["workload"], ours: number, peer: number): Heat => ({
    comparison: "ad3",
    workload,
    task: "",
    microseconds: { ours, peer },
    answers: { compared: 1, agreed: 1 },
  });
  const [ad3, joint] = comparisonsOf([heat("real", 1, 8), heat("real", 2, 6), heat("synthetic-1x", 1, 1)], {
    joint: "Absent.",
  });
  expect(ad3!.ratio).toBe(3);
  expect(joint).toMatchObject({ ratio: null, skipped: "Absent." });
});

test("a comparison is skipped when the peer's time is lost in the noise", () => {
  const [ad3] = comparisonsOf(
    [
      {
        comparison: "ad3",
        workload: "real",
        task: "",
        microseconds: { ours: 1, peer: -2 },
        answers: { compared: 1, agreed: 1 },
      },
    ],
    {},
  );
  expect(ad3).toMatchObject({ ratio: null, skipped: expect.stringContaining("noise") });
});

test("quantiles are interpolated", () => {
  expect(distributionOf([100, 0])).toEqual({ median: 50, p25: 25, p75: 75, p99: 99 });
});
