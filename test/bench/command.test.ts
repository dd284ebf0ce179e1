import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { formatBench } from "../../src/bench/format-bench.js";
import type { BenchReport } from "../../src/bench/run-bench.js";
import { Decoders, parseFactorGraphs } from "../../src/decode/index.js";
import { chooseDecoder, decoderIdOf } from "../../src/host/decoder-module.js";
import { openBundle } from "../../src/host/open-bundle.js";
import { framespan, jsonLines, scratchFolder } from "../support/cli.js";

const folder = scratchFolder();
const QUICK = ["bench", "--quick", "--max-sentences", "2", "--json"];

const NO_ARGUMENTS = join(folder, "no-arguments.mjs");
writeFileSync(
  NO_ARGUMENTS,
  `console.log("Loaded.");
process.on("exit", () => process.stdout.write("Done."));
export default ({ targets }) => ({ targets: targets.map(() => ({ frame: 0, candidates: [] })) });`,
);

/** Acts as a Python that has transformers and not pytorch-crf, and whose T5 takes ten seconds. */
const PYTHON = join(folder, "python");
writeFileSync(
  PYTHON,
  `#!/bin/sh
case "$2" in *torchcrf*) exit 1;; esac
[ "$1" = -c ] || echo '{"shapes": {"small": {"microseconds": 1e7, "asLong": [true]}}}' > "$3"
`,
  { mode: 0o755 },
);

test("the report has every decoder, a user's module and all the comparisons", {
  timeout: 180_000,
}, async () => {
  const { stdout, stderr, code } = await framespan([
    ...QUICK,
    "--workers",
    "1",
    "--python",
    PYTHON,
    "--decoder",
    NO_ARGUMENTS,
  ]);
  expect(code).toBe(0);
  const report: BenchReport = JSON.parse(stdout);
  expect(stderr).toContain("Loaded.");
  expect(report).toMatchObject({ seed: 1, input: { sentences: 2 } });
  expect(formatBench(report)).toMatch(/ONNX Runtime \d+\.\d+/);
  expect(report.workloads.map(({ name, trees }) => [name, trees.count])).toEqual([
    ["real", 2],
    ["real-hard", 0],
    ["synthetic-1x", 10],
    ["synthetic-10x", 1],
  ]);
  for (const { decoders, problems } of report.workloads) {
    const shares = Object.fromEntries(decoders.map(({ name, quality }) => [name, quality?.optimalShare]));
    expect(shares).toMatchObject({ joint: 1, "joint-packed": 1, ad3: 1, "solve-graph": 1, module: 0 });
    expect(problems.solvedBy.shortcut + problems.solvedBy.ad3).toBe(problems.count);
  }
  const [real, hard] = report.workloads.map(({ problems }) => problems);
  expect(hard!.variables).toBeGreaterThan(5 * real!.variables);
  expect(report.comparisons.map(({ name, ratio }) => [name, ratio !== null])).toEqual([
    ["ad3", false],
    ["joint", false],
    ["joint-packed", false],
    ["joint-highs", true],
    ["crf-torch", false],
    ["crf-typescript", true],
    ["beam-typescript", true],
    ["pipeline-encoder", true],
    ["pipeline-t5", true],
    ["joint-module", true],
  ]);
  const { answers } = report.comparisons.pop()!.heats[0]!;
  expect(answers.oursBetter).toBeGreaterThan(0);
  expect(report.comparisons.at(-1)!.heats).toMatchObject([{ task: "t5-small", microseconds: { peer: 1e7 } }]);
  for (const { answers } of report.comparisons.flatMap(({ heats }) => heats))
    expect(answers.agreed).toBe(answers.compared);
  expect(formatBench(report)).toContain("crf-torch: skipped. Name a Python");
});

test("an export's problems and graphs have the stated optima, under the stated checksum", async () => {
  const { stdout } = await framespan([...QUICK, "--export", join(folder, "export")]);
  const read = (path: string) => readFileSync(join(folder, "export", path), "utf8");
  const hash = (path: string) => createHash("sha256").update(read(path)).digest("hex");
  expect(JSON.parse(stdout).checksum).toBe(hash("SHA256SUMS"));
  expect(JSON.parse(read("about.json")).onnxruntime).toMatch(/^\d+\.\d+/);
  const listed = read("SHA256SUMS").trim().split("\n");
  expect(listed).toHaveLength(17);
  for (const [sum, path] of listed.map((line) => line.split("  "))) expect(hash(path!)).toBe(sum);

  const decoders = await Decoders.load();
  for (const workload of ["real", "real-hard", "synthetic-1x"]) {
    const graphs = parseFactorGraphs(read(`${workload}/joint.fg`));
    for (const [index, problem] of jsonLines(read(`${workload}/joint.jsonl`)).entries()) {
      expect(decoders.decode(problem, { decoder: "ad3" }).objective).toBeCloseTo(problem.objective, 6);
      expect(decoders.solveGraph(graphs[index]!).objective).toBeCloseTo(problem.objective, 6);
    }
    if (workload === "real-hard") continue;
    for (const table of jsonLines(read(`${workload}/crf.jsonl`)))
      expect(decoders.logPartition(table)).toBe(table.logPartition);
  }
});

test("parse runs a user's module in its workers", async () => {
  const { stdout } = await framespan([
    "parse",
    "Mia bought a bike.",
    "-f",
    "jsonl",
    "--decoder",
    NO_ARGUMENTS,
  ]);
  const buying = JSON.parse(stdout).sentences[0].frames.find(
    ({ frame }: { frame: string }) => frame === "Commerce_buy",
  );
  expect(buying.arguments).toEqual([]);
});

test("a file with no sentence is refused", async () => {
  const file = join(folder, "blank.txt");
  writeFileSync(file, "\n");
  expect(await framespan(["bench", "--input", file])).toEqual({
    stdout: "",
    stderr: `error: ${file} has no sentence to time.\n`,
    code: 1,
  });
});

test("a folder is refused as the input, and --text-field names the text's key", async () => {
  expect((await framespan(["bench", "--input", folder])).stderr).toContain("to name one file of text");
  const file = join(folder, "bodies.jsonl");
  writeFileSync(file, '{"body": "Mia bought a bike."}\n');
  const flags = ["--input", file, "--text-field", "body", "--export", join(folder, "bodies")];
  expect(JSON.parse((await framespan([...QUICK, ...flags])).stdout).input.tokens).toBe(5);
});

test("a bundle whose system has no CRF is timed on what it does decode", async () => {
  const { stdout } = await framespan([...QUICK, "--model", "test/fixtures/format-1/semafor"]);
  const { workloads, comparisons }: BenchReport = JSON.parse(stdout);
  expect(workloads[0]!.decoders.map(({ name }) => name).join(" ")).toBe(
    "joint ad3 beam viterbi joint-packed solve-graph tree",
  );
  expect(comparisons.find(({ name }) => name === "crf-typescript")!.skipped).toContain("no real tables");
});

test("a module has one id however its path is spelt, and another once it is edited", async () => {
  const path = join(folder, "edited.mjs");
  const idOf = (spelling: string) => decoderIdOf(chooseDecoder(manifest, spelling));
  const { manifest } = await openBundle();
  writeFileSync(path, "export default 1");
  const first = idOf(path);
  expect(first).toMatch(/^edited\.mjs@[0-9a-f]{12}$/);
  expect(idOf(relative(".", path))).toBe(first);
  writeFileSync(path, "export default 2");
  expect(idOf(path)).not.toBe(first);
});
