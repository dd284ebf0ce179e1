import { expect, test } from "vitest";
import { Store } from "../../src/store/index.js";
import { scratchFolder } from "../support/cli.js";
import { openNews } from "../support/news.js";
import { nodesOf } from "../support/store.js";
import { writtenStore } from "../support/written-parses.js";

const scratch = scratchFolder();
const { corpus } = await openNews(scratch);

const question = { of: "LEMMA" as const, field: "party", a: ["R"], b: ["D"] };

test("keyness has the ratio of rates per word, and says when there are too few documents", async () => {
  const keyness = await corpus.keyness(question);
  expect(keyness).toMatchObject({ tooFewDocuments: true, permutations: 6, a: { documentCount: 2 } });
  const elm = nodesOf(keyness).find(({ item }) => item === "elm")!;
  expect(elm).toMatchObject({
    a: { count: 0 },
    b: { count: 3, documentCount: 2, largestDocumentShare: 2 / 3 },
  });
  expect(elm.logRatio).toBeCloseTo(Math.log2(0.5 / keyness.a.wordCount / (3 / keyness.b.wordCount)), 9);
  expect(Math.min(...nodesOf(keyness).map(({ q }) => q))).toBeGreaterThanOrEqual(1 / 3 - 1e-9);
});

test("keyness compares names and a profile's verbs, by speaker or by decade", async () => {
  const names = await corpus.keyness({ ...question, of: "NAME", unit: "speaker", minCount: 3 });
  expect(names).toMatchObject({ totalCount: 2, a: { documentCount: 2, unitCount: 1 } });
  expect(nodesOf(names).find(({ item }) => item === "Elm")).toMatchObject({
    interval: null,
    q: expect.any(Number),
  });
  const verbs = await corpus.keyness({
    of: "UNDERGOES",
    name: "government",
    field: "day",
    period: "DECADE",
    a: ["1990s"],
  });
  expect(nodesOf(verbs)).toMatchObject([{ item: "trust", a: { count: 1 } }]);
  await expect(
    corpus.keyness({ of: "LEMMA", field: "day", period: "DECADE", a: ["1990s", "2000"] }),
  ).rejects.toThrow('"2000" is no decade');
  await expect(corpus.keyness({ ...question, b: ["R"] })).rejects.toThrow("is in group a");
  await expect(corpus.keyness({ of: "LEMMA", field: "speaker", a: ["Ash", "beech"] })).rejects.toThrow(
    'no document has "beech" as its "speaker"',
  );
  await expect(
    corpus.keyness({ ...question, field: "day", a: [1994], b: [1996], unit: "party" }),
  ).rejects.toThrow("in both groups");
});

test("keyness finds a real difference among so many documents that they are dealt in bundles", async () => {
  const records = Array.from({ length: 450 }, (_, id) => {
    const words = `${id < 150 && id % 2 === 0 ? "plum" : "pear"} ${id % 5 === 0 ? "fig" : "nut"}`;
    return { id: String(id), party: id < 150 ? "R" : "D", sentences: [[words]] as [[string]] };
  });
  const large = await Store.open((await writtenStore(scratch, records)).store);
  const keyness = await (await large.corpus("c")).keyness(question).finally(() => large.close());
  expect(
    nodesOf(keyness)
      .map(({ item, q, a, b }) => [item, q < 0.05, a.count, b.count])
      .sort(),
  ).toEqual([
    ["fig", false, 30, 60],
    ["nut", false, 120, 240],
    ["pear", true, 75, 300],
    ["plum", true, 75, 0],
  ]);
});
