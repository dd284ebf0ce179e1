import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { markedSentencesOf } from "../../src/corpora/framenet/markup.js";
import { readDocument, readUnitFile } from "../../src/corpora/framenet/read-sentences.js";
import type { Release } from "../../src/corpora/framenet/release.js";
import type { XmlElement } from "../../src/corpora/framenet/xml.js";
import { readColumns } from "../../src/corpora/propbank/read-columns.js";
import type { Offsets } from "../../src/text/span.js";
import { collect, scratchFolder } from "../support/cli.js";
import { BUY, documentXml, sentenceXml, unitXml } from "../support/corpora.js";
import { damaged, outcome, SETTINGS } from "../support/fuzz.js";

const scratch = scratchFolder();
const SENTENCE = sentenceXml(1, "[Buyer Mia] {bought} [Goods it]", BUY);

const releaseOf = (content: string): Release => ({
  version: "1.7",
  list: () => [],
  open: async () => Readable.from([Buffer.from(content)], { objectMode: false }),
});

const outside = (spans: Offsets[], length: number) =>
  spans.filter(({ start, end }) => !(start >= 0 && start < end && end <= length));

test.each([
  ["full text", readDocument, documentXml(SENTENCE)],
  ["exemplars", readUnitFile, unitXml(SENTENCE)],
])("FrameNet's %s gives whole offsets, or a clear error", async (_, read, sample) => {
  const property = fc.asyncProperty(damaged(sample), async (content) => {
    const sentences = await outcome(() => collect(read(releaseOf(content), "a.xml")));
    if (typeof sentences === "string") return;
    const spans = sentences
      .flatMap(({ frames }) => frames)
      .flatMap((each) => [...each.target, ...each.arguments.flatMap(({ spans }) => spans)]);
    expect(spans.filter(({ start, end }) => !Number.isInteger(start + end) || start < 0)).toEqual([]);
  });
  await fc.assert(property, SETTINGS);
});

test.each([
  [
    unitXml(SENTENCE.replace('start="0"', 'start="O"')),
    'A FrameNet <label> has "O" for its "start", which is not a whole number.',
  ],
  [SENTENCE, "A FrameNet <sentence> stands outside the element that should hold it."],
])("a damaged file of exemplars is refused: %#", async (content, message) => {
  expect(await outcome(() => collect(readUnitFile(releaseOf(content), "a.xml")))).toBe(message);
});

test("a definition's markup gives spans within its examples, however ill formed", () => {
  const sample = '<ex><fex name="A"> Mia </fex> <t>left</t> <fex name="B">[DNI]</fex>&amp; <t>went </t></ex>';
  const property = fc.property(damaged(sample), (text) => {
    const element = { children: [{ name: "definition", text }] } as XmlElement;
    for (const { text, target, roles } of markedSentencesOf(element))
      expect(outside([...target, ...roles], text.length)).toEqual([]);
  });
  fc.assert(property, SETTINGS);
});

test("PropBank's columns give phrases within their sentence, or a clear error", () => {
  const sample = "Mia NNP - - (A0*)\nbought VBD 01 buy (V*)\na DT - - (A1*\nbike NN - - *)\n\nNo UH - -\n";
  const property = fc.asyncProperty(damaged(sample), async (content) => {
    const path = join(scratch, "dev.conll");
    writeFileSync(path, content);
    const sentences = await outcome(() => readColumns(path));
    for (const { words, propositions } of typeof sentences === "string" ? [] : sentences)
      for (const { phrases } of propositions) expect(outside(phrases, words.length)).toEqual([]);
  });
  return fc.assert(property, SETTINGS);
});
