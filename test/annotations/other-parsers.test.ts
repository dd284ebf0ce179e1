import { join } from "node:path";
import { expect, test } from "vitest";
import { lineUp } from "../../src/annotations/other-parsers/line-up.js";
import { predictionFormatOf } from "../../src/annotations/other-parsers/prediction-format.js";
import { readConll09 } from "../../src/annotations/other-parsers/read-conll09.js";
import { readSemafor } from "../../src/annotations/other-parsers/read-semafor.js";
import { chunksOf } from "../support/chunks.js";
import { framespan, jsonLines, scratchFolder } from "../support/cli.js";
import { RELEASE_FILES, writeFiles } from "../support/corpora.js";

const scratch = scratchFolder();

/** The instances found, in words, by the place of their gold sentence. A text that ends in "~" has no annotation. */
async function linedUp(content: string, texts: string[]) {
  const frames = [{ frame: "Gold", target: [{ start: 0, end: 1 }], arguments: [] }];
  const gold = texts.map((text, id) => ({
    id: String(id),
    text: text.replace("~", ""),
    frames: text.endsWith("~") ? [] : frames,
  }));
  const read = predictionFormatOf(content) === "semafor" ? readSemafor : readConll09;
  return Array.from(lineUp(await read(chunksOf(content), "out"), gold, "out"), ([id, instances]) => {
    const words = (spans: { start: number; end: number }[]) =>
      spans.map(({ start, end }) => texts[Number(id)]!.slice(start, end)).join("+");
    const named = instances.flatMap(({ frame, target, arguments: filled }) => [
      `${frame}=${words(target)}`,
      ...filled.map(({ role, spans }) => `${role}=${words(spans)}`),
    ]);
    return [id, ...named].join("; ");
  });
}

/** open-sesame's block for words such as `mia/S-Buyer` and `bought//Buy`. */
function block(sentence: number, words: string): string {
  const rows = words.split(" ").map((word, place) => {
    const [form, role, frame] = word.split("/");
    return [
      place + 1,
      form,
      "_",
      "UNK",
      "_",
      "NN",
      sentence,
      ..."_____",
      frame ? "UNK.v" : "_",
      frame ?? "_",
      role || "O",
    ];
  });
  return `${rows.map((cells) => cells.join("\t")).join("\n")}\n\n`;
}

function semafor(
  tokens: string,
  ...sets: [rank: number, role: string, start: number, end: number][]
): string {
  const annotationSets = sets.map(([rank, name, start, end]) => ({
    rank,
    score: 70,
    frameElements: [{ name, spans: [{ start, end }] }],
  }));
  const frames =
    sets.length > 0 ? [{ target: { name: "Say", spans: [{ start: 0, end: 1 }] }, annotationSets }] : [];
  return `${JSON.stringify({ frames, tokens: tokens.split(" ") })}\n`;
}

test("SEMAFOR's tokens are found however it wrote quotes and brackets, and its best arguments count", async () => {
  const content =
    semafor("Oh") + semafor("Say `` ca n't '' -LRB- 1\\/2 -RRB-", [1, "Worse", 1, 2], [0, "Message", 1, 8]);
  expect(await linedUp(content, ["Oh", 'Say "can’t" (1/2)'])).toEqual([
    "0",
    '1; Say=Say; Message="can’t" (1/2)',
  ]);
});

test("open-sesame's blocks make one sentence, though its words are lower-cased, unknown or bytes", async () => {
  const content =
    block(1, "UNK/B-Buyer UNK/I-Buyer bought//Buy UNK/S-Goods -/S-Goods UNK .") +
    block(1, "UNK UNK//Name bought UNK - UNK .") +
    block(2, String.raw`b'zo\xc3\xab'/S-Agent b"'s" b'gave'//Give b'-lrb-' b'up'//Give`);
  expect(await linedUp(content, ["No targets .", "Mia Okafor bought e-bikes.", "Zoë 's gave ( up"])).toEqual([
    "1; Buy=bought; Buyer=Mia Okafor; Goods=e+-; Name=Okafor",
    "2; Give=gave+up; Agent=Zoë",
  ]);
});

