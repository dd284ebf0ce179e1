import { join } from "node:path";
import { expect, test } from "vitest";
import { inventoryOf } from "../../src/corpora/propbank/inventory.js";
import { readColumns } from "../../src/corpora/propbank/read-columns.js";
import { readPropBank, readTrainingPropositions } from "../../src/corpora/propbank/splits.js";
import { UnitMatcher } from "../../src/lexicon/unit-matcher.js";
import { scratchFolder } from "../support/cli.js";
import { writeFiles } from "../support/corpora.js";

const scratch = scratchFolder();
let files = 0;
const folderOf = (content: Record<string, string>) => writeFiles(join(scratch, String(files++)), content);
const read = (text: string) => readColumns(join(folderOf({ "a.conll": text }), "a.conll"));

// As CoNLL-2005 has them: padded with spaces, with a column of names, and the sense apart from the lemma.
const COLUMNS = `Mia     NNP  (S(NP*)  (PER*)  -   -     (A0*)   (A0*)
wants   VBZ  (VP*     *       01  want  (V*)    *
to      TO   (S(VP*   *       -   -     (A1*    *
pick    VB   (VP*     *       04  pick  *       (V*)
*       SYM  *        *       -   -     *       (A1*)
up      RP   *)))))   *       -   -     *A1)    (C-V*)

Hello   UH   (INTJ*)  *       -   -
`;

test("reads each predicate's column of brackets", async () => {
  expect(await read(COLUMNS)).toMatchObject([
    {
      words: ["Mia", "wants", "to", "pick", "*", "up"],
      propositions: [
        {
          predicate: 1,
          roleset: "want.01",
          phrases: [
            { label: "A0", start: 0, end: 1 },
            { label: "V", start: 1, end: 2 },
            { label: "A1", start: 2, end: 6 },
          ],
        },
        {
          predicate: 3,
          roleset: "pick.04",
          phrases: [
            { label: "A0", start: 0, end: 1 },
            { label: "V", start: 3, end: 4 },
            { label: "A1", start: 4, end: 5 },
            { label: "C-V", start: 5, end: 6 },
          ],
        },
      ],
    },
    { words: ["Hello"], propositions: [] },
  ]);
});

test.each([
  ["tabs", COLUMNS.replace(/ +/g, "\t")],
  ["Windows line ends and a byte order mark", `\uFEFF${COLUMNS.replaceAll("\n", "\r\n")}`],
  ["spare blank lines and spaces", `\n${COLUMNS.replaceAll("\n", " \n").replace("Hello", "\n\n  Hello")}`],
  ["no last line end", COLUMNS.trimEnd()],
  ["whole rolesets for senses", COLUMNS.replace("01", "want.01").replace("04", "pick.04")],
])("%s change nothing", async (_, text) => {
  expect(await read(text)).toEqual(await read(COLUMNS));
});

test.each([
  ["", "has no sentences"],
  ["Go 01 go (V*)\nnow - -", /Line 2 .* expected 4 columns/],
  ["go (V*)", /Line 1 .* a sense and a lemma/],
  ["Go 01 go (V*) *", /1 predicates but 2 columns/],
  ["Go 01 go (V*)\nnow - - (A1*", /Line 2 .* A1 never closes/],
  ["Go 01 go (V*\nnow - - (A1*)", /Line 2 .* A1 opens inside V/],
  ["Go 01 go *)", /closes that did not open/],
  ["Go 01 go (V*)\nnow - - B-A1", /Line 2 .* found "B-A1"/],
])("%j is refused", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test("a split gives instances, without the predicate's own phrases", async () => {
  const [sentence] = await readPropBank(folderOf({ "dev.conll": COLUMNS }), "dev");
  expect(sentence).toMatchObject({ id: "1", text: "Mia wants to pick * up" });
  expect(sentence!.frames[1]).toEqual({
    frame: "pick.04",
    target: [{ start: 13, end: 17, text: "pick" }],
    arguments: [
      { role: "A0", spans: [{ start: 0, end: 3 }] },
      { role: "A1", spans: [{ start: 18, end: 19 }] },
    ],
  });
});

test("no sentence of dev or of any test file is trained on", async () => {
  const [go, run, sit] = ["Go 01 go (V*)\n", "Run 01 run (V*)\n", "Sit 01 sit (V*)\n"];
  const folder = folderOf({
    "train.conll": [go, run, sit].join("\n"),
    "dev.conll": go.toLowerCase(),
    "test.brown.conll": run,
  });
  expect((await readTrainingPropositions(folder)).map(({ text }) => text)).toEqual(["Sit"]);
});

test("the inventory has every label in every roleset, and knows the forms that it saw", async () => {
  const text = "She - - (ARG0*)\n's be.01 be (V*)\nnow - - (ARGM-TMP*)\n\nPick pick_up.04 pick_up (V*)\n";
  const inventory = inventoryOf(await readPropBank(folderOf({ "train.conll": text }), "train"));
  expect(inventory.frames.map(({ name }) => name)).toEqual(["be.01", "pick_up.04", "unknown.XX"]);
  expect(inventory.frames[1]!.roles).toMatchObject([
    { name: "ARG0", coreType: "Core" },
    { name: "ARGM-TMP", coreType: "Peripheral" },
  ]);
  expect(new UnitMatcher(inventory).matches(["he", "'s", "picking"])).toEqual([
    { tokens: [1], units: [0] },
    { tokens: [2], units: [1] },
  ]);
});
