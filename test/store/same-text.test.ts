import { afterAll, expect, test } from "vitest";
import { readFolder } from "../../src/cli/read-folder.js";
import { Parser } from "../../src/host/parser.js";
import { reparseCorpus } from "../../src/store/reparse/reparse.js";
import { collect, scratchFolder } from "../support/cli.js";
import { indexerOf, project, renamed, tablesOf, writeFiles } from "../support/store.js";

const scratch = scratchFolder();
const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());
const index = indexerOf(parser);

/** One `# newdoc` with no id, from its sentences by their ids. */
function conllu(sentences: Record<string, string>): string {
  const row = (word: string, place: number) => `${place + 1}\t${word}${"\t_".repeat(8)}\n`;
  const blocks = Object.entries(sentences).map(
    ([id, text]) => `# sent_id = ${id}\n${text.split(" ").map(row).join("")}\n`,
  );
  return `# newdoc\n${blocks.join("")}`;
}

/** Who sells, in each stored sentence. */
async function sellersIn(store: string) {
  const { predicate_fillers } = await tablesOf(store);
  const sellers = predicate_fillers.filter(({ roleset, role }) => roleset === "sell.01" && role === "ARG0");
  return Object.fromEntries(sellers.map(({ document_id, name }) => [document_id, name]));
}

const SALE = "She sells maps .";
// By id, the second sentence comes before the first.
const helen = (sale = SALE) => conllu({ s9: "Helen Varga runs a shop .", s10: sale });

test("a sentence's names come from its own text, whatever was indexed before and however it is parsed again", async () => {
  const { input, store } = project(scratch, { "a.conllu": helen() });
  await index(input, store, { shardSeconds: 0.001 });
  writeFiles(input, {
    "b.conllu": conllu({ t1: "Mia Lund runs a shop .", t2: SALE }),
    "c.conllu": conllu({ u1: SALE }),
  });
  expect(await index(input, store)).toMatchObject({ added: 3, unchanged: 2, sentences: 3 });
  const sellers = { s10: "Helen Varga", t2: "Mia Lund", u1: "she" };
  expect(await sellersIn(store)).toEqual(sellers);

  writeFiles(input, { "a.conllu": helen("She sells pens .") });
  expect(await index(input, store)).toMatchObject({ replaced: 1, unchanged: 4, sentences: 2 });
  expect(await sellersIn(store)).toEqual(sellers);

  await reparseCorpus(renamed(parser, "default@000000000000"), { store, corpus: "c" });
  expect(await sellersIn(store)).toEqual(sellers);
});

test("parse reads two files of a folder apart, though their texts have the same number", async () => {
  const { input } = project(scratch, { "a.conllu": helen(), "b.conllu": conllu({ u1: SALE }) });
  const documents = await collect(parser.parseMany(readFolder(input, {}, false), { sentences: "given" }));
  const sellerOf = (document) => document.sentences[0].predicates[0].arguments[0].fillers[0].name;
  expect(documents.map(sellerOf)).toEqual(["Helen Varga", "Helen Varga", "she"]);
});
