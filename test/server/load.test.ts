import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { Meter } from "../../src/server/meter.js";
import { ParseQueue } from "../../src/server/parse-queue.js";
import { serve, until } from "../support/server.js";

const { child, url, data, post, metric, log } = await serve(["--no-framenet", "--max-queue", "3"]);

const SENTENCE = "Mia bought a bike. ";
const PARSE = "query ($text: String!) { parse(text: $text) { sentences { frames { frame { name } } } } }";
const BATCH = "query ($inputs: [ParseInput!]!) { parseMany(inputs: $inputs) { error { code } } }";

const parsed = () => metric("framespan_sentences_total");
const queued = (count: number) => until(async () => (await metric("framespan_queue_requests")) === count);
const parse = async (count: number) => (await data(PARSE, { text: SENTENCE.repeat(count) })).parse.sentences;

/** Keeps the server busy with these requests while `meanwhile` runs, and then abandons them. */
async function during<Result>(bodies: object[], meanwhile: () => Promise<Result>): Promise<Result> {
  const leaving = new AbortController();
  const outcomes = Promise.allSettled(bodies.map((body) => post(body, { signal: leaving.signal })));
  await queued(bodies.length);
  const result = await meanwhile();
  leaving.abort();
  expect((await outcomes).map(({ status }) => status)).toEqual(bodies.map(() => "rejected"));
  await queued(0);
  return result;
}

const LONG = { query: PARSE, variables: { text: SENTENCE.repeat(10_000) } };

test.each([
  ["a long text", LONG],
  ["a batch", { query: BATCH, variables: { inputs: Array(1000).fill({ text: SENTENCE.repeat(2) }) } }],
])("%s has one turn for each of another request's", async (_, body) => {
  const others = await during([body], async () => {
    const before = await parsed();
    await parse(60);
    return (await parsed()) - before - 60;
  });
  // With a turn for each part that it has under way, the batch would have 8 times as many.
  expect(others).toBeGreaterThan(30);
  expect(others).toBeLessThan(240);
});

test("work for a client that has gone is dropped", async () => {
  await during([LONG], () => parse(1));
  await parse(1);
  const before = await parsed();
  await parse(10);
  expect(await parsed()).toBe(before + 10);
  await until(() => log().includes('"status":499'));
  expect(log()).not.toContain('"level":"error"');
});

test("a full queue refuses a parse with a code, and still answers the lexicon", async () => {
  await during([LONG, LONG, LONG], async () => {
    const response = await post({ query: PARSE, variables: { text: SENTENCE } });
    expect([response.status, response.headers.get("retry-after")]).toEqual([503, "1"]);
    expect((await response.json()).errors).toMatchObject([{ extensions: { code: "OVERLOADED" } }]);
    expect(await data('{ frame(name: "Motion") { name } }')).toEqual({ frame: { name: "Motion" } });
  });
  expect(await parse(1)).toHaveLength(1);
});

test("long texts that fill the queue shut out long ones only", async () => {
  const queue = new ParseQueue(10);
  for (let count = 0; count < 4; count++) void queue.run({}, 250_000, () => new Promise(() => {}));
  await expect(queue.run({}, 2001, async () => "done")).rejects.toMatchObject({ code: "OVERLOADED" });
  expect(await queue.run({}, 2000, async () => "done")).toBe("done");
  expect([queue.requests, queue.characters]).toEqual([4, 1_000_000]);
});

test("a large response leaves the event loop between its slices, and stops when its client goes", async () => {
  const leaving = new AbortController();
  const meter = new Meter(leaving.signal);
  const list = () => {
    meter.charge(1000);
    return meter.pace("list", 1000);
  };
  const lists = Array.from({ length: 20 }, list);
  expect(lists.slice(0, 3)).toEqual(["list", "list", "list"]);
  setImmediate(() => leaving.abort());
  const outcomes = await Promise.allSettled(lists);
  expect(outcomes.filter(({ status }) => status === "fulfilled")).toHaveLength(7);
});

function killWorker(): void {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
  const [pid] = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .find(([, parent]) => parent === child.pid)!;
  process.kill(pid!, "SIGKILL");
}

test("a killed worker is replaced, and its request is answered all the same", async () => {
  const [expected] = await parse(1);
  const underWay = parse(100);
  await queued(1);
  killWorker();
  expect(await underWay).toEqual(Array(100).fill(expected));
  expect(await metric("framespan_workers_lost_total")).toBe(1);
});

test("a server whose idle worker is killed is not ready, and then is, with no request to prompt it", async () => {
  const readiness = async () => (await fetch(new URL("/readyz", url))).status;
  expect(await readiness()).toBe(200);
  killWorker();
  await until(async () => (await readiness()) === 503);
  await until(async () => (await readiness()) === 200);
});

test("SIGTERM lets the requests under way finish, and takes no new one", async () => {
  const underWay = parse(200);
  await queued(1);
  const exit = once(child, "exit");
  child.kill("SIGTERM");
  await until(() => log().includes("draining"));
  await expect(parse(1)).rejects.toThrow("fetch failed");
  expect(await underWay).toHaveLength(200);
  expect(await exit).toEqual([0, null]);
});
