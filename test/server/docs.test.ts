import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { clientOf, serve } from "../support/server.js";

const ROOT = new URL("../../", import.meta.url);

const { url, data } = await serve();

function blocks(page: string, language: string): string[] {
  const markdown = readFileSync(new URL(`docs/${page}`, ROOT), "utf8");
  return Array.from(
    markdown.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")),
    ([, code]) => code!,
  );
}

/** Runs a module as if it stood in a project that has framespan installed. */
function run(code: string) {
  const child = spawn(process.execPath, ["--input-type=module"], {
    cwd: ROOT,
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end(code);
  return child;
}

async function mounted(code: string) {
  const [line] = await once(run(code.replace("4000", "0")).stdout, "data");
  return clientOf(String(line).trim());
}

test("the Apollo Client example prints what the page says", async () => {
  const [code] = blocks("graphql.md", "js");
  expect(await text(run(code!.replace("http://127.0.0.1:4000/graphql", url)).stdout)).toBe(
    blocks("graphql.md", "text")[0],
  );
});

test("the subscription's example prints its one part", async () => {
  const code = blocks("graphql.md", "js")[1]!.replace("http://127.0.0.1:4000/graphql", url);
  expect(JSON.parse(await text(run(code).stdout))).toEqual({
    sentences: [{ text: "Mia bought a bike." }],
    entities: [{ name: "Mia" }],
  });
});

test.each(blocks("graphql.md", "graphql"))("query %# of the page runs", async (query) => {
  expect(Object.values(await data(query))).not.toContain(null);
});

test("the express example serves the API, with its limits", async () => {
  const client = await mounted(blocks("server.md", "js")[0]!);
  expect(await client.data('{ parse(text: "Hi.") { text } }')).toEqual({ parse: { text: "Hi." } });
  expect((await client.ask(`{ ${"__typename ".repeat(101)} }`)).errors[0].extensions.code).toBe(
    "QUERY_TOO_COMPLEX",
  );
});

test("the Apollo Server example serves both schemas, each with its own context", async () => {
  const client = await mounted(blocks("server.md", "js")[1]!);
  expect(
    await client.data('{ me parse(text: "Hi.") { text } node(id: "Frame:Motion") { __typename } }'),
  ).toEqual({
    me: "guest",
    parse: { text: "Hi." },
    node: { __typename: "Frame" },
  });
});

test("the schema runs with no server, gives each execution its own budget, and hides a fault's message", async () => {
  const child = run(`
    import { graphql } from "graphql";
    import { Parser } from "framespan";
    import { createApi } from "framespan/server";
    const parser = await Parser.load({ workers: 1 });
    const faults = [];
    const { schema } = await createApi({ parser, framenet: false, onError: ({ message }) => faults.push(message) });
    const contextValue = {};
    const errorsOf = async (source) => (await graphql({ schema, source, contextValue })).errors ?? [];
    const large = "{ frames(first: 2000) { nodes { roles { id name label coreType frame { id name label } } } } }";
    const overBudget = [await errorsOf(large), await errorsOf(large), await errorsOf(large)].flat();
    parser.lexicon.frame = () => { throw new Error("secret"); };
    const masked = await errorsOf('{ frame(name: "Motion") { id } }');
    const unawaited = await createApi({ parser: Promise.resolve(parser) }).catch(({ code }) => code);
    console.log(JSON.stringify({ overBudget, masked, faults, unawaited }));`);
  expect(JSON.parse(await text(child.stdout))).toMatchObject({
    overBudget: [],
    masked: [{ message: expect.not.stringContaining("secret"), extensions: { code: "INTERNAL" } }],
    faults: ["secret"],
    unawaited: "INVALID_OPTION",
  });
});
