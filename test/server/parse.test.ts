import { expect, test } from "vitest";
import { Parser } from "../../src/index.js";
import { serve } from "../support/server.js";

const { ask, data, post, metric } = await serve();

const PARSE = "query ($text: String!) { parse(text: $text) { model } }";

test("parse gives what the library gives", async () => {
  const text = "Mia can't buy a bike for $5. 🎉 She gave her plan up.";
  const span = "start end text";
  const word = `confidence target { ${span} } negated modal voice happened cue { ${span} lemma }`;
  const phrase = `confidence spans { ${span} } head { ${span} lemma } fillers { ${span} name entity amount { value unit } }`;
  const { data } = await ask(
    `query ($text: String!) { parse(text: $text, minConfidence: 0.3) { text model
      entities { name type mentions { ${span} confidence } }
      sentences { ${span} english tokens { ${span} lemma tag head relation }
        frames { frame { name } lexicalUnit { name } ${word}
          alternatives(first: 2) { frame { name } lexicalUnit { name } confidence }
          arguments { role { name coreType } ${phrase} } }
        predicates { roleset { name: id } lemma ${word} arguments { role { name } ${phrase} } } } }
      alone: parse(text: $text, entities: false) { sentences { frames { arguments { fillers { name } } } } } }`,
    { text },
  );
  const flattened = JSON.parse(JSON.stringify(data.parse), (key, value) => {
    if (key === "amount") return value ?? undefined;
    if (["frame", "lexicalUnit", "roleset"].includes(key)) return value?.name ?? null;
    return value?.role ? { ...value, role: value.role.name, coreType: value.role.coreType } : value;
  });
  const parser = await Parser.load({ workers: 1 });
  const { id, metadata, ...document } = await parser
    .parse(text, { minConfidence: 0.3, alternatives: 2 })
    .finally(() => parser.close());
  expect(flattened).toEqual(document);
  expect([data.parse, data.alone].map((each) => JSON.stringify(each).includes('"name":"Mia"'))).toEqual([
    true,
    false,
  ]);
});

test("parse takes tokens, targets and frames, and an argument leads to its frame's parents", async () => {
  const { data } =
    await ask(`{ parse(text: "Mia bought it", sentences: GIVEN, tokens: [{start: 0, end: 3}, {start: 4, end: 10}],
    targets: [{spans: [{start: 4, end: 10}], frame: "Commerce_buy"}]) { sentences { text frames { arguments { role { id frame { parents { name } } } } } } } }`);
  expect(data.parse.sentences).toEqual([
    {
      text: "Mia bought",
      frames: [
        {
          arguments: [{ role: { id: "Role:Commerce_buy.Buyer", frame: { parents: [{ name: "Getting" }] } } }],
        },
      ],
    },
  ]);
});

test("a batch keeps its order, and a bad text fails alone", async () => {
  const inputs = [
    { text: "Mia bought a bike." },
    { text: "Hi", targets: [{ spans: [{ start: 0, end: 9 }] }] },
    { text: "Hi", targets: [{ spans: [{ start: 0, end: 2 }], frame: "commerce buy" }] },
    { text: "a ".repeat(300), targets: [{ spans: [{ start: 0, end: 599 }] }] },
    { text: "Hi", targets: Array(501).fill({ spans: [{ start: 0, end: 2 }] }) },
    { text: "" },
  ];
  const { parseMany } = await data(
    "query ($inputs: [ParseInput!]!) { parseMany(inputs: $inputs) { document { text } error { code message } } }",
    { inputs },
  );
  expect(parseMany).toMatchObject([
    { document: { text: "Mia bought a bike." }, error: null },
    { document: null, error: { code: "INVALID_INPUT" } },
    { error: { code: "UNKNOWN_FRAME", message: expect.stringContaining('Did you mean "Commerce_buy"') } },
    { error: { code: "INPUT_TOO_LARGE", message: expect.stringContaining("500 characters") } },
    { error: { code: "INPUT_TOO_LARGE", message: expect.stringContaining("500 given targets") } },
    { document: { text: "" }, error: null },
  ]);
});

