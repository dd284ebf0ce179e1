import { parse } from "csv-parse/sync";
import { afterAll, describe, expect, test } from "vitest";
import { createApi, executeQuery } from "../../src/server/index.js";
import { answerTo } from "../../src/store/export/answer.js";
import { writeAnswer } from "../../src/store/export/write-answer.js";
import { type Page, type QuestionInput, Store } from "../../src/store/index.js";
import type { Question } from "../../src/store/query/arguments.js";
import { collect, framespan, scratchFolder } from "../support/cli.js";
import { ACQUIRED, BOUGHT, EXAMPLE_PARSER, NEWS } from "../support/news.js";
import { writtenStore } from "../support/written-parses.js";

const scratch = scratchFolder();
const files = await writtenStore(scratch, NEWS);
const store = await Store.open(files.store);
const corpus = await store.corpus("c");
afterAll(() => store.close());

const options = { parser: EXAMPLE_PARSER };
const nodesOf = <Node>(page: Page<Node>): Node[] => page.edges.map(({ node }) => node);

describe("events", () => {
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
    expect(
      nodesOf(await corpus.events({ ...question, after: page.edges[2]!.cursor }, options)),
    ).toMatchObject([
      { cells: [{ names: ["Elm"] }, { names: ["Gorse"] }, { names: [], text: null, amount: null }] },
    ]);
  });

  test("rows are filtered, sorted, counted and summed", async () => {
    expect(await rows({ where: { happened: false } })).toEqual(["Elm / Fir / $30"]);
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
});

describe("filters", () => {
  test.each<[QuestionInput<"predicates">["where"], string]>([
    [{ happened: false }, "impose buy trust"],
    [{ cues: ["agreed", "n't"] }, "impose buy trust"],
    [{ lemmas: ["Imposes"], words: ["rule"] }, "imposes"],
    [{ rolesets: ["buy.01", "sell.01"], frames: ["Commerce_buy"] }, "bought buy"],
    [{ anyRole: ["Cobalt", "voters"] }, "bought trust"],
    [{ roles: [{ roles: ["ARG0"], names: ["alder corp."] }, { roles: ["Money"] }] }, "bought purchased"],
    [{ lemmas: ["zebra"] }, ""],
  ])("%j finds its predicates", async (where, expected) => {
    expect(
      nodesOf(await corpus.predicates({ where }))
        .map(({ target }) => target[0]!.text)
        .join(" "),
    ).toBe(expected);
  });

  test("a word with no frame is no silent zero", async () => {
    await expect(corpus.instanceCount({ where: { lemmas: ["impose"] } })).rejects.toThrow(
      /"impose" occurs in the corpus, but evokes no frame/,
    );
    expect(await corpus.notesOn({ lexicalUnits: ["impose.v", "buy.v", "zebra.n"] })).toEqual([
      expect.stringMatching(/^"impose" occurs/),
    ]);
    expect(await corpus.predicateCount({ where: { lemmas: ["impose"] } })).toMatchObject({
      count: 3,
      documentCount: 3,
    });
  });

  test.each([{ happened: true }, { negated: false, voice: "active" as const }])(
    "pairs of frames under %j are the same from the sentences' lists as from a join",
    async (where) => {
      const frames = ["Statement", "Commerce_buy", "Getting", "Trust", "Commerce_sell"];
      const listed = await corpus.framePairCounts({ where });
      expect(listed.totalCount).toBe(2);
      expect(listed).toEqual(await corpus.framePairCounts({ where: { ...where, frames } }));
      expect((await corpus.framePairCounts({ where: { happened: false } })).totalCount).toBe(0);
    },
  );
});

test("names are counted by filler under their commonest spelling, and listed with their types", async () => {
  const fillers = await corpus.fillerCounts({ roles: ["ARG0"], by: "NAME", first: 2 });
  expect(nodesOf(fillers).map(({ filler, count }) => `${filler} ${count}`)).toEqual([
    "Alder Corp 4",
    "Elm 3",
  ]);
  const aliases = [{ name: "The Group", fillers: ["Birchway", "cobalt"] }];
  expect(
    nodesOf(await corpus.fillerCounts({ roles: ["Goods"], by: "NAME", aliases, first: 1 })),
  ).toMatchObject([{ filler: "The Group", count: 2 }]);
  expect(nodesOf(await corpus.names({ search: "ald" }))).toMatchObject([
    { type: "organization", count: 4, documentCount: 2 },
  ]);
});

