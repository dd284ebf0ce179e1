import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { comparisonsOf, type Heat } from "../../src/bench/comparison.js";
import { describeWorkload } from "../../src/bench/describe-workload.js";
import { checkPython } from "../../src/bench/peers/check-python.js";
import { PlainBeam } from "../../src/bench/peers/plain-beam.js";
import { PlainCrf } from "../../src/bench/peers/plain-crf.js";
import { buildAd3Timer, raceAd3 } from "../../src/bench/peers/race-ad3.js";
import { loadHighs, raceHighs } from "../../src/bench/peers/race-highs.js";
import { generationsOf } from "../../src/bench/peers/race-t5.js";
import { distributionOf } from "../../src/bench/statistics.js";
import { syntheticWorkload } from "../../src/bench/synthetic.js";
import { Decoders } from "../../src/decode/index.js";
import type { Lexicon } from "../../src/lexicon/lexicon.js";
import type { Sentence } from "../../src/parser/document.js";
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
  expect(await buildAd3Timer(program, folder)).toBeUndefined();
  const rough = await raceAd3(workload, decoders, { solver: program }, folder, 0.001);
  expect(rough).toMatchObject(
    times(3, () => ({
      answers: { compared: 3, agreed: 1, oursBetter: 2 },
      method: expect.stringContaining("roughly"),
    })),
  );

  const timer = join(folder, "timer");
  writeFileSync(timer, '#!/bin/sh\necho 12.5 > "$2"\n', { mode: 0o755 });
  const fine = await raceAd3(workload, decoders, { solver: program, timer }, folder, 0.001);
  expect(fine.map(({ comparison, microseconds }) => [comparison, microseconds.peer])).toEqual([
    ["ad3", 12.5],
    ["joint", 12.5],
    ["joint-packed", 12.5],
  ]);
});

test("a problem whose relaxation is fractional counts as branched, and HiGHS solves it as an integer program", async () => {
  // Three targets give one span three entity types. The relaxation takes half of each.
  const targets = times(3, (entityType) => {
    const candidates = [{ role: 0, spans: [{ start: 0, end: 1 }], score: 1 + entityType / 10 }];
    return { frames: [{ score: 0, roles: [{ core: true, entityType }], candidates }] };
  });
  const workload = { ...syntheticWorkload(1, 0, 1), problems: [{ targets }, { targets: targets.slice(2) }] };
  expect(describeWorkload(workload, decoders).problems).toMatchObject({
    solvedBy: { shortcut: 1, ad3: 1 },
    branched: 1,
  });
  const [heat] = await raceHighs(workload, decoders, (await loadHighs())!, 0.001);
  expect(heat).toMatchObject({ answers: { compared: 2, agreed: 2 }, fractional: 1 });
});

test("the T5 is asked for a sentence's targets, and for each one's frame and arguments", () => {
  const found = [
    { role: "Buyer", spans: [{ text: "Mia" }] },
    { role: "Goods", spans: [{ text: "it" }] },
  ];
  const alternatives = [
    { frame: "Fall_for", lexicalUnit: "buy.v" },
    { frame: "Getting", lexicalUnit: null },
  ];
  const instance = { frame: "Commerce_buy", target: [{ start: 14 }], alternatives, arguments: found };
  const sentence = { text: "Mia bought it.", start: 10, frames: [instance] } as Sentence;
  const lexicon = {
    expectFrame: () => ({ roles: [{ name: "Buyer" }, { name: "Goods" }] }),
  } as unknown as Lexicon;
  expect(generationsOf([sentence], lexicon)).toEqual([
    [{ prompt: "TRIGGER: Mia bought it.", answer: "Mia * bought it." }],
    [{ prompt: "FRAME Commerce_buy Fall_for : Mia * bought it.", answer: "Commerce_buy" }],
    [{ prompt: "ARGS Commerce_buy | Buyer Goods : Mia * bought it.", answer: "Buyer = Mia | Goods = it" }],
  ]);
});

test("a Python that can run neither peer, or that is not there, gets a clear error", async () => {
  const python = join(folder, "python");
  writeFileSync(python, '#!/bin/sh\n[ -z "$2" ]\n', { mode: 0o755 });
  await expect(checkPython(python)).rejects.toThrow("has torch, and pytorch-crf or transformers, but");
  await expect(checkPython("no-such-python")).rejects.toThrow("no-such-python, cannot be run");
});

test.each([
  ["no-such-solver", "The program given as --ad3, no-such-solver, cannot be run"],
  [folder, `is a folder. Name the program itself, such as ${join(folder, "ad3_multi")}.`],
  ["false", "stopped with exit code 1."],
  ["true", "did not write a posterior for each variable."],
])("a wrong solver gets a clear error (%#)", async (program, message) => {
  await expect(
    raceAd3(syntheticWorkload(1, 2, 1), decoders, { solver: program }, folder, 0.001),
  ).rejects.toThrow(message);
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
