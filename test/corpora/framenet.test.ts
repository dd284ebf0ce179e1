import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { ZipFile } from "yazl";
import { readInventory } from "../../src/corpora/framenet/read-inventory.js";
import { type Release, withRelease } from "../../src/corpora/framenet/release.js";
import { readSplit, readTrainingSentences } from "../../src/corpora/framenet/splits.js";
import { collect, scratchFolder } from "../support/cli.js";
import { BUY, documentXml, RELEASE_FILES, sentenceXml, unitXml, writeFiles } from "../support/corpora.js";

const scratch = scratchFolder();
const release = (name: string, changes = {}) =>
  writeFiles(join(scratch, name), { ...RELEASE_FILES, ...changes });

test("reads frames, roles, units, relations and plain definitions", async () => {
  const { inventory, definitions } = await withRelease(release("plain"), readInventory);
  expect(inventory.frames.map(({ name }) => name)).toEqual(["Commerce_buy", "Commerce_sell", "Getting"]);
  expect(inventory.frames[0]!.roles.map(({ name, coreType }) => `${name} ${coreType}`)).toEqual([
    "Buyer Core",
    "Goods Core",
    "Time Peripheral",
  ]);
  expect(inventory.units[1]).toMatchObject({
    name: "pick up.v",
    frame: "Commerce_buy",
    lexemes: [{ lemma: "pick" }, { lemma: "up", gapBefore: true }],
  });
  expect(inventory.relations).toEqual([
    {
      type: "Inheritance",
      parent: "Getting",
      child: "Commerce_buy",
      roles: [
        ["Recipient", "Buyer"],
        ["Theme", "Goods"],
      ],
    },
  ]);
  expect(definitions[0]!.roles[0]).toBe("The Buyer.");
});

test("ends are excluded, pieces are joined, and secondary or unexpressed roles are left out", async () => {
  const others =
    '<layer rank="2" name="FE"><label name="Time" start="0" end="2"/></layer><layer rank="1" name="FE"><label name="Goods" itype="INI"/></layer>';
  const path = release("labels", {
    "fulltext/KBEval__atm.xml": documentXml(
      sentenceXml(1, "[Buyer Mia] [Buyer who] {bought}", BUY, others),
      sentenceXml(2, "Nothing ."),
    ),
  });
  expect(await withRelease(path, (opened) => readSplit(opened, "test"))).toEqual([
    {
      id: "1",
      document: "KBEval__atm",
      text: "Mia who bought",
      frames: [
        {
          frame: "Commerce_buy",
          lexicalUnit: "buy.v",
          target: [{ start: 8, end: 14 }],
          arguments: [
            {
              role: "Buyer",
              spans: [
                { start: 0, end: 3 },
                { start: 4, end: 7 },
              ],
            },
          ],
        },
      ],
    },
    { id: "2", document: "KBEval__atm", text: "Nothing .", frames: [] },
  ]);
});

test("a held-out sentence reaches training neither by its id nor by its wording", async () => {
  const path = release("leaks", {
    "fulltext/KBEval__atm.xml": documentXml(
      sentenceXml(501, "Ann {bought} it .", BUY),
      sentenceXml(502, "Bo bought two ."),
    ),
    "fulltext/Deals.xml": documentXml(
      sentenceXml(503, "ANN {bought} it", BUY),
      sentenceXml(504, "Cy {bought} it .", BUY),
      sentenceXml(505, "No frames ."),
    ),
    "lu/lu10.xml": unitXml(
      sentenceXml(501, "Reworded , she {bought} it ."),
      sentenceXml(601, "Bo {bought} two!"),
      sentenceXml(602, "Cy {bought} it ."),
      sentenceXml(603, "Di {bought} it ."),
    ),
  });
  const ids = await withRelease(path, async (opened) => {
    const { fullText, exemplars } = await readTrainingSentences(opened);
    return [...fullText, ...(await collect(exemplars()))].map(({ id }) => id);
  });
  expect(ids).toEqual(["504", "603"]);
});

test("a zip, with the folder inside it, reads as the folder does", async () => {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(RELEASE_FILES))
    zip.addBuffer(Buffer.from(content), `fndata-1.7/${path}`);
  zip.addBuffer(Buffer.from("junk"), "__MACOSX/fndata-1.7/._frRelation.xml");
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(join(scratch, "release.zip")));
  const readAll = async (opened: Release) => [await readInventory(opened), await readSplit(opened, "dev")];
  expect(await withRelease(join(scratch, "release.zip"), readAll)).toEqual(
    await withRelease(release("plain"), readAll),
  );
});

test.each([
  [() => join(scratch, "absent"), /Expected a FrameNet folder or zip at .*absent/],
  [() => join(release("plain"), "README.txt"), /Expected a FrameNet folder or zip/],
  [() => join(release("plain"), "frame"), /holds no frRelation.xml/],
  [() => release("old", { "README.txt": "Release 1.3" }), /names 1.3/],
  [
    () => release("cut", { "frame/Getting.xml": '<frame name="Getting"><FE' }),
    /frame\/Getting.xml cannot be read/,
  ],
])("a bad release is refused with its cause: %#", async (path, message) => {
  await expect(withRelease(path(), readInventory)).rejects.toMatchObject({
    code: "FRAMENET_UNREADABLE",
    message: expect.stringMatching(message),
  });
});