test.each([
  ['frames: ["Commerce_buy"]', ["Commerce_buy"]],
  ['frames: ["Getting"]', []],
  ['frames: ["Getting"], includeDescendants: true', ["Commerce_buy"]],
  ["frames: []", []],
])("the filter %s keeps %j", async (filter, frames) => {
  const { parse } = await data(
    `{ parse(text: "Mia bought a bike.", ${filter}) { sentences { frames { frame { name } } } } }`,
  );
  expect(parse.sentences).toEqual([{ frames: frames.map((name) => ({ frame: { name } })) }]);
});

test("next-best frames are found when only a fragment asks for them", async () => {
  const { parse } = await data(`{ parse(text: "Tom got home.") { sentences { ...Rivals } } }
    fragment Rivals on Sentence { frames { ... { next: alternatives(first: 1) { confidence } } } }`);
  expect(parse.sentences[0].frames[0].next).toHaveLength(1);
});

test("more next-best frames than the schema allows are refused", async () => {
  await expect(
    data('{ parse(text: "Mia left.") { sentences { frames { alternatives(first: 10) { confidence } } } } }'),
  ).rejects.toThrow("from 0 to 9");
});

const aliased = (count: number, field: string) =>
  Array.from({ length: count }, (_, index) => `a${index}: ${field}`).join(" ");

test.each([
  ["INVALID_INPUT", "outside the text", '{ parse(text: "Hi", tokens: [{start: 0, end: 9}]) { text } }', {}],
  ["INVALID_OPTION", "minConfidence", '{ parse(text: "Hi", minConfidence: 50) { text } }', {}],
  ["UNKNOWN_FRAME", '"No"', '{ parse(text: "Hi", frames: ["No"]) { text } }', {}],
  ["INPUT_TOO_LARGE", "250,000 characters", PARSE, { text: "a".repeat(250_001) }],
  [
    "INPUT_TOO_LARGE",
    "250,000 characters",
    `query ($text: String!) { ${aliased(3, "parse(text: $text) { model }")} }`,
    { text: " ".repeat(100_000) },
  ],
  [
    "INPUT_TOO_LARGE",
    "2,000 tokens",
    "query ($text: String!) { parse(text: $text, sentences: GIVEN) { model } }",
    { text: "a ".repeat(2001) },
  ],
  [
    "INPUT_TOO_LARGE",
    "1,000 texts",
    "query ($inputs: [ParseInput!]!) { parseMany(inputs: $inputs) { error { code } } }",
    { inputs: Array(1001).fill({ text: "Hi" }) },
  ],
  [
    "INPUT_TOO_LARGE",
    "25,000 spans",
    'query ($targets: [TargetInput!]) { parse(text: "Hi", targets: $targets) { model } }',
    { targets: Array(25_001).fill({ spans: [{ start: 0, end: 2 }] }) },
  ],
  ["INPUT_TOO_LARGE", "4 MB", PARSE, { text: " ".repeat(5e6) }],
  ["INPUT_TOO_LARGE", "300,000 characters", `${" ".repeat(300_000)}{ __typename }`, {}],
  ["INPUT_TOO_LARGE", "10,000 lines", `${"\n".repeat(10_000)}{ __typename }`, {}],
])(
  "%s for %s comes before any sentence is parsed, with no stack trace",
  async (code, words, query, variables) => {
    const before = await metric("framespan_sentences_total");
    const { errors } = await ask(query, variables);
    expect(errors.map(({ extensions }) => extensions)).toEqual([{ code }]);
    expect(errors[0].message).toContain(words);
    expect(await metric("framespan_sentences_total")).toBe(before);
  },
);

test("a body that is not JSON gets an error in GraphQL's form", async () => {
  const response = await post("{");
  expect([response.status, (await response.json()).errors[0].extensions]).toEqual([
    400,
    { code: "BAD_REQUEST" },
  ]);
});

test("a text's length pays for a response that the lexicon alone could not ask for", async () => {
  const { parse } = await data(`query ($text: String!) { parse(text: $text) { ${aliased(20, "text")} } }`, {
    text: " ".repeat(250_000),
  });
  expect(parse.a19).toHaveLength(250_000);
  const { errors } = await ask(
    `query ($text: String!) { parse(text: $text) { ...A } } fragment A on ParsedDocument { ${aliased(200, "text")} }`,
    {
      text: " ".repeat(250_000),
    },
  );
  expect(errors).toMatchObject([{ extensions: { code: "QUERY_TOO_COMPLEX" } }]);
});
