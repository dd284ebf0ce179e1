import { spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/cli.js";
import { writeFiles } from "../support/corpora.js";
import { env, run } from "../support/new-project.js";
import { describeWeb } from "./web/describe-web.js";

const scratch = scratchFolder();

const PROGRAM = `
import { type Document, Parser } from "framespan";
import { segmentsOf } from "framespan/browser";
import { Decoders } from "framespan/decoders";
import { createApi } from "framespan/server";
import { Store } from "framespan/store";
import { Parser as WebParser } from "framespan/web";

const parser = await Parser.load({ workers: 1 });
const parsed: Document = await parser.parse("Mia bought a bike.");
await parser.close();
// @ts-expect-error: the types are real, and not \`any\`.
parsed.sentence;
// A page's parser can stand wherever only the documented methods are used.
const _same = (web: WebParser): Pick<Parser, "parse" | "parseMany" | "close" | "model" | "decoder" | "device"> => web;
const { objective } = (await Decoders.load()).solveGraph({ scores: [1, 2], factors: [{ type: "XOR", literals: [1, 2] }] });
const text = segmentsOf(parsed).map((segment) => segment.text).join("");
console.log(JSON.stringify([parsed.sentences[0]?.frames[0]?.frame, objective, text, typeof createApi, typeof Store, typeof WebParser]));
`;

let packed: { filename: string; size: number; files: { path: string }[] };

beforeAll(async () => {
  // The other tests are running from dist/, so it is packed as it stands, from a copy with no script to rebuild it.
  const copy = join(scratch, "copy");
  await run(".", "mkdir", copy);
  const tracked = (await run(".", "git", "ls-files", "-z")).split("\0").filter(Boolean);
  await run(".", "cp", "-r", "--parents", ...tracked, "dist", copy);
  await run(copy, "npm", "pkg", "delete", "scripts.prepare");
  packed = Object.values<typeof packed>(
    JSON.parse(await run(copy, "npm", "pack", "--json", "--pack-destination", scratch)),
  )[0]!;
});

test("the package holds what running needs and no more", async () => {
  const tops = new Set(packed.files.map(({ path }) => path.split("/")[0]));
  expect([...tops].sort().join(" ")).toBe(
    "CHANGELOG.md LICENSE NOTICE README.md bench dist models package.json schema.graphql training",
  );
  expect(
    packed.files.filter(({ path }) =>
      /\btests?\/|\.test\.|experiments|\.map$|__pycache__|\.built/.test(path),
    ),
  ).toEqual([]);
  const python = (await run(".", "git", "ls-files", "training/framespan_training")).trim().split("\n");
  expect(packed.files.map(({ path }) => path)).toEqual(expect.arrayContaining(python));
  expect(packed.size).toBeLessThan(40e6);
});

describe.each([
  ["a tarball", () => join(scratch, packed.filename)],
  ["a git URL", () => `git+${pathToFileURL(resolve("."))}`],
])("installed from %s", (route, source) => {
  const project = writeFiles(join(scratch, route), {
    "package.json": '{"type": "module"}',
    "program.ts": PROGRAM,
    "notes.txt": "Mia bought a bike.",
  });
  const command = join(project, "node_modules/.bin/framespan");
  const framespan = (...args: string[]) => run(project, command, ...args);

  beforeAll(() => run(project, "npm", "install", "--no-audit", "--no-fund", source()));

  test("the command parses and indexes", async () => {
    expect(await framespan("parse", "Mia bought a bike.")).toMatch(/Commerce_buy.*Buyer.*Goods/s);
    await framespan("index", "notes.txt", "--corpus", "notes", "--store", "store");
    const answer = await framespan(
      "query",
      "--store",
      "store",
      '{ corpus(name: "notes") { sentenceCount } }',
    );
    expect(answer).toMatch(/"sentenceCount": ?1\b/);
  });

  test("a typed program uses every entry point", async () => {
    const options = "--strict --module nodenext --target es2022".split(" ");
    await run(project, resolve("node_modules/.bin/tsc"), ...options, "program.ts");
    const printed = JSON.parse(await run(project, process.execPath, "program.js"));
    expect(printed).toEqual(["Commerce_buy", 2, "Mia bought a bike.", "function", "function", "function"]);
  });

  test("the server answers, and serves the explorer", async () => {
    const server = spawn(command, ["serve", "--port", "0", "--workers", "1"], { cwd: project, env });
    onTestFinished(async () => {
      server.kill();
      await once(server, "exit");
    });
    let origin: string | undefined;
    for await (const line of createInterface(server.stderr)) {
      origin = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
      if (origin) break;
    }
    server.stderr.resume();
    const answer = await fetch(`${origin}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({
        query: '{ parse(text: "Mia bought it.") { sentences { frames { frame { name } } } } }',
      }),
    });
    expect(await answer.text()).toContain("Commerce_buy");
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(`${origin}/`)).text())!;
    expect((await fetch(new URL(script!, origin))).headers.get("content-type")).toContain("javascript");
  });

  // They share this project, since installing is slow.
  if (route === "a tarball") describeWeb(project);
});
