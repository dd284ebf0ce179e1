import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { beforeAll, expect, test, vi } from "vitest";
import { openBundle } from "../../src/host/open-bundle.js";
import { pinnedPython } from "../../src/training/python.js";
import { framespan, scratchFolder, start } from "../support/cli.js";
import { LAYER_FILES, RELEASE_FILES, TREEBANK_FILES, VOCABULARY, writeFiles } from "../support/corpora.js";
import { rolesOf } from "../support/documents.js";

const scratch = scratchFolder();
const at = (name: string) => join(scratch, name);
const DATA = [
  "--framenet",
  writeFiles(at("framenet"), RELEASE_FILES),
  "--treebank",
  writeFiles(at("treebank"), TREEBANK_FILES),
];
const encoder = writeFiles(at("encoder"), { "vocab.txt": VOCABULARY.join("\n") });
const env = { CUDA_VISIBLE_DEVICES: "", OMP_NUM_THREADS: "1" };

const flags = (out: string, ...others: string[]) => [
  "train",
  ...DATA,
  "--out",
  at(out),
  "--name",
  "tiny",
  ...others,
];
const LAYERS = Object.entries(LAYER_FILES).flatMap(([flag, files]) => [
  `--${flag}`,
  writeFiles(at(flag), files),
]);
const RECIPE = [
  ...LAYERS,
  "--encoder",
  encoder,
  "--epochs",
  "50",
  "--treebank-epochs",
  "50",
  "--exemplar-epochs",
  "0.7",
];

async function parse(model: string) {
  const { stdout } = await framespan(["parse", "omar sold a boat.", "--model", model, "--format", "jsonl"]);
  return JSON.parse(stdout);
}

/** The scores of the optional layers on the tiny dev sets, through the command. */
async function layerScores(model: string) {
  const run = async (...options: string[]) =>
    JSON.parse((await framespan(["eval", ...options, "--model", model, "--json"])).stdout);
  return [
    (await run("--propbank", at("propbank"))).verbs.arguments.f1,
    (await run("--treebank", at("treebank"), "--factuality", at("factuality"))).accuracy,
    (await run("--gum", at("gum"))).typedMentions.f1,
  ];
}

async function train(out: string, ...others: string[]) {
  const { code, stderr } = await framespan(flags(out, ...others), { env });
  expect(code, stderr).toBe(0);
  return { ...(await openBundle(at(out))), stderr };
}

let first: Awaited<ReturnType<typeof train>>;

beforeAll(async () => {
  execFileSync(await pinnedPython(console.warn), ["training/tests/tiny_encoder.py", encoder]);
  first = await train("first", ...RECIPE);
});

test("a random encoder learns a tiny language, with progress shown, and its bundle parses", async () => {
  expect(first.stderr).toMatch(/Step \d+\/\d+: loss .* min left/);
  // The tiny language has no event nouns and no pronouns. Its mentions are the last thing to be learnt.
  const { nounArgumentF1, pronounF1, conllF1, mentionF1, typedMentionF1, ...others } =
    first.manifest.scores.dev!;
  expect(Math.min(...Object.values(others))).toBeGreaterThan(90);
  expect(others).toMatchObject({ verbArgumentF1: 100, happenedAccuracy: 100 });
  expect(Math.min(conllF1!, mentionF1!, typedMentionF1!)).toBeGreaterThan(75);
  const document = await parse(first.folder);
  expect(rolesOf(document, "Commerce_sell")).toEqual({ Seller: "omar", Goods: "a boat" });
  expect(document.sentences[0].predicates).toMatchObject([
    {
      roleset: "sell.01",
      lemma: "sell",
      arguments: [{ role: "ARG0" }, { role: "ARG1", spans: [{ text: "a boat" }] }],
    },
  ]);
});

