import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { Redis } from "ioredis";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { Parser } from "../../src/index.js";
import { Connection } from "../../src/jobs/connection.js";
import { indexByQueue } from "../../src/jobs/index-by-queue.js";
import { runWorker } from "../../src/jobs/run-worker.js";
import { framespan, scratchFolder, start } from "../support/cli.js";
import { freePort, startRedis } from "../support/redis.js";
import { until } from "../support/server.js";
import { project, purchases } from "../support/store.js";

const scratch = scratchFolder();
const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

/** A new Redis for one test, in which the user `mia` has these rules. */
async function redisWith(rules: string, flags: string[] = []) {
  const port = await freePort();
  const server = await startRedis(port, mkdtempSync(join(scratch, "redis-")), flags);
  const admin = new Redis(port, "127.0.0.1");
  onTestFinished(() => {
    admin.disconnect();
    server.kill("SIGKILL");
  });
  await admin.call("ACL", "SETUSER", "mia", "on", ">secret", ...rules.split(" "));
  return { admin, url: `redis://mia:secret@127.0.0.1:${port}` };
}

function index(queue: string) {
  const { input, store } = project(scratch, { "a.jsonl": purchases(3) });
  return indexByQueue([input], { store, corpus: "c", queue });
}

function work(queue: string) {
  const stopping = new AbortController();
  return { stopping, ended: runWorker(parser, { queue, signal: stopping.signal, onNote() {} }) };
}

