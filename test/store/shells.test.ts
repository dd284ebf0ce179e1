import { cpSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/host/parser.js";
import { createApi } from "../../src/server/api.js";
import { createLogger } from "../../src/server/http/log.js";
import { startServer } from "../../src/server/server.js";
import { framespan, jsonLines, scratchFolder } from "../support/cli.js";
import { FORMAT_1_STORE, project } from "../support/store.js";

const { input, store } = project(scratchFolder(), {
  "rows.csv": "Key;Body;When\n1;Rebels attacked the town.;02/01/2024\n2;Too;wide;row\n",
  "no-aliases.csv": "Alias;Filler\n",
  "aliases.csv": "Alias;Filler\nState;soldier\nState;Soviet Union\n",
});
cpSync(FORMAT_1_STORE, store, { recursive: true });
const parser = await Parser.load({ workers: 1 });
const api = await createApi({ parser, store, framenet: false });
const server = await startServer(api, createLogger("silent"), {
  host: "127.0.0.1",
  port: 0,
  drainSeconds: 1,
});
afterAll(async () => {
  await server.stop();
  await Promise.all([api.close(), parser.close()]);
});

const post = (path: string, body: object) =>
  fetch(server.origin + path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
const ask = async (query: string) => (await post("/graphql", { query })).json();
const query = (...args: string[]) => framespan(["query", ...args, "--store", store, "--corpus", "reports"]);

test("a running server sees what the command indexes, and the command answers as the server does", async () => {
  const question = `{ corpus(name: "speeches") { documentCount sentenceCount
    instances(where: {frames: ["Attack"]}, first: 5) { totalCount nodes { frame { name } sentence { text } } }
    fillerCounts(where: {frames: ["Attack", "Killing"]}, roles: ["Assailant", "Killing.Killer"], first: 10) {
      totalCount nodes { filler count } } } }`;
  expect(await ask(question)).toMatchObject({ errors: [{ extensions: { code: "UNKNOWN_CORPUS" } }] });
  const flags =
    "--corpus speeches --text-field body --id-field key --date-field when --date-order dmy --workers 1";
  const { stderr, code } = await framespan([
    "index",
    join(input, "rows.csv"),
    "--store",
    store,
    ...flags.split(" "),
  ]);
  expect(stderr).toMatch(/^error: Line 3 of .*\nspeeches: 1 added, .* 1 failed/);
  expect(code).toBe(1);
  const answer = await ask(question);
  expect(answer.data.corpus).toMatchObject({
    documentCount: 1,
    instances: {
      totalCount: 1,
      nodes: [{ frame: { name: "Attack" }, sentence: { text: "Rebels attacked the town." } }],
    },
    fillerCounts: { nodes: [{ filler: "rebel", count: 1 }] },
  });
  expect(JSON.parse((await framespan(["query", question, "--store", store])).stdout)).toEqual(answer);
});

test("GraphQL reaches fields, documents, tokens, roles and groups", async () => {
  const answer = await ask(`{ corpus(name: "reports") {
    fields { name type min max valueCount documentCount values(first: 1) { value documentCount } }
    documents(metadata: [{field: "pages", min: 3}], first: 1) { totalCount pageInfo { hasNextPage } nodes { id text } }
    none: document(documentId: "z") { id }
    sample(where: {negated: true}) { lexicalUnit { name } arguments { role { name } } sentence { tokens { lemma } } }
    framePairCounts(first: 1, groupBy: [{field: "day", period: YEAR}]) { nodes { otherFrame { name } groups { group { value } count } } }
    rolePairCounts(roles: ["Buyer"], otherRoles: ["Seller"]) { nodes { filler otherFiller frame { name } documentCount } } } }`);
  expect(answer.errors).toBeUndefined();
  const { fields, ...rest } = answer.data.corpus;
  expect(fields[0]).toMatchObject({
    name: "author",
    type: "TEXT",
    min: null,
    values: [{ value: "Omar", documentCount: 2 }],
  });
  expect(fields[3]).toMatchObject({ name: "pages", type: "NUMBER", min: 2, max: 10, valueCount: 3 });
  expect(rest).toMatchObject({
    documents: {
      totalCount: 2,
      pageInfo: { hasNextPage: true },
      nodes: [{ id: "CorpusDocument:reports:b", text: expect.stringMatching(/^The rebels/) }],
    },
    none: null,
    sample: [
      {
        lexicalUnit: { name: "sell.v" },
        arguments: [{ role: { name: "Seller" } }, { role: { name: "Goods" } }],
        sentence: { tokens: "she do not sell the car .".split(" ").map((lemma) => ({ lemma })) },
      },
    ],
    framePairCounts: {
      nodes: [{ groups: [{ count: 0 }, { group: [{ value: "2024" }], count: 2 }, { count: 0 }] }],
    },
    rolePairCounts: { nodes: [{ filler: "tom", otherFiller: "mia", frame: null, documentCount: 1 }] },
  });
});

test("an export is the same from the server and the command, and holds no formula", async () => {
  const search = new URLSearchParams({
    corpus: "reports",
    question: "instances",
    arguments: '{"where": {"frames": ["Commerce_buy"]}}',
  });
  const response = await fetch(`${server.origin}/export?${search}`);
  expect(response.headers.get("content-disposition")).toContain("reports-instances.csv");
  const csv = await response.text();
  expect(parse(csv, { columns: true })).toMatchObject([
    {
      document_id: "a",
      instance: expect.stringMatching(/^\d+$/),
      Buyer: "Mia",
      Seller: "",
      "metadata.tags": "shop | sport",
      target_start: "7",
    },
    { sentence_text: expect.stringMatching(/^'=SUM/), Seller: "from Mia", "metadata.checked": "true" },
  ]);
  expect((await query("instances", "--frame", "Commerce_buy", "--format", "csv")).stdout.trim()).toBe(
    csv.trim(),
  );
  const refused = await post("/export", {
    corpus: "reports",
    question: "instances",
    format: "jsonl",
    arguments: { where: { frames: ["Nope"] } },
  });
  expect([refused.status, (await refused.json()).errors[0].extensions.code]).toEqual([400, "UNKNOWN_FRAME"]);
});

test("an alias filters instances", async () => {
  const flags = ["--frame", "Attack", "-f", "jsonl", "--aliases", join(input, "aliases.csv"), "--filled"];
  expect(jsonLines((await query("instance-count", ...flags, "Assailant@State")).stdout)).toMatchObject([
    { count: 2 },
  ]);
  expect((await query("instance-count", ...flags, "Assailant@Nope")).stderr).toContain(
    'has the alias "Nope"',
  );
});

test("a value or an id that no document has gets a note", async () => {
  const { stderr } = await query(
    "instance-count",
    "--metadata",
    "author=nobody",
    "--metadata",
    "day=2024",
    "--document",
    "x",
  );
  expect(stderr.match(/No document has [^.]*/g)).toEqual([
    'No document has "nobody" for "author"',
    'No document has the id "x"',
  ]);
});

test("a table of aliases with no rows is refused", async () => {
  const { stderr } = await query(
    "filler-counts",
    "--role",
    "Victim",
    "--aliases",
    join(input, "no-aliases.csv"),
  );
  expect(stderr).toContain("no-aliases.csv has no aliases.");
});

test("the command takes filters, aliases and groups as flags", async () => {
  const flags =
    "--role Assailant --by alias --group-by day:year --metadata day>=2024 --filled Victim~the -f jsonl";
  const { stdout } = await query(
    "filler-counts",
    "--aliases",
    join(input, "aliases.csv"),
    ...flags.split(" "),
  );
  expect(jsonLines(stdout)).toMatchObject([
    {
      filler: "State",
      group: { day: "2024" },
      count: 2,
      documentCount: 2,
      sentenceCount: 4,
      perThousandSentences: 500,
    },
  ]);
  expect((await query("instance-count", "--frame", "Attack", "--no-modal")).stdout).toMatch(
    /^count {2}document_count {2}per_thousand_sentences {2}per_million_words .*\n {4}3 {15}2 {18}428.57 .*\n$/,
  );
});

test.each(["_lexicons", "metadata"])("a corpus without its %s is named, and hides no other", async (part) => {
  const folder = join(store, "broken");
  cpSync(join(store, "reports"), folder, { recursive: true });
  rmSync(join(folder, part), { recursive: true });
  const { data } = await ask("{ corpora { name fields { name } } damagedCorpora { name message } }");
  const listed = await framespan(["store", "list", "--store", store]);
  rmSync(folder, { recursive: true });
  expect(data.corpora).toContainEqual(expect.objectContaining({ name: "reports" }));
  expect(data.damagedCorpora).toEqual([{ name: "broken", message: expect.stringContaining(part) }]);
  expect(listed).toEqual({
    stdout: expect.stringContaining("reports"),
    stderr: expect.stringMatching(/^error: .*broken is damaged/),
    code: 1,
  });
});

test.each(["_lexicons", "arguments"])("no client is told the store's path when %s is lost", async (part) => {
  const folder = join(store, "lost");
  cpSync(join(store, "reports"), folder, { recursive: true });
  rmSync(join(folder, part), { recursive: true });
  const answers = [
    await ask('{ corpus(name: "lost") { instances { nodes { id } } } }'),
    await (await post("/export", { corpus: "lost", question: "instances" })).json(),
  ];
  const listed = await ask("{ damagedCorpora { message } }");
  rmSync(folder, { recursive: true });
  const error = { message: expect.stringMatching(`lost.*${part}`), extensions: { code: "STORE_DAMAGED" } };
  expect(answers).toMatchObject([{ errors: [error] }, { errors: [error] }]);
  expect(JSON.stringify([answers, listed])).not.toContain(dirname(store));
});

test("the command has the server's errors, but none of its limits", async () => {
  const command = async (source: string) =>
    JSON.parse((await framespan(["query", source, "--store", store, "--workers", "1"])).stdout);
  const parts = [
    `page: corpus(name: "reports") { instances(first: 5000) { totalCount } }`,
    // These are too many aliases, and their searches cost too much.
    Array.from({ length: 201 }, (_, index) => `a${index}: frames(search: "Attack") { totalCount }`).join(" "),
  ];
  const refusals = await Promise.all(
    parts.map(async (part) => (await ask(`{ ${part} }`)).errors[0].extensions.code),
  );
  expect(refusals).toEqual(["INPUT_TOO_LARGE", "QUERY_TOO_COMPLEX"]);
  const { data, errors } = await command(`{ ${parts.join(" ")} }`);
  expect([errors, Object.keys(data).length]).toEqual([undefined, 202]);
  expect(await command("{ nope }")).toEqual(await ask("{ nope }"));
});
