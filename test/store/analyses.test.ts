import { parse } from "csv-parse/sync";
import { describe, expect, onTestFinished, test } from "vitest";
import { createApi, executeQuery } from "../../src/server/index.js";
import { answerTo } from "../../src/store/export/answer.js";
import { writeAnswer } from "../../src/store/export/write-answer.js";
import { type QuestionInput, Store } from "../../src/store/index.js";
import type { Question } from "../../src/store/query/arguments.js";
import { collect, framespan, scratchFolder } from "../support/cli.js";
import { BOUGHT, EXAMPLE_PARSER, openNews } from "../support/news.js";
import { nodesOf } from "../support/store.js";
import { writtenStore } from "../support/written-parses.js";

const scratch = scratchFolder();
const { corpus, files } = await openNews(scratch);

const options = { parser: EXAMPLE_PARSER };

describe("filters", () => {
  test.each<[QuestionInput<"predicates">["where"], string]>([
    [{ happened: false }, "impose buy trust"],
    [{ cues: ["agreed", "n't"] }, "impose buy trust"],
    [{ lemmas: ["Imposes"], words: ["rule"] }, "imposes"],
    [{ rolesets: ["buy.01", "sell.01"], frames: ["Commerce_buy"] }, "bought buy"],
    [{ anyRole: ["Cobalt", "voters"] }, "bought trust"],
    [{ roles: [{ roles: ["ARG0"], names: ["alder corp."] }, { roles: ["Money"] }] }, "bought purchased"],
    [{ anyRole: ["The voters", "Dr. Cobalt"] }, "bought trust"],
    [{ roles: [{ roles: ["ARG1"], names: ["the government"] }] }, "is trust"],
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
    expect(await corpus.notesOn({ rolesets: ["impose.02", "buy.01", "zebra.01"] })).toEqual([
      expect.stringMatching(/^"impose" occurs in the corpus, but never as that roleset/),
    ]);
    await expect(async () => corpus.predicates({ where: { rolesets: ["buy.v"] } })).rejects.toThrow(
      "such as buy.01",
    );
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
  expect(nodesOf(await corpus.names({ search: "lder" }))).toEqual([]);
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

test("a doubtful complement is not what a name is said to be", async () => {
  const count = async (minArgumentConfidence) =>
    (await corpus.profile({ name: "government", where: { minArgumentConfidence } })).is.totalCount;
  expect([await count(0.2), await count(0.5)]).toEqual([2, 0]);
});

test("a name is found with its article, and has only one alias", async () => {
  const found = async (words) => (await corpus.search({ words, by: "NAME" })).totalCount;
  expect([await found("Alder"), await found("the Alder Corp")]).toEqual([3, 3]);
  const aliases = ["Fruit", "Trees"].map((name) => ({ name, fillers: ["Birchway"] }));
  await expect(corpus.fillerCounts({ roles: ["Goods"], by: "NAME", aliases })).rejects.toThrow(
    "has two aliases",
  );
});

test("the profile of a part of a name gives the whole name, and that of an absent name is empty", async () => {
  const records = [
    {
      id: "a",
      metadata: { party: "R" },
      sentences: [
        ["Alder Paints left.", { word: "left", roleset: "leave.01", roles: { ARG0: "Alder Paints" } }],
      ],
    },
  ];
  const other = await Store.open((await writtenStore(scratch, records)).store);
  onTestFinished(() => other.close());
  const profileOf = async (name: string) => (await other.corpus("c")).profile({ name });
  await expect(profileOf("alder")).rejects.toThrow('Ask for one of "Alder Paints"');
  await expect(profileOf("President Paints")).rejects.toThrow('Ask for one of "Alder Paints"');
  const where = { roles: [{ roles: ["ARG0"], names: ["Alder"] }] };
  await expect((await other.corpus("c")).predicates({ where })).rejects.toThrow(
    'Ask for one of "Alder Paints"',
  );
  const verbs = (await other.corpus("c")).keyness({ of: "DOES", name: "alder", field: "party", a: ["R"] });
  await expect(verbs).rejects.toThrow('Ask for one of "Alder Paints"');
  expect((await profileOf("Ald")).does.totalCount).toBe(0);
  expect((await profileOf("the Alder Paints Company")).does.totalCount).toBe(1);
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
    { roleset: "impose.01", cue: "agree", names: "ARG0: Alder Corp | ARG1: tax", "ARG1.names": "tax" },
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