test("a run from a stage's bundle that is killed resumes, and ends with the bundle of an unbroken one", async () => {
  const stage = await openBundle(at("first.work/stage-1"));
  expect(stage.manifest.recipe).toMatchObject({ stages: 2, finishedStages: 1 });
  const rest = RECIPE.filter((flag) => flag !== "--encoder" && flag !== encoder);
  rest.push("--from", stage.folder, "--first-stage", "2");
  const killed = start(flags("killed", ...rest, "--checkpoint-seconds", "0"), env);
  await vi.waitUntil(() => existsSync(at("killed.work/checkpoint.pt")), { timeout: 120_000, interval: 20 });
  killed.kill("SIGKILL");
  // The trainer shares standard error, so it ends only when the trainer has.
  const [stderr] = await Promise.all([text(killed.stderr), once(killed, "exit")]);
  expect(stderr).not.toContain("Stage 1");
  expect(existsSync(at("killed"))).toBe(false);

  expect((await framespan(flags("killed", ...rest, "--seed", "2"), { env })).stderr).toContain(
    "holds a run with other options",
  );
  const resumed = await train("killed", ...rest);
  const [, step, steps] = /Resuming after step (\d+)\..*?Step \d+\/(\d+)/s.exec(resumed.stderr)!;
  expect(Number(step)).toBeLessThan(Number(steps));
  expect(resumed.id).toBe(first.id);
});

test("another seed gives other weights, and a run with no corpus for a layer leaves it out", async () => {
  const brief = ["--encoder", encoder, "--epochs", "1", "--treebank-epochs", "1", "--exemplar-epochs", "0"];
  const [one, other] = await Promise.all([train("one", ...brief), train("other", ...brief, "--seed", "2")]);
  expect(other.id).not.toBe(one.id);
  expect((await parse(one.folder)).sentences[0].predicates).toEqual([]);
});

test("a bundle trains further, and keeps what it knew", async () => {
  const { id, manifest } = await train(
    "further",
    "--from",
    first.folder,
    "--epochs",
    "1",
    "--treebank-epochs",
    "0",
    "--exemplar-epochs",
    "0",
  );
  expect(id).not.toBe(first.id);
  // Its syntax heads saw no trees in this run, so what they know came from the bundle.
  expect(Math.min(...Object.values(manifest.scores.dev!))).toBeGreaterThan(80);
  expect((await parse(at("further"))).sentences[0].predicates).toMatchObject([{ roleset: "sell.01" }]);
  expect(manifest.recipe.startedFrom).toMatchObject({ model: first.id });
});

test("corrected Documents teach a bundle a team's own convention, and dev stays out", async () => {
  // This team leaves the article out of the goods.
  const documents = ["mia", "tom", "sara", "omar"].flatMap((person) =>
    ["bike", "horse", "lamp", "boat"].map((goods) => {
      const text = `${person} sold a ${goods} .`;
      const spans = (word: string) => [{ start: text.indexOf(word), end: text.indexOf(word) + word.length }];
      const roles = [
        { role: "Seller", spans: spans(person) },
        { role: "Goods", spans: spans(goods) },
      ];
      return JSON.stringify({
        id: text,
        text,
        frames: [{ frame: "Commerce_sell", target: spans("sold"), arguments: roles }],
      });
    }),
  );
  const tune = (lines: string[], out: string) => {
    writeFileSync(at("own.jsonl"), lines.join("\n"));
    const options = ["--gold", at("own.jsonl"), "--from", first.folder, "--epochs", "40", "--out", at(out)];
    return framespan(["train", ...options], { env });
  };
  const { code, stderr } = await tune(documents, "tuned");
  expect(code, stderr).toBe(0);
  expect(stderr).toContain("Training on 14 of the 16 annotated sentences, and measuring on 2.");
  expect((await openBundle(at("tuned"))).manifest.scores).toMatchObject({
    "own dev, before": { argumentF1GivenFrames: 50 },
    "own dev": { argumentF1GivenFrames: 100 },
  });
  expect(await layerScores(at("tuned"))).toEqual([1, 1, expect.toSatisfy((f1) => f1 > 0.85)]);
  const mistyped = documents.map((line) => line.replace("Goods", "Good"));
  expect((await tune(mistyped, "mistyped")).stderr).toContain('the role "Commerce_sell.Good"');
});