test("a profile has what a name does, undergoes and is, with the other party and the sentences", async () => {
  const { does, undergoes, is } = await corpus.profile({
    name: "governments",
    groupBy: [{ field: "day", period: "DECADE" }],
    hideZeros: true,
  });
  expect(nodesOf(does)).toMatchObject([
    {
      ...{ lemma: "impose", count: 2, happenedCount: 2 },
      others: [
        { name: "tax", count: 2 },
        { name: "rule", count: 1 },
      ],
      examples: [
        { sentence: { text: "The government imposes taxes and rules." } },
        { document: { documentId: "d" } },
      ],
      groups: [
        { group: [{ value: "1970s" }], count: 1 },
        { group: [{ value: "1990s" }], count: 1 },
      ],
    },
  ]);
  expect(nodesOf(undergoes)).toMatchObject([
    { lemma: "trust", negatedCount: 1, happenedCount: 0, others: [{ name: "voter" }] },
  ]);
  expect(nodesOf(is).map(({ lemma }) => lemma)).toEqual(["big", "slow"]);
});

test.each([
  ["impose", ["impose", "imposes", "imposed"]],
  ["IMPOSED", ["imposed"]],
  ["tax government", ["government taxes", "government taxes"]],
  ['"government impose tax"', ["government imposes taxes", "government imposed taxes"]],
  ['"tax government"', []],
  ["don’t", ["do n't"]],
  ["(.*", []],
])("a search for %s marks its matches", async (words, expected) => {
  const hits = nodesOf(await corpus.search({ words }));
  expect(hits.map(({ matches }) => matches.map(({ text }) => text).join(" "))).toEqual(expected);
});

test("a document gives back its sentences and entities as they were parsed", async () => {
  const { sentences, entities } = files.documents[0]!;
  expect(nodesOf(await corpus.sentences({ documentId: "a" }))).toEqual(
    sentences.map((each, index) => ({ documentId: "a", index, ...each })),
  );
  expect((await corpus.entitiesById(["a"])).get("a")).toEqual(entities);
});

