import { once } from "node:events";
import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { Parser } from "../src/index.js";
import { collect, framespan, jsonLines, MAIN, scratchFolder, start } from "./support/cli.js";
import { RELEASE_FILES, writeFiles } from "./support/corpora.js";
import { rolesOf } from "./support/documents.js";

const RECORDS = [
  { id: "a", text: "Mia bought a bike. Tom sold his. ".repeat(9), year: 2020 },
  { text: "Hi", targets: [{ spans: [{ start: 0, end: 9 }] }] },
  { text: "🎉 Zoë left." },
];
const scratch = writeFiles(scratchFolder(), {
  "records.jsonl": RECORDS.map((record) => `${JSON.stringify(record)}\n`).join(""),
});
const framenet = writeFiles(join(scratch, "framenet"), RELEASE_FILES);

test("prints a sentence's frames for a person, and no control character of the text", async () => {
  const { stdout, stderr, code } = await framespan(["parse", "Mia bought a bike.\n\n\u001b[2J"]);
  expect(stdout).toMatch(
    /^Mia bought a bike\.\n {2}Commerce_buy +[\d.]+ {2}bought\n {4}Buyer +[\d.]+ {2}Mia\n {4}Goods +[\d.]+ {2}a bike\n/,
  );
  expect(stdout).not.toContain("\u001b");
  expect([stderr, code]).toEqual(["", 0]);
});

test("writes what the library gives, goes on past a bad record, and then fails", async () => {
  const { stdout, stderr, code } = await framespan([
    "parse",
    "--input",
    join(scratch, "records.jsonl"),
    "--format",
    "jsonl",
  ]);
  const parser = await Parser.load({ workers: 1 });
  expect(jsonLines(stdout)).toEqual(await collect(parser.parseMany(RECORDS)).finally(() => parser.close()));
  expect(stderr).toMatch(/^error: Record 2: .*outside the text/);
  expect(code).toBe(1);
});

test("reads standard input, a sentence a line, with offsets in code points", async () => {
  const { stdout } = await framespan(
    ["parse", "--format", "jsonl", "--sentences", "given", "--offsets", "codepoints"],
    { input: "Go. Now\n🎉 Zoë left\n" },
  );
  expect(jsonLines(stdout)).toMatchObject([
    { sentences: [{ text: "Go. Now" }] },
    { sentences: [{ end: 10, tokens: [{ end: 1 }, { start: 2, end: 5 }, { start: 6 }] }] },
  ]);
});

/** Parses a short text on the CPU, checks the result, and gives what was written to standard error. */
async function parseSales(flags: string[], env = {}): Promise<string> {
  const text = "Yes. Mia bought a bike. The old council sold it to Tom.";
  const { stdout, stderr } = await framespan(
    ["parse", text, "-f", "jsonl", "--device", "cpu", "--workers", "1", ...flags],
    { env },
  );
  expect(rolesOf(JSON.parse(stdout), "Commerce_buy")).toEqual({ Buyer: "Mia", Goods: "a bike" });
  expect(rolesOf(JSON.parse(stdout), "Commerce_sell")).toEqual({
    Seller: "The old council",
    Goods: "it",
    Buyer: "to Tom",
  });
  return stderr;
}

test.each(["ad3", "beam", "viterbi"])("parses with the %s decoder", async (name) => {
  expect(await parseSales(["--decoder", name])).toBe("");
});

test.each([
  ["onnxruntime-node", "int8", "", ""],
  ["onnxruntime-node", "float", "", "float"],
  ["onnxruntime-node-baseline", "int8", "baseline", ""],
  ["onnxruntime-node-baseline", "float", "baseline", "float"],
])("parses on %s with the %s graphs", async (runtime, precision, FRAMESPAN_ONNXRUNTIME, FRAMESPAN_GRAPHS) => {
  const NODE_OPTIONS = "--require ./test/support/report-graphs.cjs";
  const loaded = await parseSales([], { FRAMESPAN_ONNXRUNTIME, FRAMESPAN_GRAPHS, NODE_OPTIONS });
  const kinds = loaded
    .trim()
    .split("\n")
    .map((line) => line.replace(/ [^.]*\./, " *."));
  expect([...new Set(kinds)]).toEqual([`${runtime} *.${precision}.onnx`]);
});

test("without a GPU, auto says once why it uses the CPU, and cuda says what to install", async () => {
  const env = { CUDA_VISIBLE_DEVICES: "" };
  expect(await framespan(["parse", "Hi. Go.", "--device", "auto"], { env })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^Running on the CPU, because [^\n]*\n$/),
  });
  expect(await framespan(["parse", "Hi", "--device", "cuda"], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: CUDA cannot be used. To use a GPU, install/),
  });
});

test("ends quietly when its reader goes", async () => {
  const child = start(["parse", "--sentences", "given"]);
  child.stdin.on("error", () => {}).end("Mia bought a bike.\n".repeat(5000));
  await once(child.stdout, "data");
  child.stdout.destroy();
  // The workers share standard error, so it ends only when they have.
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});

test.each([
  [["parse", "Hi", "--colour"], "unknown option '--colour'"],
  [["parse", "Hi", "--workers", "0"], "Expected a whole number from 1 up"],
  [
    ["index", "--corpus", "c", "--store", "s", "--metadata", "a.csv", "--metadata", "b.csv"],
    "one table in a run",
  ],
  [["parse", "Hi", "--input", "a.txt"], "not both"],
  [["parse", "test/fixtures/article/article.pdf"], "give it with --input"],
  [["parse", "--input", "absent.txt"], "absent.txt cannot be read"],
  [["parse", "--encoding", "klingon"], '"klingon" is not a known encoding'],
  [["parse", "Hi", "--model", "absent"], "Expected a bundle"],
  [["eval"], "Give the gold data"],
  [["eval", "--framenet", "absent"], "Expected a FrameNet folder or zip"],
  [["eval", "--framenet", framenet, "--predictions", join(scratch, "records.jsonl")], 'expected "frames"'],
  [["train", "--framenet", framenet, "--treebank", "absent", "--out", scratch], "is not empty"],
  [["train", "--framenet", framenet, "--treebank", "absent", "--out", join(scratch, "out")], "absent"],
])("%j names the cause, with no stack trace", async (args, message) => {
  const { stdout, stderr, code } = await framespan(args);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect([stdout, code]).toEqual(["", 1]);
});

test("eval scores a model, and gives the same scores to its saved predictions", async () => {
  const file = join(scratch, "predictions.jsonl");
  const run = async (...flags: string[]) =>
    JSON.parse((await framespan(["eval", "--framenet", framenet, "--json", ...flags])).stdout);
  const { model, given, ...direct } = await run("--given", "frames", "--save-predictions", file);
  expect(direct.frameAccuracy.all).toEqual({ targets: 16, accuracy: 1 });
  expect(direct.exact.arguments.f1).toBeGreaterThan(0.8);
  expect(await run("--predictions", file)).toEqual({ ...direct, file });
});

test("a build leaves the command executable, since npx keeps its link from an earlier one", () => {
  expect(() => accessSync(MAIN, constants.X_OK)).not.toThrow();
});
