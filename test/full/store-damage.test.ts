// As SQLite is tested: each file of a small store is lost, cut short, corrupted and rolled back in turn.
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/host/parser.js";
import { scratchFolder } from "../support/cli.js";
import { ACCIDENTS, smallStore, survive } from "../support/damage.js";
import { filesIn } from "../support/store.js";

const parser = await Parser.load({ model: "test/fixtures/format-1/encoder-crf", workers: 1 });
afterAll(() => parser.close());
const small = await smallStore(parser, scratchFolder());
const earlier = filesIn(small.earlier);

// A file that the earlier store had too is the same when it is rolled back.
const cases = Object.keys(filesIn(small.store)).flatMap((path) =>
  Object.keys(ACCIDENTS)
    .filter((accident) => accident !== "rolled back" || !(path in earlier))
    .map((accident) => ({ path, accident, name: path.replace(/-\w{16}|\w{16}/, "") })),
);

test.each(cases)("$name is $accident", async ({ path, accident }) => {
  const ids = path in earlier ? ["a", "b"] : ["c.txt"];
  expect(await survive(small, path, accident)).toEqual(path.includes("documents") ? ids : []);
});
