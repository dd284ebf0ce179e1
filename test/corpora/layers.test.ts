import { join } from "node:path";
import { expect, test } from "vitest";
import { readFactuality } from "../../src/corpora/factuality.js";
import { withRelease } from "../../src/corpora/framenet/release.js";
import { HeldOut } from "../../src/corpora/held-out.js";
import { readGum } from "../../src/corpora/mentions/gum.js";
import { readLitBank } from "../../src/corpora/mentions/litbank.js";
import { readRolesets } from "../../src/corpora/propbank/read-rolesets.js";
import { readTrainingCorpora } from "../../src/training/encoder-crf/corpora.js";
import { scratchFolder } from "../support/cli.js";
import {
  LAYER_FILES,
  RELEASE_FILES,
  rolesetXml,
  sentenceXml,
  TREEBANK_FILES,
  unitXml,
  writeFiles,
} from "../support/corpora.js";

const scratch = scratchFolder();
const folderOf = (name: string, files: Record<string, string>) => writeFiles(join(scratch, name), files);
const conllu = (...words: string[]) =>
  words
    .map((word, place) => {
      const [form, entity] = word.split(" ");
      return `${place + 1}\t${form}\t_\tX\t_\t_\t0\tdep\t_\t${entity ? `Entity=${entity}|SpaceAfter=No` : "_"}\n`;
    })
    .join("");

test.each([
  ["The mill closed after the flood", true],
  ["“THE MILL closed, after the flood!”", true],
  ["It rained. The mill closed after the flood. Nobody came.", true],
  ["mill closed after the flood", true],
  ["The mill closed after the fire", false],
  ["Thank you", true],
  ["Thank you for the flowers that you sent", false],
  ["the flood", false],
])("a held-out sentence bars what equals, contains or lies in it: %s", (text, isBarred) => {
  expect(new HeldOut(["The mill closed after the flood.", "Thank you."]).has(text)).toBe(isBarred);
});

test("no corpus keeps a held-out sentence of another, and a sentence's layers are joined", async () => {
  const exemplar = (id: number, goods: string) => sentenceXml(id, `[Buyer ida] {bought} [Goods ${goods}] .`);
  const release = folderOf("framenet", {
    ...RELEASE_FILES,
    "lu/lu10.xml": unitXml(
      exemplar(950, "hay"),
      exemplar(951, "oats"),
      exemplar(952, "hay"),
      exemplar(953, "salt"),
      exemplar(954, "tea"),
    ),
  });
  const gum = folderOf("leaky-gum", {
    "train/a.conllu": `${conllu("mia", "bought", "a", "bike")}\n${conllu("ida", "bought", "oats")}\n${conllu("kept (1-object)")}`,
    "dev/b.conllu": conllu("ida (1-person)", "bought", "salt"),
    "test/c.conllu": conllu("tom (1-person)", "sold", "a", "lamp"),
  });
  const corpora = await withRelease(release, (opened) =>
    readTrainingCorpora(opened, {
      treebank: folderOf("treebank", TREEBANK_FILES),
      propbank: folderOf("propbank", LAYER_FILES.propbank!),
      factuality: folderOf("factuality", LAYER_FILES.factuality!),
      gum,
    }),
  );
  expect(corpora.exemplars.map(({ id }) => id)).toEqual(["954"]);
  expect(corpora.devExemplars.map(({ id }) => id)).toEqual(["951"]);
  expect(corpora.gum.flat().map(({ words }) => words)).toEqual([["kept"]]);
  const texts = [
    ...corpora.fullText.map(({ text }) => text),
    ...corpora.treebank.map(({ words }) => words.join(" ")),
  ];
  expect(texts).toContain("tom bought a lamp .");
  expect(texts).not.toContain("tom sold a lamp .");
  expect(corpora.treebank[0]).toMatchObject({
    words: ["mia", "bought", "a", "horse", "."],
    tree: { length: 5 },
    propositions: [{ predicate: 1, roleset: "buy.01" }],
    happened: [[1, 0]],
  });
});