test("a long sentence may lack one word, where its number points", async () => {
  const texts = ["Oh", "Wan is still a very calm place"];
  const words = "UNK is a very/S-Degree calm//Mood place";
  expect(await linedUp(block(1, words), texts)).toEqual(["1; Mood=calm; Degree=very"]);
  await expect(linedUp(block(0, words), texts)).rejects.toThrow("is not in the gold data");
});

test("a repeated sentence is the one that the numbers point to, or else an annotated one", async () => {
  const texts = ["Go", "Stop", "Go~", "Go", "Go"];
  expect(await linedUp(block(1, "stop//A") + block(4, "go//B"), texts)).toEqual(["1; A=Stop", "4; B=Go"]);
  expect(await linedUp(block(70, "stop//A") + block(9, "go//B"), texts)).toEqual(["1; A=Stop", "3; B=Go"]);
  expect(await linedUp(semafor("Stop") + semafor("Oh"), ["Oh", "Stop"])).toEqual(["1", "0"]);
});

test.each([
  [semafor("Tom left"), 'line 1 of out, "Tom left", is not in the gold data'],
  [semafor("Mia left") + semafor("Mia left"), "line 2 of out"],
  [semafor("Mia left", [0, "A", 1, 3]), "the span from 1 to 3 is no run of its 2 tokens"],
  [block(0, "UNK"), "is not in the gold data"],
  [block(0, "mia left//_"), "Line 2 of out is not open-sesame's CoNLL-2009: expected the target's frame"],
  [block(0, "mia//A left//B"), "expected one frame in each block"],
  [block(0, "mia/Theme left//A"), "expected O, or a role"],
  ["1\tMia\t_\n", "in at least 15 columns"],
])("a file that cannot be scored names the cause: %#", async (content, message) => {
  await expect(linedUp(content, ["Mia left"])).rejects.toThrow(message);
});

test.each([
  ['{"id": 1, "frames": [], "tokens": ["a"]}', "jsonl"],
  ['{"text": "a", "sentences": [{"tokens": [], "frames": []}]}', "jsonl"],
  ['{"frames":[],"tokens":[],"id":"1","error":{}}', "semafor"],
  ["\n1\tMia", "conll09"],
])("%s is %s", (line, format) => {
  expect(predictionFormatOf(line)).toBe(format);
});

test("an exported split is gold and input, and its parse has one score in all three formats", async () => {
  const framenet = writeFiles(join(scratch, "framenet"), RELEASE_FILES);
  const exported = (await framespan(["data", "export", "--framenet", framenet])).stdout;
  const gold = join(writeFiles(scratch, { "gold.jsonl": exported }), "gold.jsonl");
  expect(jsonLines(exported)[0].sentences[0].frames).toMatchObject([
    {
      frame: "Commerce_buy",
      target: [{ text: "bought" }],
      arguments: [{ role: "Buyer", coreType: "Core" }, {}],
    },
  ]);
  const scores = [];
  for (const format of ["jsonl", "semafor", "conll09"]) {
    const { stdout } = await framespan([
      "parse",
      "--input",
      gold,
      "--sentences",
      "given",
      "--workers",
      "1",
      "--format",
      format,
    ]);
    if (format === "jsonl") expect(jsonLines(stdout)[0].metadata).toEqual({ document: "KBEval__MIT" });
    const predictions = join(writeFiles(scratch, { [format]: stdout }), format);
    const from = format === "jsonl" ? ["--gold", gold] : [];
    const report = await framespan([
      "eval",
      "--framenet",
      framenet,
      ...from,
      "--predictions",
      predictions,
      "--json",
    ]);
    scores.push(JSON.parse(report.stdout).exact);
  }
  expect(scores[0].full.f1).toBeGreaterThan(0.5);
  expect(scores).toEqual([scores[0], scores[0], scores[0]]);
});
