import { expect, test } from "vitest";
import { Lexicon } from "../../src/lexicon/lexicon.js";
import type { Bundle } from "../../src/models/bundle.js";
import { UNCALIBRATED } from "../../src/models/calibration.js";
import { jsonLinesOutput } from "../../src/output/json-lines.js";
import type { Analysis, SentenceJob } from "../../src/parser/analysis.js";
import type { DocumentStage } from "../../src/parser/document-stage.js";
import { Pipeline } from "../../src/parser/pipeline.js";
import { collect, jsonLines } from "../support/cli.js";

const lexicon = new Lexicon({
  release: "test",
  frames: [{ name: "Motion", semanticTypes: [], roles: [], requires: [], excludes: [] }],
  relations: [],
  units: [],
  wordForms: [],
});

/** Every sentence evokes Motion with its first word, at probability 0.4. */
function analyse({ tokens }: SentenceJob): Analysis {
  return {
    syntax: tokens.map((lemma, token) => ({
      lemma,
      tag: "X",
      head: token === 0 ? null : 0,
      relation: "dep",
    })),
    instances: [
      { frame: 0, unit: undefined, probability: 0.4, tokens: [0], alternatives: [], arguments: [] },
    ],
    predicates: [],
    mentions: [],
  };
}

/** Ends each Document with the targets that it was shown, and throws at the word "Boom". */
const listTargets: DocumentStage = () => {
  const targets: object[] = [];
  return {
    read({ sentence }) {
      if (sentence.text.startsWith("Boom")) throw new Error("boom");
      targets.push(...sentence.frames.flatMap(({ target }) => target));
      return sentence;
    },
    finish: () => ({ targets }),
  };
};

function pipelineWith(runJobs = async (jobs: readonly SentenceJob[]) => jobs.map(analyse)) {
  const bundle = { id: "test@0", manifest: { calibration: UNCALIBRATED } } as Bundle;
  return new Pipeline({ bundle, lexicon, runJobs, capacity: 100, documentStage: listTargets });
}

const WORDS = Array.from({ length: 20 }, (_, number) => `Word${number}`);
const LONG_TEXT = WORDS.map((word) => `${word} goes.`).join(" ");

test("the document stage reads sentences in order, though the last were analysed first", async () => {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const finished: string[] = [];
  const pipeline = pipelineWith(async (jobs) => {
    const first = jobs[0]!.tokens[0]!;
    if (jobs.at(-1)!.tokens[0] === "Word19") setImmediate(release);
    else await released;
    finished.push(first);
    return jobs.map(analyse);
  });
  expect(await pipeline.parse(LONG_TEXT, {})).toMatchObject({ targets: WORDS.map((text) => ({ text })) });
  expect(finished).toEqual(["Word16", "Word0", "Word8"]);
});

test("the document stage sees the instances that minConfidence then leaves out", async () => {
  expect(await pipelineWith().parse("Go now.", { minConfidence: 0.5 })).toMatchObject({
    sentences: [{ frames: [] }],
    targets: [{ text: "Go" }],
  });
});

test("an error in the document stage fails only its record, and each record starts afresh", async () => {
  expect(
    await collect(pipelineWith().parseMany(["Go now.", `Boom now. ${LONG_TEXT}`, "Run now."], {})),
  ).toMatchObject([
    { id: "1", targets: [{ text: "Go" }] },
    { id: "2", error: { code: "INTERNAL", message: "boom" } },
    { id: "3", targets: [{ text: "Run" }] },
  ]);
});

test("JSON Lines writes a Document's ending, with its offsets in the unit asked for", async () => {
  const written = async (text: string, offsets: "utf16" | "codepoints") => {
    const output = jsonLinesOutput(offsets);
    const parts = await collect(pipelineWith().parseInParts([text], {}));
    return parts.flatMap((part) => [...output.write(part)]).join("");
  };
  for (const text of [LONG_TEXT, ""])
    expect(await written(text, "utf16")).toBe(`${JSON.stringify(await pipelineWith().parse(text, {}))}\n`);
  expect(jsonLines(await written("Go 🎉. Run now.", "codepoints"))[0].targets[1]).toEqual({
    start: 6,
    end: 9,
    text: "Run",
  });
});
