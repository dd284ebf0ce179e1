import { expect, onTestFinished, test } from "vitest";
import { type QuestionInput, Store } from "../../src/store/index.js";
import { scratchFolder } from "../support/cli.js";
import { ACQUIRED, BOUGHT, EXAMPLE_PARSER, openNews } from "../support/news.js";
import { nodesOf } from "../support/store.js";
import { writtenStore } from "../support/written-parses.js";

const scratch = scratchFolder();
const { corpus } = await openNews(scratch);

const options = { parser: EXAMPLE_PARSER };

const rows = async (question: QuestionInput<"events">) =>
  nodesOf(await corpus.events({ like: [BOUGHT], ...question }, options)).map(({ cells }) =>
    cells.map(({ names }) => names.join("+")).join(" / "),
  );

test("a row is a word of the roleset or the frame, and a cell falls back on the frame's role", async () => {
  const page = await corpus.events({ like: [BOUGHT] }, options);
  expect(page).toMatchObject({ totalCount: 3, columns: ["buyer", "target", "price"] });
  expect(page.readings).toMatchObject([
    { word: "bought", roleset: "buy.01", frame: "Commerce_buy", note: null },
  ]);
  expect(nodesOf(page)).toMatchObject([
    {
      cells: [
        { names: ["Alder Corp"], text: "it" },
        { names: ["Birchway", "Cobalt"], text: "Birchway and Cobalt" },
        { text: "$45", amount: { value: 45, unit: "USD" } },
      ],
      ...{ happened: 0.9, cue: "say", document: { documentId: "a" } },
    },
    {
      roleset: "purchase.01",
      cells: [{ role: "Buyer" }, { names: ["Dunmore"] }, { amount: { unit: "EUR" } }],
    },
    {
      happened: 0.2,
      cue: "agree",
      cells: [{ role: "ARG0" }, { role: "Goods", names: ["Fir"] }, { role: "ARG3" }],
    },
  ]);
});

test("several examples fill one table, with no event twice, and a frame that has no price is not used", async () => {
  const question = {
    like: [BOUGHT, ACQUIRED, BOUGHT, "{buyer: Alder} acquired Birchway for $5."],
    first: 3,
  };
  const page = await corpus.events(question, options);
  expect(page.readings[1]).toMatchObject({
    roleset: "acquire.01",
    frame: null,
    note: expect.stringContaining('"price"'),
  });
  expect([page.totalCount, page.hasNextPage]).toEqual([4, true]);
  expect(nodesOf(await corpus.events({ ...question, after: page.edges[2]!.cursor }, options))).toMatchObject([
    { cells: [{ names: ["Elm"] }, { names: ["Gorse"] }, { names: [], text: null, amount: null }] },
  ]);
});

test("rows are filtered, sorted, counted and summed", async () => {
  expect(await rows({ where: { happened: false } })).toEqual(["Elm / Fir / $30"]);
  // Only the frame has Fir, although the row is that of a roleset.
  expect(await rows({ where: { anyRole: ["Fir"] } })).toEqual(["Elm / Fir / $30"]);
  expect(
    await rows({
      cells: [
        { column: "buyer", names: ["alder"] },
        { column: "price", min: 10, unit: "usd" },
      ],
    }),
  ).toEqual(["Alder Corp / Birchway+Cobalt / $45"]);
  const sorted = await rows({ like: [BOUGHT, ACQUIRED], orderBy: { column: "price", by: "AMOUNT" } });
  expect(sorted.map((row) => row.split(" / ")[2])).toEqual(["€7", "$30", "$45", ""]);
  expect(nodesOf(await corpus.eventCounts({ like: [BOUGHT], column: "buyer" }, options))).toMatchObject([
    { name: expect.stringMatching(/^alder/i), count: 2, documentCount: 2 },
    { name: "Elm", count: 1 },
  ]);
  expect(await corpus.eventSums({ like: [BOUGHT] }, options)).toEqual([
    { column: "price", unit: "USD", total: 75, count: 2 },
    { column: "price", unit: "EUR", total: 7, count: 1 },
  ]);
});

test("a cell of several sums has their total, in its row, its filter and its order", async () => {
  const deal = (id: string, price: string) => ({
    id,
    sentences: [
      [
        `Elm bought Fir for ${price}.`,
        { word: "bought", roleset: "buy.01", roles: { ARG0: "Elm", ARG1: "Fir", ARG3: `for ${price}` } },
      ],
    ],
  });
  const store = await Store.open(
    (await writtenStore(scratch, [deal("a", "$5 and $3"), deal("b", "$7")])).store,
  );
  onTestFinished(() => store.close());
  const own = await store.corpus("c");
  const prices = async (question: QuestionInput<"events">) =>
    nodesOf(await own.events({ like: [BOUGHT], ...question }, options)).map(
      ({ cells }) => cells[2].amount.value,
    );
  expect(await prices({ orderBy: { column: "price", by: "AMOUNT" } })).toEqual([7, 8]);
  expect(await prices({ cells: [{ column: "price", min: 8 }] })).toEqual([8]);
  expect(await prices({ cells: [{ column: "price", max: 7 }] })).toEqual([7]);
  expect(await own.eventSums({ like: [BOUGHT] }, options)).toMatchObject([{ total: 15, count: 2 }]);
});

test("frames and roles can be named, and related ones are suggested", async () => {
  const patterns = [{ frame: "Getting", columns: [{ name: "who", role: "Recipient" }] }];
  expect(await rows({ like: [], patterns })).toEqual(["Elm", "Mia"]);
  expect(
    (await corpus.relatedEvents({ like: [BOUGHT] }, options)).map(({ name, count }) => `${name} ${count}`),
  ).toEqual(["Getting 2", "Commerce_sell 1", "acquire.01 1", "get.01 1", "sell.01 1"]);
});

test.each([
  [{ like: ["Alder bought Birchway."] }, /marks no phrase/],
  [{ like: ["{buyer: Alder bought {target: Birchway}."] }, /braces do not pair up/],
  [{ like: ["{Alder} bought it."] }, /\{Alder\} is not a column's name and a phrase/],
  [{ like: ["{a: Alder} bought {a: Birchway}."] }, /marks "a" twice/],
  [{ like: ["{deal: Alder bought Birchway} for $5."] }, /no word outside its marks/],
  [{ like: ["{buyer: Alder} bought Birchway for $5{end: .}"] }, /"." is no argument of "bought"/],
  [{ like: [] }, /expected an example/],
  [{ cells: [{ column: "seller" }] }, /no column "seller". It has "buyer"/],
])("%j is refused with its cause", async (question, message) => {
  await expect(rows(question)).rejects.toThrow(message);
});

test("a word that only the frame matches gets its own doer, where the frame has none", async () => {
  const purchase = { word: "purchase", frame: "Commerce_buy", roleset: "purchase.01" };
  const roles = { ARG0: "Elm", "ARG1/Goods": "of Fir" };
  const written = await writtenStore(scratch, [
    { id: "a", sentences: [["Elm made the purchase of Fir.", { ...purchase, roles }]] },
  ]);
  const other = await Store.open(written.store);
  onTestFinished(() => other.close());
  const question = { like: [BOUGHT], cells: [{ column: "buyer", names: ["Elm"] }] };
  expect(nodesOf(await (await other.corpus("c")).events(question, options))).toMatchObject([
    { cells: [{ names: ["Elm"] }, { names: ["Fir"] }, { names: [] }] },
  ]);
});