test("GUM's brackets nest, and may open and close on one word", async () => {
  const text = conllu("Her (1-person-new(2-person-giv:act-1)", "aunt 1)", "left", "Leeds (3-place-new)");
  expect((await readGum(folderOf("gum", { "dev/a.conllu": text }), "dev"))[0]![0]!.mentions).toEqual([
    { start: 0, end: 1, type: "person", entity: "2" },
    { start: 0, end: 2, type: "person", entity: "1" },
    { start: 3, end: 4, type: "place", entity: "3" },
  ]);
  const odd = folderOf("odd-gum", { "dev/a.conllu": conllu("It (1-ghost-new)") });
  await expect(readGum(odd, "dev")).rejects.toThrow(
    /Sentence 1 of .*a.conllu has the unknown type of entity "ghost"/,
  );
});

test("LitBank's mentions get GUM's types and their entities", async () => {
  const mentions =
    "MENTION\tT1\t0\t0\t0\t0\tAda\tPER\tPROP\r\nMENTION\tT2\t1\t2\t1\t3\tthe mill\tFAC\tNOM\r\n";
  const files = { "a.txt": "Ada ran .\r\nShe saw the mill\r\n", "a.ann": `${mentions}COREF\tT1\tAda-0\r\n` };
  expect(await readLitBank(folderOf("litbank", files), "train")).toEqual([
    [
      { words: ["Ada", "ran", "."], mentions: [{ start: 0, end: 1, type: "person", entity: "Ada-0" }] },
      { words: ["She", "saw", "the", "mill"], mentions: [{ start: 2, end: 4, type: "place", entity: "T2" }] },
    ],
  ]);
  await expect(readLitBank(folderOf("short", { ...files, "a.txt": "Ada ran ." }), "train")).rejects.toThrow(
    /Line 2 of .*a.ann is not a mention/,
  );
});

test("a roleset's examples are found in their sentences, and one with a trace teaches only its sense", async () => {
  const examples = `
    <example><text>The mill bought the mill's hay today.</text>
      <arg n="0">The mill</arg><rel>[ bought]</rel><arg n="1">the mill's hay</arg><arg n="m" f="tmp">today.</arg></example>
    <example><text>[The hay]-1 was bought *trace*-1 .</text><rel>bought</rel><arg n="1">*trace*-1</arg></example>
    <example><text>They left.</text><rel>bought</rel></example>`;
  const xml = rolesetXml("buy", ["buyer", "thing bought"], examples, "Commerce_buy Getting");
  const [entry] = await readRolesets(folderOf("rolesets", { "frames/buy.xml": xml }));
  expect(entry!.roleset).toEqual({
    id: "buy.01",
    name: "to buy",
    aliases: ["buy.v"],
    roles: { ARG0: "buyer", ARG1: "thing bought" },
    frames: ["Commerce_buy", "Getting"],
  });
  const phrases = [
    { label: "V", start: 2, end: 3 },
    { label: "ARG0", start: 0, end: 2 },
    { label: "ARG1", start: 3, end: 7 },
    { label: "ARGM-TMP", start: 7, end: 8 },
  ];
  expect(entry!.examples).toMatchObject([
    { proposition: { predicate: 2, phrases }, hasAllArguments: true },
    { words: ["The", "hay", "was", "bought", "."], proposition: { predicate: 3 }, hasAllArguments: false },
  ]);
  await expect(readRolesets(folderOf("cut", { "buy.xml": xml.slice(0, 90) }))).rejects.toThrow(
    /buy.xml is not a PropBank frame file/,
  );
});

test("a factuality row with fewer confidences than answers is refused with its place", async () => {
  const folder = folderOf("bad-factuality", { "dev.tsv": "a-1\t2\tran\t1,0\t4,3\na-1\t3\tfell\t1,0\t4\n" });
  await expect(readFactuality(folder, "dev")).rejects.toThrow(
    /Line 2 of .*dev.tsv is not a factuality judgement/,
  );
});

test("a file with no labels is refused, since its layer would be shipped untrained", async () => {
  const folder = folderOf("empty", {
    "dev.tsv": "",
    "dev/a.conllu": conllu("It"),
    "a.ann": "",
    "a.txt": "It",
  });
  await expect(readFactuality(folder, "dev")).rejects.toThrow("has no judgements");
  await expect(readGum(folder, "dev")).rejects.toThrow("has no mentions");
  await expect(readLitBank(folder, "train")).rejects.toThrow("has no mentions");
});
