import { join } from "node:path";
import { expect, test } from "vitest";
import { readTreebank } from "../../src/corpora/treebank.js";
import { scratchFolder } from "../support/cli.js";
import { writeFiles } from "../support/corpora.js";

const scratch = scratchFolder();
const row = (id: string, form: string, head: string) =>
  `${id}\t${form}\t${form.toLowerCase()}\tX\t_\t_\t${head}\tdep\t_\t_\n`;
const treebank = (name: string, train: string) =>
  writeFiles(join(scratch, name), {
    "a-train.conllu": train,
    "a-dev.conllu": row("1", "Dev", "0"),
    "a-test.conllu": row("1", "Test", "0"),
  });

test("reads words, and passes over comments, multiword tokens and empty nodes", async () => {
  const text = `# text = Don't\n${row("1-2", "Don't", "_")}${row("1", "Do", "0")}${row("1.1", "x", "_")}${row("2", "n't", "1")}`;
  expect(await readTreebank(treebank("words", `\uFEFF${text.replaceAll("\n", "\r\n")}`), "train")).toEqual([
    [
      { form: "Do", lemma: "do", tag: "X", head: null, relation: "dep" },
      { form: "n't", lemma: "n't", tag: "X", head: 0, relation: "dep" },
    ],
  ]);
});

test.each([
  [`${row("1", "a", "0")}2 b b X _ _ 1 dep\n`, /Line 2 of .*a-train.conllu is not CoNLL-U/],
  [`${row("1", "a", "0")}${row("2", "b", "3")}`, /Sentence 1 of .* has a head that is not one of its words/],
])("a bad file is refused with its place: %#", async (text, message) => {
  await expect(readTreebank(treebank("bad", text), "train")).rejects.toThrow(message);
});