describe("keyness", () => {
  const question = { of: "LEMMA" as const, field: "party", a: ["R"], b: ["D"] };

  test("has the ratio of rates per word, and says when there are too few documents", async () => {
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

  test("compares names and a profile's verbs, by speaker or by decade", async () => {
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
    await expect(corpus.keyness({ ...question, b: ["d"] })).rejects.toThrow("is in group b");
    await expect(
      corpus.keyness({ ...question, field: "day", a: [1994], b: [1996], unit: "party" }),
    ).rejects.toThrow("in both groups");
  });

  test("finds a real difference among so many documents that they are dealt in bundles", async () => {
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
});

test("GraphQL answers all of them", async () => {
  const api = await createApi({ parser: EXAMPLE_PARSER, store: files.store, framenet: false });
  const source = `{ corpus(name: "c") {
    events(like: ["{buyer: Alder} bought {target: Birchway} for {price: $5}."], where: {happened: true}) {
      totalCount nodes { cells { column names text amount { value unit } } happened cue sentence { text } } }
    rolePairCounts(where: {frames: ["Commerce_buy"], happened: true}, roles: ["Buyer"], otherRoles: ["Goods"], by: NAME) {
      nodes { filler otherFiller count } }
    profile(name: "government") { does { nodes { lemma count } } undergoes { nodes { lemma count } } }
    search(words: "impose") { totalCount }
    keyness(of: FRAME, field: "party", a: ["R"], b: ["D"], first: 20) { nodes { item logRatio interval { low high } q } }
    instanceCount(groupBy: [{field: "day", period: DECADE}]) { groups { perMillionWords interval { low high } } }
    named: events(patterns: [{roleset: "buy.01", columns: [{name: "price", role: "ARG3"}]}], first: 1) {
      sums { unit total } related { name } nodes { roleset { id } frame { name } } }
    senses: search(words: "buys", first: 0) { frames { name count roles { role fillers { name } } } rolesets { name } }
    predicates(where: {cues: ["not"]}) { nodes { cue { text } arguments { role { name } fillers { name } }
      sentence { previous { text } next(count: 5) { index } frames { frame { name } } predicates { lemma } document { documentId } } } }
    document(documentId: "a") { entities { name } sentences(first: 1) { totalCount nodes { frames { happened } } } } } }`;
  const { data, errors } = await executeQuery(api, source).finally(() => api.close());
  expect(errors).toBeUndefined();
  const rated = { perMillionWords: expect.any(Number), interval: { low: expect.any(Number) } };
  expect(data!.corpus).toMatchObject({
    events: {
      totalCount: 2,
      nodes: [{ cue: "say", cells: [{ column: "buyer", names: ["Alder Corp"] }, {}, {}] }, {}],
    },
    rolePairCounts: {
      nodes: ["Birchway", "Cobalt", "Dunmore"].map((otherFiller) => ({ otherFiller, count: 1 })),
    },
    profile: {
      does: { nodes: [{ lemma: "impose", count: 2 }] },
      undergoes: { nodes: [{ lemma: "trust", count: 1 }] },
    },
    search: { totalCount: 3 },
    keyness: { nodes: { length: 5 } },
    instanceCount: { groups: [rated, { perMillionWords: null, interval: null }, rated] },
    named: {
      sums: [{ unit: "USD", total: 75 }],
      nodes: [{ roleset: { id: "buy.01" }, frame: { name: "Commerce_buy" } }],
    },
    senses: {
      frames: [{ name: "Commerce_buy", count: 2, roles: [{ role: "Goods" }, {}, {}] }],
      rolesets: [{ name: "buy.01" }],
    },
    predicates: {
      nodes: [
        {
          cue: { text: "n't" },
          sentence: {
            previous: [],
            next: [{ index: 1 }, { index: 2 }],
            frames: [{ frame: { name: "Trust" } }],
            predicates: { length: 2 },
          },
        },
      ],
    },
    document: {
      entities: { length: 3 },
      sentences: { totalCount: 2, nodes: [{ frames: [{ happened: 0.9 }, {}] }] },
    },
  });
});

test.each<[Question, object, object]>([
  [
    "events",
    { like: [BOUGHT] },
    {
      buyer: "Alder Corp",
      target: "Birchway | Cobalt",
      "price.amount": "45",
      word_start: "21",
      "metadata.party": "R",
    },
  ],
  ["search", { words: "buy" }, { marked: "🎉 Alder Corp said it [bought] Birchway and Cobalt for $45." }],
  ["profile", { name: "government" }, { relation: "does", lemma: "impose", others: "tax 2 | rule 1" }],
  [
    "predicates",
    { where: { happened: false } },
    { roleset: "impose.01", cue: "agree", names: "ARG0: Alder Corp | ARG1: tax" },
  ],
  [
    "keyness",
    { of: "ROLESET", field: "party", a: ["R"], minCount: 3 },
    { item: "impose.01", "a.count": "2" },
  ],
  ["documents", { withText: true }, { document_id: "a", text: files.documents[0]!.text }],
])("%s is exported", async (question, given, expected) => {
  const answer = await answerTo(corpus, question, given, { ...options, offsets: "codepoints" });
  const csv = Buffer.concat(await collect(writeAnswer(answer, "csv")));
  expect(parse(csv, { columns: true, bom: true })[0]).toMatchObject(expected);
});

test("the command takes patterns, conditions on cells and an order", async () => {
  const flags = [
    "--pattern",
    "Commerce_buy:buyer=Buyer,price=Money",
    "--cell",
    "price>=10 USD",
    "--order-by",
    "price:amount",
  ];
  const { stdout, stderr } = await framespan([
    "query",
    "events",
    ...flags,
    "--store",
    files.store,
    "--corpus",
    "c",
  ]);
  expect(stdout).toBe(`buyer       price  happened  cue    word    document_id
Elm         $30        0.20  agree  buy     c
Alder Corp  $45        0.90  say    bought  a
`);
  expect(stderr).toContain('Getting ("acquire") 2');
});
