import { readFileSync } from "node:fs";
import { buildClientSchema, getIntrospectionQuery } from "graphql";
import { describe, expect, test } from "vitest";
import { labelOf } from "../../src/lexicon/inventory.js";
import { names, serve } from "../support/server.js";

const { ask, data, post } = await serve();

const inventory = JSON.parse(
  readFileSync(new URL("../../models/default/inventory.json", import.meta.url), "utf8"),
);

const frame = async (name: string, fields: string) =>
  (await data(`{ frame(name: "${name}") { ${fields} } }`)).frame;

test("every type, field, argument and value of the schema is described", async () => {
  const schema = buildClientSchema(await data(getIntrospectionQuery({ inputValueDeprecation: true })));
  const types = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith("__"));
  const fields = types.flatMap((type) => ("getFields" in type ? Object.values(type.getFields()) : []));
  const values = types.flatMap((type) => ("getValues" in type ? type.getValues() : []));
  const parts = [...types, ...fields, ...values, ...fields.flatMap((field) => field.args ?? [])];
  expect(parts.length).toBeGreaterThan(300);
  expect(names(parts.filter((part) => !part.description))).toEqual([]);
});

test("a frame has its roles, parents and lexical units, in pages", async () => {
  const buy = await frame(
    "Commerce_buy",
    "roles { name coreType } parents { name } lexicalUnits { nodes { name } }",
  );
  expect(buy.roles[0]).toEqual({ name: "Buyer", coreType: "Core" });
  expect(buy.parents).toEqual([{ name: "Getting" }]);
  const page = async (after: string | null) => {
    const fields = "nodes { name } pageInfo { endCursor hasNextPage }";
    return (
      await frame("Commerce_buy", `lexicalUnits(first: 4, after: ${JSON.stringify(after)}) { ${fields} }`)
    ).lexicalUnits;
  };
  const first = await page(null);
  const second = await page(first.pageInfo.endCursor);
  expect([...first.nodes, ...second.nodes]).toEqual(buy.lexicalUnits.nodes);
  expect([first.pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([true, false]);
  expect(await frame("constructor", "name")).toBeNull();
});

test("relations lead up and down, and map roles", async () => {
  const buy = await frame(
    "Commerce_buy",
    `ancestors { name } children { name } views: parents(types: ["Perspective_on"]) { name }
     relations(types: ["Inheritance"]) { parent { name } child { name } roleMappings { parent { id } child { id } } }
     role(name: "Buyer") { parents { id } children { id } }`,
  );
  expect(names(buy.ancestors)).toEqual(["Getting", "Event"]);
  expect(names(buy.children)).toEqual(["Renting"]);
  expect(names(buy.views)).toEqual(["Commerce_goods-transfer"]);
  expect(buy.role).toEqual({
    parents: [{ id: "Role:Getting.Recipient" }],
    children: [{ id: "Role:Renting.Lessee" }],
  });
  expect(buy.relations.find(({ parent }) => parent.name === "Getting").roleMappings).toContainEqual({
    parent: { id: "Role:Getting.Theme" },
    child: { id: "Role:Commerce_buy.Goods" },
  });
  const below = names((await frame("Getting", "descendants { nodes { name } }")).descendants.nodes);
  expect(below.indexOf("Renting")).toBeGreaterThan(below.indexOf("Commerce_buy"));
});

test("a walk round a cycle of relations ends, and leaves out its start", async () => {
  const { descendants } = await frame("Sleep", 'descendants(types: ["Precedes"]) { nodes { name } }');
  expect(names(descendants.nodes).sort()).toEqual(["Being_awake", "Fall_asleep", "Getting_up", "Waking_up"]);
});

test("a role has its constraints and semantic types, and a type has its roles", async () => {
  const { role } = await frame(
    "Similarity",
    'role(name: "Entity_1") { label requires { name } excludes { name } }',
  );
  expect(role).toEqual({
    label: "Entity 1",
    requires: [{ name: "Entity_2" }],
    excludes: [{ name: "Entities" }],
  });
  const { roles } = await frame(
    "Attack",
    'roles(coreTypes: ["Core"]) { name semanticTypes { name roles(first: 2000) { nodes { id } } } }',
  );
  expect(names(roles)).toEqual(["Victim", "Assailant"]);
  expect(roles[1].semanticTypes[0]).toMatchObject({
    name: "Sentient",
    roles: { nodes: expect.arrayContaining([{ id: "Role:Attack.Assailant" }]) },
  });
});

test.each([
  ['frames(search: "commerce BUY")', "Commerce_buy"],
  ['frames(search: "Commerce_b")', "Commerce_buy"],
  ['frames(search: "bought")', "Commerce_buy"],
  ['frames(search: "motion")', "Motion"],
  ['frames(names: ["Killing", "No such"])', "Killing"],
  ['lexicalUnits(search: "bought")', "buy.v"],
  ['lexicalUnits(search: "gave up")', "give up.v"],
  ['lexicalUnits(search: "purch", partOfSpeech: "v")', "purchase.v"],
  ['lexicalUnits(lemma: "Purchase", partOfSpeech: "n")', "purchase [act].n"],
  ['frames(search: "bought.")', "Commerce_buy"],
  ['frames(search: "buy.v")', "Commerce_buy"],
  ['frames(search: "(Buy.V),")', "Commerce_buy"],
  ['frames(search: "\\"attack\\"")', "Attack"],
  ['frames(search: "“Commerce_buy”?")', "Commerce_buy"],
  ['lexicalUnits(search: "‘gave up!’")', "give up.v"],
  ['lexicalUnits(search: "buy.")', "buy.v"],
  ['frames(search: ".*")', undefined],
])("%s finds %s first", async (field, name) => {
  expect((await data(`{ found: ${field} { nodes { name } } }`)).found.nodes[0]?.name).toBe(name);
});

test("the whole lexicon fits in one response, and its ids are unique and lead back", async () => {
  const all = await data(`{
    frames(first: 2000) { nodes { id label roles { id label coreType } lexicalUnits { nodes { id lemma } } } }
    frameRelations(first: 2000) { totalCount nodes { id } } semanticTypes { id } }`);
  expect([all.frames.nodes.length, all.frameRelations.totalCount]).toEqual([
    inventory.frames.length,
    inventory.relations.length,
  ]);
  const ids = [
    ...all.frames.nodes.flatMap((node) => [node, ...node.roles, ...node.lexicalUnits.nodes]),
    ...all.frameRelations.nodes,
    ...all.semanticTypes,
  ].map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  for (const type of ["Frame", "Role", "LexicalUnit", "FrameRelation", "SemanticType"]) {
    const id = ids.findLast((one) => one.startsWith(`${type}:`));
    expect(await data("query ($id: ID!) { node(id: $id) { id __typename } }", { id })).toEqual({
      node: { id, __typename: type },
    });
  }
  expect(await data('{ a: node(id: "Role:Motion.No") { id } b: node(id: "") { id } }')).toEqual({
    a: null,
    b: null,
  });
});

test("without a release there are labels, and no definitions or examples", async () => {
  expect(
    await data(`{ service { hasDefinitions release } frame(name: "Commerce_buy") { label definition examples { text }
      role(name: "Buyer") { definition examples { text } } lexicalUnits(first: 1) { nodes { definition examples { totalCount } } } } }`),
  ).toEqual({
    service: { hasDefinitions: false, release: "1.7" },
    frame: {
      label: "Commerce buy",
      definition: null,
      examples: null,
      role: { definition: null, examples: null },
      lexicalUnits: { nodes: [{ definition: null, examples: null }] },
    },
  });
  expect(["Term1", "Side_2", "Co-timed_event"].map((name) => labelOf({ name }))).toEqual([
    "Term 1",
    "Side 2",
    "Co-timed event",
  ]);
});

test.each([
  ["INVALID_INPUT", '{ frameRelations(types: ["inheritance"]) { totalCount } }'],
  ["INVALID_INPUT", '{ frame(name: "Motion") { roles(coreTypes: ["CORE"]) { id } } }'],
  ["INVALID_INPUT", '{ lexicalUnits(partOfSpeech: "verb") { totalCount } }'],
  ["INVALID_INPUT", '{ frames(after: "x") { totalCount } }'],
  ["INVALID_INPUT", "{ frames(first: -1) { totalCount } }"],
  ["INPUT_TOO_LARGE", "{ frames(first: 2001) { totalCount } }"],
  ["INPUT_TOO_LARGE", `{ frames(search: "${"a".repeat(201)}") { totalCount } }`],
])("%s: %s", async (code, query) => {
  expect((await ask(query)).errors).toMatchObject([{ extensions: { code } }]);
});

test("a null variable for an argument with a default is refused once, and an absent one gives the default", async () => {
  const query =
    "query ($n: Int, $after: String) { frames(after: $after) { nodes { examples(first: $n) { text } } } }";
  expect((await ask(query, { n: null })).errors).toMatchObject([{ extensions: { code: "BAD_USER_INPUT" } }]);
  expect((await data(query, { after: null })).frames.nodes).toHaveLength(100);
});

describe("a query that is too complex gets one error and no data", () => {
  const many = (count: number, make: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => make(index)).join(" ");
  const cycle = (turns: number) => `${"roles { frame { ".repeat(turns)} name ${"} } ".repeat(turns)}`;
  const doubling = many(
    18,
    (level) => `fragment F${level} on Frame { parents { ...F${level + 1} } children { ...F${level + 1} } }`,
  );

  test.each([
    ["costs more", `{ frame(name: "Motion") { ${cycle(8)} } }`],
    ["costs more", `{ ${many(50, (index) => `a${index}: frame(name: "Motion") { ${cycle(3)} }`)} }`],
    ["costs more", `{ frames(first: 2000) { nodes { ${"a".repeat(100_000)}: name } } }`],
    ["costs more", "{ frames(first: 2000) { nodes { examples(first: -1) { text } } } }"],
    ["20 levels", `{ frame(name: "Motion") { ${cycle(10)} } }`],
    ["20 levels", '{ frame(name: "Motion") { ...A } } fragment A on Frame { parents { ...A } }'],
    ["200 aliases", `{ ${many(201, (index) => `a${index}: __typename`)} }`],
    ["in introspection", `{ ${many(21, (index) => `a${index}: __schema { types { name } }`)} }`],
    ["5,000 fields", `{ frame(name: "Motion") { ...F0 } } ${doubling} fragment F18 on Frame { name }`],
    ["100 repeats", `{ ${"__typename ".repeat(4000)} }`],
    ["100 repeats", `{ __typename } fragment Unused on Frame { ${"name ".repeat(4000)} }`],
    ["20 repeats", `{ ${'frame(name: "Motion") { id } '.repeat(21)} }`],
    ["100 fragments", `{ ${many(4000, (index) => `...F${index}`)} }`],
  ])("%s (%#)", async (words, query) => {
    const { errors, data = null } = await ask(query);
    expect(errors).toMatchObject([
      { message: expect.stringContaining(words), extensions: { code: "QUERY_TOO_COMPLEX" } },
    ]);
    expect(data).toBeNull();
  });

  test("but the fragments of a large app are let through", async () => {
    const spreads = many(80, (index) => `...F${index}`);
    const fragments = many(
      80,
      (index) => `fragment F${index} on Frame { id __typename roles { id __typename label } }`,
    );
    expect((await data(`{ frame(name: "Motion") { ${spreads} } } ${fragments}`)).frame.id).toBe(
      "Frame:Motion",
    );
  });

  test("and nesting that would overflow the stack is a syntax error", async () => {
    expect((await post({ query: "{a".repeat(9000) })).status).toBe(400);
  });
});

test("a roleset has its role descriptions, and is found by a verb, a noun or a phrasal verb", async () => {
  const { roleset, missing, byNoun, phrasal } = await data(`{
    roleset(id: "acquire.01") { name lemmas frames { name } roles { name description numbered } }
    missing: roleset(id: "acquire.99") { id }
    byNoun: rolesets(lemma: "Acquisition") { nodes { id } }
    phrasal: rolesets(lemma: "give up") { nodes { id } }
  }`);
  expect(roleset).toMatchObject({ lemmas: ["acquisition", "acquire"], frames: [{ name: "Getting" }] });
  expect(roleset.roles).toContainEqual({ name: "ARG1", description: "thing acquired", numbered: true });
  expect(roleset.roles).toContainEqual({ name: "ARGM-TMP", description: "time", numbered: false });
  expect(missing).toBeNull();
  expect(byNoun.nodes).toEqual([{ id: "acquire.01" }]);
  expect(phrasal.nodes).toContainEqual({ id: "give_up.07" });
});

test("a predicate's arguments lead to what their roles mean, for an unknown verb too", async () => {
  const { parse } = await data(`{ parse(text: "Mia acquired a mill. She frobnicated it.") {
    sentences { predicates { roleset { id } arguments { role { description } spans { text } } } } } }`);
  const [[known], [unknown]] = parse.sentences.map(({ predicates }) => predicates);
  expect(known.arguments[1]).toEqual({
    role: { description: "thing acquired" },
    spans: [{ text: "a mill" }],
  });
  expect(unknown).toMatchObject({ roleset: { id: "frobnicate.XX" }, arguments: { length: 2 } });
});
