import { once } from "node:events";
import { get } from "node:http";
import { auditServer } from "graphql-http";
import { pino } from "pino";
import { expect, test } from "vitest";
import { logFault } from "../../src/server/http/log.js";
import { framespan } from "../support/cli.js";
import { clientOf, serve, until } from "../support/server.js";

const open = await serve();
const guarded = await serve(["--no-framenet", "--cors", "https://App.example/, http://localhost:5173"], {
  FRAMESPAN_TOKEN: "sesame",
});

const TYPENAME = { query: "{ __typename }" };

const at = (server: { url: string }, path: string, init?: RequestInit) =>
  fetch(new URL(path, server.url), init);

test("listens on loopback", () => {
  expect(open.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/graphql$/);
});

test("passes every MUST check of the graphql-http audit", async () => {
  const musts = (await auditServer({ url: open.url })).filter(({ name }) => name.startsWith("MUST"));
  expect(musts.length).toBeGreaterThan(10);
  expect(musts.filter(({ status }) => status !== "ok").map(({ name }) => name)).toEqual([]);
});

test("the token guards the API and the metrics, and not the page or the probes", async () => {
  const stranger = clientOf(guarded.url);
  for (const headers of [{}, { authorization: "Bearer sesam" }, { authorization: "sesame" }]) {
    const response = await stranger.post(TYPENAME, { headers });
    expect([response.status, response.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
    expect((await response.json()).errors[0].extensions).toEqual({ code: "UNAUTHENTICATED" });
  }
  expect((await guarded.post(TYPENAME)).status).toBe(200);
  const paths = {
    "/metrics": 401,
    "/METRICS/": 401,
    "/GraphQL": 401,
    "/export": 401,
    "/": 200,
    "/healthz": 200,
    "/readyz": 200,
  };
  for (const [path, status] of Object.entries(paths))
    expect([path, (await at(guarded, path)).status]).toEqual([path, status]);
});

test("only the listed origins may read answers, refusals included", async () => {
  const allowed = async (server: { url: string }, origin: string, method = "OPTIONS") => {
    const headers = {
      origin,
      "access-control-request-method": "POST",
      "access-control-request-headers": "authorization",
    };
    return (await fetch(server.url, { method, headers })).headers.get("access-control-allow-origin");
  };
  expect(await allowed(guarded, "https://app.example")).toBe("https://app.example");
  expect(await allowed(guarded, "http://localhost:5173", "POST")).toBe("http://localhost:5173");
  expect(await allowed(guarded, "https://app.example.org")).toBeNull();
  expect(await allowed(open, "http://localhost:5173")).toBeNull();
  await until(() => open.log().includes("--cors http://localhost:5173"));
});

test("a browser is sent to GraphiQL, and a POST that is not JSON is told what to send", async () => {
  expect((await at(guarded, "/graphql", { headers: { accept: "text/html,*/*;q=0.8" } })).url).toMatch(
    /graphiql.html$/,
  );
  const response = await open.post(TYPENAME, { headers: { "content-type": "text/plain" } });
  expect([response.status, await response.text()]).toEqual([
    400,
    expect.stringContaining("Content-Type: application/json"),
  ]);
});

test("with no token, a loopback server refuses a foreign Host header", async () => {
  const status = async (server: { url: string }, host: string) => {
    const [response] = await once(get(new URL("/", server.url), { headers: { host } }), "response");
    return response.resume().statusCode;
  };
  expect(await status(open, "rebound.example:4000")).toBe(403);
  expect(await status(open, "localhost:4000")).toBe(200);
  expect(await status(open, "[::1]:4000")).toBe(200);
  expect(await status(guarded, "frames.example")).toBe(200);
});

test("the explorer comes with a strict policy, and its assets may be kept for good", async () => {
  const page = await at(open, "/");
  expect(page.headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self';(?!.*unsafe)/,
  );
  expect(page.headers.get("cache-control")).toBe("no-cache");
  const asset = await at(open, /assets\/[^"]+\.js/.exec(await page.text())![0]);
  expect([asset.status, asset.headers.get("cache-control")]).toEqual([
    200,
    expect.stringContaining("immutable"),
  ]);
  for (const path of ["/nothing", "/..%2f..%2fpackage.json", "/%"]) {
    expect(await (await at(open, path)).json()).toMatchObject({
      errors: [{ extensions: { code: "NOT_FOUND" } }],
    });
  }
});

test("requests are logged as JSON and counted, without their text", async () => {
  const query = 'query Mine { parse(text: "Zanzibar", frames: ["Zanzibar"]) { text } }';
  await open.post("{ Zanzibar");
  await at(open, "/Zanzibar");
  await at(open, `/graphql?query=${encodeURIComponent(query)}`, {
    headers: { "apollo-require-preflight": "true" },
  });
  const id = (await open.post({ query })).headers.get("x-request-id")!;
  await until(() => open.log().includes(id));
  const lines = open
    .log()
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));
  expect(lines.at(-1)).toMatchObject({
    level: "info",
    id,
    route: "/graphql",
    status: 200,
    operation: "Mine",
    code: "UNKNOWN_FRAME",
  });
  expect(open.log() + (await (await at(open, "/metrics")).text())).not.toContain("Zanzibar");
  expect(
    await open.metric('framespan_requests_total{route="/graphql",status="200",code="UNKNOWN_FRAME"}'),
  ).toBe(2);
});

test("a fault is logged by its place, without its message", () => {
  const lines: string[] = [];
  logFault(pino({}, { write: (line) => lines.push(line) }), new TypeError("Zanzibar\n    at Zanzibar"));
  expect(lines.join()).toMatch(/TypeError.*http\.test\.ts/);
  expect(lines.join()).not.toContain("Zanzibar");
});

test.each([
  [["--port", new URL(open.url).port, "--no-framenet"], "address already in use"],
  [["--cors", "localhost:5173"], "Expected origins such as"],
  [["--token", ""], "it is empty"],
])("%j is refused, with the cause", async (flags, cause) => {
  expect(await framespan(["serve", "--workers", "1", ...flags])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
});
