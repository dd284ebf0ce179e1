// The fixtures were written by release 2.0, and are never made again. The bundle learnt the sentences of
// test/support/corpora.ts. The store was indexed from the file beside it, and `answers.json` is that release's answer.
import { expect, test } from "vitest";
import { Parser } from "../../src/index.js";
import { deleteDocuments } from "../../src/store/index.js";
import { scratchFolder } from "../support/cli.js";
import { rolesOf } from "../support/documents.js";
import { expectReleasedAnswers, FORMAT_2, format2Store, idsIn } from "../support/store.js";

const scratch = scratchFolder();

test("a format 2 bundle opens with its id, and gives every layer", async () => {
  const parser = await Parser.load({ model: "test/fixtures/format-2/encoder-crf", workers: 1 });
  const document = await parser.parse("omar sold a boat.").finally(() => parser.close());
  expect(document.model).toBe("tiny@62c9139295fc");
  expect(rolesOf(document, "Commerce_sell")).toEqual({ Seller: "omar", Goods: "a boat" });
  expect(document.sentences[0].predicates).toMatchObject([
    { roleset: "sell.01", happened: expect.any(Number), arguments: [{ role: "ARG0" }, { role: "ARG1" }] },
  ]);
  expect(document.entities).toMatchObject([{ name: "omar", type: "person" }]);
});

test("a store of release 2.0 gives that release's answers, and can be compacted and deleted from", async () => {
  const store = format2Store(scratch);
  await expectReleasedAnswers(store, FORMAT_2, 2);
  await deleteDocuments(store, "c", ["a"]);
  expect(await idsIn(store)).toEqual(["b", "c", "d", "note.md"]);
});
