import { once } from "node:events";
import { readFileSync } from "node:fs";
import { buildSchema } from "graphql";
import { afterAll, expect, test } from "vitest";
import { Parser } from "../src/index.js";
import { framespan, start } from "./support/cli.js";

const server = start(["serve", "--port", "0", "--workers", "1"]);
afterAll(() => server.kill());
const url = /http:\S+/.exec(String(await once(server.stderr, "data")))![0];

async function post(body: string) {
  return (await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body })).json();
}

const ask = (query: string, variables = {}) => post(JSON.stringify({ query, variables }));

test("listens on loopback", () => {
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/graphql$/);
});

test("parse gives what the library gives", async () => {
  const text = "Mia can't buy a bike. 🎉 Tom gave his plan up.";
  const { data } = await ask(
    `query ($text: String!) { parse(text: $text, minConfidence: 0.3) { text model sentences { start end text
      tokens { start end text lemma tag head relation }
      frames { frame { name } lexicalUnit { name } confidence target { start end text } negated modal voice
        alternatives(first: 2) { frame { name } lexicalUnit { name } confidence }
        arguments { role { name coreType } confidence spans { start end text } head { start end text lemma } } } } } }`,
    { text },
  );
  const flattened = JSON.parse(JSON.stringify(data.parse), (_, value) =>
    value?.role
      ? { ...value, role: value.role.name, coreType: value.role.coreType }
      : value?.name && !value.coreType
        ? value.name
        : value,
  );
  const parser = await Parser.load({ workers: 1 });
  const { id, metadata, ...document } = await parser
    .parse(text, { minConfidence: 0.3, alternatives: 2 })
    .finally(() => parser.close());
  expect(flattened).toEqual(document);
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

test("a frame has its roles, parents and lexical units, in pages", async () => {
  const { data } = await ask(
    '{ frame(name: "Commerce_buy") { roles { name coreType } parents { name } lexicalUnits { nodes { name } } } }',
  );
  expect(data.frame.roles[0]).toEqual({ name: "Buyer", coreType: "Core" });
  expect(data.frame.parents).toEqual([{ name: "Getting" }]);
  const page = async (after: string | null) =>
    (
      await ask(
        'query ($after: String) { frame(name: "Commerce_buy") { lexicalUnits(first: 4, after: $after) { nodes { name } pageInfo { endCursor hasNextPage } } } }',
        { after },
      )
    ).data.frame.lexicalUnits;
  const first = await page(null);
  const second = await page(first.pageInfo.endCursor);
  expect([...first.nodes, ...second.nodes]).toEqual(data.frame.lexicalUnits.nodes);
  expect([first.pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([true, false]);
  expect(await ask('{ frame(name: "constructor") { name } }')).toEqual({ data: { frame: null } });
});

test.each([
  ["INVALID_INPUT", () => ask('{ parse(text: "Hi", targets: [{spans: [{start: 0, end: 9}]}]) { text } }')],
  [
    "UNKNOWN_FRAME",
    () => ask('{ parse(text: "Hi", targets: [{spans: [{start: 0, end: 2}], frame: "No"}]) { text } }'),
  ],
  [
    "INPUT_TOO_LARGE",
    () => ask("query ($text: String!) { parse(text: $text) { text } }", { text: "a".repeat(250_001) }),
  ],
  ["INPUT_TOO_LARGE", () => post(JSON.stringify({ query: " ".repeat(5e6) }))],
  ["BAD_REQUEST", () => post("{")],
])("an error has the code %s and no stack trace", async (code, request) => {
  expect((await request()).errors[0].extensions).toEqual({ code });
});

test("every type, field and argument of the schema is described", () => {
  const schema = buildSchema(readFileSync(new URL("../schema.graphql", import.meta.url), "utf8"));
  const types = Object.values(schema.getTypeMap()).filter((type) => type.astNode);
  const fields = types.flatMap((type) => ("getFields" in type ? Object.values(type.getFields()) : []));
  const parts = [...types, ...fields, ...fields.flatMap((field) => field.args ?? [])];
  expect(parts.filter((part) => !part.description).map((part) => part.name)).toEqual([]);
});

test("a port in use is named as the cause", async () => {
  expect(await framespan(["serve", "--port", new URL(url).port])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("address already in use"),
  });
});

test("stops cleanly on SIGTERM", async () => {
  server.kill("SIGTERM");
  expect(await once(server, "exit")).toEqual([0, null]);
});
