import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Queue, Worker } from "bullmq";
import { afterAll, expect, test, vi } from "vitest";
import { Parser } from "../../src/host/parser.js";
import { Connection } from "../../src/jobs/connection.js";
import { indexByQueue } from "../../src/jobs/index-by-queue.js";
import { parseJob } from "../../src/jobs/parse-job.js";
import { Payloads } from "../../src/jobs/payloads.js";
import { type JobData, KEY_PREFIX, queueNameOf } from "../../src/jobs/protocol.js";
import { runWorker } from "../../src/jobs/run-worker.js";
import { indexFiles } from "../../src/store/indexing/index-files.js";
import { scratchFolder, start } from "../support/cli.js";
import { freePort, startRedis } from "../support/redis.js";
import { project, purchases, tablesOf } from "../support/store.js";

const scratch = scratchFolder();
const parser = await Parser.load({ workers: 1 });
const children: ChildProcess[] = [];
afterAll(async () => {
  for (const child of children) child.kill("SIGKILL");
  await parser.close();
});

const until = (holds: () => boolean | Promise<boolean>) =>
  vi.waitUntil(holds, { timeout: 240_000, interval: 20 });

const port = await freePort();
const url = `redis://127.0.0.1:${port}`;
let redis = await startRedis(port, scratch);
afterAll(() => void redis.kill("SIGKILL"));

function command(...args: string[]) {
  const child = start([...args, "--queue", url]);
  children.push(child);
  const running = { child, log: "", exit: once(child, "close") };
  child.stderr.on("data", (chunk) => (running.log += chunk));
  return running;
}

test("the corpus equals that of one process, though a worker is killed in mid-job and Redis is restarted", async () => {
  const long = JSON.stringify({ id: "long", text: "Tom sold the old car to his sister. ".repeat(60) });
  const bad = JSON.stringify({
    id: "bad",
    text: "Hi",
    targets: [{ spans: [{ start: 0, end: 2 }], frame: "Nope" }],
  });
  const { folder, input, store } = project(scratch, {
    "a.jsonl": `${long}\n${bad}\n${purchases(6)}${long.replace("long", "last")}`,
  });
  const watching = await Connection.open(url, () => {});
  const queue = new Queue<JobData>(queueNameOf(parser), {
    connection: watching.redis,
    prefix: KEY_PREFIX,
  }).on("error", () => {});
  async function isActive(id: string) {
    for (const job of await queue.getActive()) {
      const entries = job && (await new Payloads(watching.redis).get(job.id!, "entries"));
      if (entries?.some((entry) => entry.id === id)) return job;
    }
  }

  const indexer = command("index", input, "--store", store, "--corpus", "c", "--shard-seconds", "0.02");
  const doomed = command("worker", "--workers", "1");
  await until(async () => (await isActive("long")) !== undefined);
  doomed.child.kill("SIGKILL");
  const orphan = (await isActive("long"))!;
  const survivor = command("worker", "--workers", "1");
  // The dead worker's job is noticed, and is under way again, when Redis goes.
  await until(async () => ((await isActive("long")) ?? orphan).id !== orphan.id);
  redis.kill("SIGKILL");
  await until(() => indexer.log.includes("has gone"));
  redis = await startRedis(port, scratch);

  expect((await indexer.exit)[0]).toBe(1);
  expect(indexer.log).toMatch(/error: Line 2 of .*"Nope"/);
  expect(indexer.log).toMatch(/is back[\s\S]*c: 8 added, .* 1 failed/);
  await indexFiles(parser, [input], { store: join(folder, "alone"), corpus: "c" });
  expect(await tablesOf(store)).toEqual(await tablesOf(join(folder, "alone")));
  survivor.child.kill("SIGTERM");
  expect((await survivor.exit)[0]).toBe(0);
  await queue.close();
  watching.close();
});

test("unfit workers are refused, and a document that fails every job it is in fails alone", async () => {
  const { input, store } = project(scratch, { "a.jsonl": purchases(4) });
  const [notes, failures]: [string[], string[]] = [[], []];
  const indexing = indexByQueue([input], {
    ...{ store, corpus: "c", queue: url },
    onNote: (note) => notes.push(note),
    onFailure: ({ message }) => failures.push(message),
  });
  await until(() => notes.some((note) => note.startsWith("Waiting for")));
  const options = { queue: url, signal: new AbortController().signal, onNote() {} };
  const other = Object.create(parser, { model: { value: "other@1" } });
  await expect(runWorker(other, options)).rejects.toMatchObject({ code: "MODEL_MISMATCH" });
  await expect(runWorker(parser, { ...options, store: input })).rejects.toThrow(
    "does not see the indexer's store",
  );

  const connection = await Connection.open(url, () => {});
  const worker = new Worker<JobData>(
    queueNameOf(parser),
    async ({ id: jobId, data }) => {
      const payloads = new Payloads(connection.redis);
      const entries = (await payloads.get(jobId!, "entries"))!;
      if (entries.some(({ id }) => id === "2")) throw new Error("Poisoned");
      // A job that is done twice counts once.
      await parseJob(parser, store, data, entries);
      await payloads.put(jobId!, "result", await parseJob(parser, store, data, entries));
    },
    { connection: connection.redis, prefix: KEY_PREFIX },
  );
  expect(await indexing).toMatchObject({ added: 3, failed: 1 });
  expect(failures).toEqual([expect.stringMatching(/^Line 3 of .*Poisoned/)]);
  expect((await tablesOf(store)).documents.map((row) => row.document_id)).toEqual(["0", "1", "3"]);
  await worker.close();
  connection.close();
});

test("a Redis that has stopped is refused at once, and its password is not shown", async () => {
  redis.kill("SIGKILL");
  await once(redis, "exit");
  await expect(Connection.open(url.replace("//", "//:secret@"), () => {})).rejects.toMatchObject({
    code: "QUEUE_UNAVAILABLE",
    message: expect.not.stringContaining("secret"),
  });
});