function command(url: string, ...args: string[]) {
  const child = start([...args, "--queue", url]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const running = { child, log: "", exit: once(child, "close") };
  child.stderr.on("data", (chunk) => (running.log += chunk));
  return running;
}

function indexCommand(url: string) {
  const { input, store } = project(scratch, { "a.jsonl": purchases(3) });
  return command(url, "index", input, "--store", store, "--corpus", "c");
}

/** The keys whose values have a text of the corpus. */
async function keysWithTexts(admin: Redis): Promise<string[]> {
  const keys = await admin.keys("*");
  const values = await Promise.all(keys.map((key) => admin.dumpBuffer(key)));
  return keys.filter((_, index) => values[index]?.includes("Mia bought"));
}

test.each(["~* +@all -@dangerous", "~* +@all -@admin", "~framespan:* +@all -@dangerous"])(
  "a user with %s can index and work",
  async (rules) => {
    const { admin, url } = await redisWith(rules);
    const { stopping, ended } = work(url);
    expect(await index(url)).toMatchObject({ added: 3, failed: 0 });
    stopping.abort();
    await ended;
    // Redis logs here each command that it refused.
    expect(await admin.call("ACL", "LOG")).toEqual([]);
  },
);

test.each([
  ["another key pattern", "~other:* +@all", /NOPERM.*~framespan:\*/],
  ["only some of the keys", "~framespan:[abiw]* +@all", /NOPERM.*~framespan:\*/],
  ["no scripts", "~* +@all -@scripting", /NOPERM.*\+@all/],
  ["no writing", "~* +@all -@write", /NOPERM|script|ACL/],
])("a user with %s ends both indexer and worker", async (_, rules, cause) => {
  const { url } = await redisWith(rules);
  const reason = { code: "QUEUE_UNAVAILABLE", message: expect.stringMatching(cause) };
  expect(await Promise.allSettled([index(url), work(url).ended])).toMatchObject([{ reason }, { reason }]);
});

test.each([
  ["no slots", []],
  ["all the slots", [0, 16383]],
])("a Cluster whose node has %s is refused by name", async (_, slots) => {
  const flags = ["--cluster-enabled", "yes", "--cluster-port", `${await freePort()}`];
  const { admin, url } = await redisWith("~* +@all", flags);
  if (slots.length > 0) await admin.call("CLUSTER", "ADDSLOTSRANGE", ...slots);
  const reason = { code: "QUEUE_UNAVAILABLE", message: expect.stringContaining("It is a Redis Cluster") };
  expect(await Promise.allSettled([index(url), work(url).ended])).toMatchObject([{ reason }, { reason }]);
});

test("a password that is changed in mid-run ends both commands with one line", async () => {
  const { admin, url } = await redisWith("~* +@all -@dangerous");
  // They use different databases, so that the indexer cannot finish.
  const [indexer, worker] = [indexCommand(url), command(`${url}/1`, "worker", "--workers", "1")];
  await until(() => indexer.log.includes("Waiting for") && worker.log.includes("Working with"));
  await admin.call("ACL", "SETUSER", "mia", "resetpass", ">other");
  await admin.call("CLIENT", "KILL", "USER", "mia");
  for (const running of [indexer, worker]) {
    expect(await running.exit).toEqual([1, null]);
    // A connection that was still being made is refused before any is seen to have gone.
    expect(running.log).toMatch(
      /^[^\n]*\n([^\n]*has gone[^\n]*\n)?error: Redis at [^\n]*WRONGPASS[^\n]*password\.\n$/,
    );
    expect(running.log).not.toContain("secret");
  }
});

test("texts expire while they are in Redis, and Ctrl-C removes them at once", async () => {
  const { admin, url } = await redisWith("~* +@all -@dangerous", ["--rdbcompression", "no"]);
  const indexer = indexCommand(url);
  await until(async () => (await admin.keys("*:wait")).length > 0);
  const [key, ...others] = await keysWithTexts(admin);
  expect([(await admin.ttl(key!)) > 0, others]).toEqual([true, []]);
  // The indexer renews them for as long as it runs.
  await admin.expire(key!, 30);
  await until(async () => (await admin.ttl(key!)) > 30);
  indexer.child.kill("SIGINT");
  expect(await indexer.exit).toEqual([null, "SIGINT"]);
  expect([await keysWithTexts(admin), await admin.keys("*job-*")]).toEqual([[], []]);
});

test("a job whose texts have expired is queued again", async () => {
  const { admin, url } = await redisWith("~* +@all");
  const indexing = index(url);
  await until(async () => (await admin.keys("*:wait")).length > 0);
  expect(await admin.del(await admin.keys("framespan:entries:*"))).toBe(1);
  const { stopping, ended } = work(url);
  expect(await indexing).toMatchObject({ added: 3, failed: 0 });
  stopping.abort();
  await ended;
});

test("rediss:// sends the server's name, and no address in its place", async () => {
  const names: string[] = [];
  const server = createServer({
    SNICallback(name, done) {
      names.push(name);
      done(new Error("There is no certificate."));
    },
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  for (const host of ["localhost", "127.0.0.1"]) {
    const url = `rediss://${host}:${(server.address() as AddressInfo).port}`;
    await expect(Connection.open(url, () => {})).rejects.toMatchObject({ code: "QUEUE_UNAVAILABLE" });
  }
  expect(names).toEqual(["localhost"]);
});

test.each([
  "--queue=redis//:hunter2@localhost",
  "--queue=redis://:hunter2@localhost:port",
  "--queue=redis://:hunter2%@localhost",
  "--queue=redis://hunter2#x@localhost",
  "--queue=redis://hunter2:1/x@localhost",
  "--qeueu=redis://:hunter2@localhost",
])("%s is refused without its password", async (flag) => {
  const { stderr, code } = await framespan(["index", "-", "--store", scratch, "--corpus", "c", flag]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: (Expected --queue|unknown option)/)]);
  expect(stderr).not.toContain("hunter2");
});

test("a Redis that comes back is waited for while it loads its data", async () => {
  const [port, folder] = [await freePort(), mkdtempSync(join(scratch, "redis-"))];
  const first = await startRedis(port, folder, ["--rdbcompression", "no"]);
  onTestFinished(() => void first.kill("SIGKILL"));
  const notes: string[] = [];
  const connection = await Connection.open(`redis://127.0.0.1:${port}`, (note) => notes.push(note));
  onTestFinished(() => connection.close());
  await connection.redis.mset(Array.from({ length: 400 }, (_, index) => `${index}`.padEnd(100)));
  await connection.redis.save();
  first.kill("SIGKILL");
  await until(() => notes.length > 0);
  const size = connection.guard(connection.redis.dbsize());
  const slowly = ["--key-load-delay", "8000", "--loading-process-events-interval-bytes", "1024"];
  const second = await startRedis(port, folder, slowly);
  onTestFinished(() => void second.kill("SIGKILL"));
  expect(await size).toBe(200);
  expect(await connection.redis.info("errorstats")).toContain("LOADING");
  expect(notes).toEqual([expect.stringContaining("has gone"), expect.stringContaining("is back")]);
});
