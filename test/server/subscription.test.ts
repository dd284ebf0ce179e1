import { createClient } from "graphql-sse";
import { expect, test } from "vitest";
import { serve, until } from "../support/server.js";

const TOKEN = "a-token-for-this-test";
const server = await serve(["--no-framenet", "--max-queue", "1"], { FRAMESPAN_TOKEN: TOKEN });
const client = createClient({
  url: server.url,
  headers: { authorization: `Bearer ${TOKEN}` },
  retryAttempts: 0,
});
const EVENTS = { accept: "text/event-stream" };

const FIELDS = `model entities { name mentions { start end } }
  sentences { start frames { frame { name } } predicates { lemma arguments { fillers { name entity } } } }`;
const STARTS = "subscription Starts($text: String!) { parse(text: $text) { sentences { start } } }";
const textOf = (pairs: number) => "Mia bought a bike. She sold it. ".repeat(pairs);

// biome-ignore lint/suspicious/noExplicitAny: as a client sees them.
async function resultsOf(query: string, variables = {}): Promise<any[]> {
  const results = [];
  for await (const result of client.iterate({ query, variables })) results.push(result);
  return results;
}

test("the parts add up to the parse of the query, with the entities in the last", async () => {
  const ask = `($text: String!) { parse(text: $text, frames: ["Commerce_buy"]) { ${FIELDS} } }`;
  const text = textOf(9);
  const parts = (await resultsOf(`subscription ${ask}`, { text })).map(({ data }) => data.parse);
  const { parse } = await server.data(`query ${ask}`, { text });
  expect(parts.map(({ entities }) => entities)).toEqual([null, null, parse.entities]);
  expect({ ...parts.at(-1), sentences: parts.flatMap(({ sentences }) => sentences) }).toEqual(parse);
  expect(parse.entities[0].name).toBe("Mia");
});

test("an empty text has one part, and a query one result", async () => {
  expect(
    await resultsOf('subscription { parse(text: "") { sentences { text } entities { name } } }'),
  ).toEqual([{ data: { parse: { sentences: [], entities: [] } } }]);
  expect(await resultsOf("{ __typename }")).toEqual([{ data: { __typename: "Query" } }]);
});

test.each(["gzip", "br", "identity"])(
  "as %s, sentences come while the text holds its place in the queue, and leaving drops the work",
  async (encoding) => {
    const before = await server.metric("framespan_sentences_total");
    const leaving = new AbortController();
    const headers = { ...EVENTS, "accept-encoding": encoding };
    const body = { query: STARTS, variables: { text: textOf(3000) } };
    const response = await server.post(body, { headers, signal: leaving.signal });
    expect(response.headers.get("content-encoding") ?? "identity").toBe(encoding);
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    for (let read = ""; !read.includes('{"start":0}'); ) read += (await reader.read()).value;

    const refused = await server.post({ query: STARTS, variables: { text: "Hi." } }, { headers });
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "1"]);
    expect((await refused.json()).errors[0].extensions.code).toBe("OVERLOADED");

    leaving.abort();
    await until(async () => (await server.metric("framespan_queue_requests")) === 0);
    expect((await server.metric("framespan_sentences_total")) - before).toBeLessThan(3000);
    expect(server.log()).not.toContain('"fault"');
  },
);

test.each([
  ["INPUT_TOO_LARGE", STARTS, { text: "a".repeat(250_001) }],
  ["BAD_USER_INPUT", STARTS, { text: 7 }],
  [
    "BAD_USER_INPUT",
    'subscription ($p: Float) { parse(text: "", minConfidence: $p) { model } }',
    { p: null },
  ],
  ["UNKNOWN_FRAME", 'subscription { parse(text: "Hi.", frames: ["Nope"]) { model } }', {}],
  ["INVALID_INPUT", 'subscription { parse(text: "Hi.", tokens: [{start: 0, end: 9}]) { model } }', {}],
  ["QUERY_TOO_COMPLEX", `subscription { parse(text: "") { ${"model ".repeat(101)} } }`, {}],
  [
    "GRAPHQL_VALIDATION_FAILED",
    'subscription { a: parse(text: "") { model } b: parse(text: "") { model } }',
    {},
  ],
  ["GRAPHQL_PARSE_FAILED", "subscription {", {}],
])("%s comes as the only event (case %#)", async (code, query, variables) => {
  expect(await resultsOf(query, variables)).toMatchObject([{ errors: [{ extensions: { code } }] }]);
  expect(await server.metric("framespan_queue_requests")).toBe(0);
});

test("the parts share one budget, and the one that runs out ends the stream", async () => {
  const costly = "frame { lexicalUnits { nodes { frame { roles { frame { roles { name label } } } } } } }";
  const query = `subscription Costly($text: String!) { parse(text: $text) { sentences { frames { ${costly} } } } }`;
  const results = await resultsOf(query, { text: "Mia bought it. ".repeat(200) });
  expect(results.length).toBeGreaterThan(1);
  expect(results.slice(0, -1).flatMap(({ errors = [] }) => errors)).toEqual([]);
  expect(results.at(-1)).toMatchObject({
    data: null,
    errors: [{ extensions: { code: "QUERY_TOO_COMPLEX" } }],
  });
  await until(() => server.log().includes('"status":200,"operation":"Costly","code":"QUERY_TOO_COMPLEX"'));
  expect(await server.metric("framespan_queue_requests")).toBe(0);
});

test("it needs the token, a POST of a query, and the header that asks for events", async () => {
  const body = { query: STARTS, variables: { text: "Hi." } };
  expect((await server.post(body, { headers: { ...EVENTS, authorization: "Bearer no" } })).status).toBe(401);
  expect((await server.post({ variables: {} }, { headers: EVENTS })).status).toBe(400);
  expect((await server.ask(STARTS, body.variables)).errors[0].message).toContain("text/event-stream");
  const query = new URLSearchParams({ query: 'subscription { parse(text: "Hi.") { model } }' });
  const got = await fetch(`${server.url}?${query}`, {
    headers: { ...EVENTS, authorization: `Bearer ${TOKEN}` },
  });
  expect(got.status).toBe(400);
});

test("a client that merely allows events still gets a query's answer as JSON, compressed if it is long", async () => {
  const headers = { accept: "application/json, text/event-stream", "accept-encoding": "gzip" };
  const long = await server.post({ query: "{ frames(first: 200) { nodes { name } } }" }, { headers });
  expect(long.headers.get("content-encoding")).toBe("gzip");
  expect((await long.json()).data.frames.nodes).toHaveLength(200);
  const short = await server.post({ query: "{ __typename }" }, { headers });
  expect(short.headers.get("content-encoding")).toBeNull();
});
