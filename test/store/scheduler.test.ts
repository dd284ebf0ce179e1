import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { setImmediate, setTimeout } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { Scheduler } from "../../src/store/query/scheduler.js";
import { raw } from "../../src/store/sql.js";
import { Store } from "../../src/store/store.js";
import { FORMAT_1_STORE } from "../support/store.js";

const store = await Store.open(FORMAT_1_STORE);
const corpus = await store.corpus("reports");
afterAll(() => store.close());

/** It would run for years, so a test that fails to stop it runs out of time. */
const ENDLESS = raw("SELECT max(hash(range)) FROM range(1000000000000000000)");

const endless = (signal: AbortSignal) => corpus.read(({ all }) => all(ENDLESS), { signal });

test("a statement stops at whatever moment it is aborted", async () => {
  for (let turns = 0; turns < 40; turns++) {
    const leaving = new AbortController();
    const running = endless(leaving.signal);
    for (let turn = 0; turn < turns; turn++) await (turn < 30 ? setImmediate() : setTimeout(1));
    leaving.abort("gone");
    await expect(running).rejects.toBe("gone");
  }
});

test("files are read and a small question is answered beside more long ones than libuv has threads", async () => {
  const callers = Array.from({ length: 6 }, () => new AbortController());
  const outcomes = Promise.allSettled(callers.map(({ signal }) => endless(signal)));
  await setTimeout(100);
  expect(await readFile("package.json", "utf8")).toContain("framespan");
  expect(await corpus.countDocuments()).toBe(4);
  for (const caller of callers) caller.abort("gone");
  expect(await outcomes).toEqual(callers.map(() => ({ status: "rejected", reason: "gone" })));
});

test("callers take turns, and one that leaves loses its turn", async () => {
  const scheduler = new Scheduler(1);
  const order: string[] = [];
  const run = (name: string, caller: object, signal?: AbortSignal) =>
    scheduler.run(async () => void order.push(name), caller, signal);
  const [greedy, modest, leaving] = [{}, {}, new AbortController()];
  // These two hold the regular lane and the express lane, while the others queue.
  const [regular, express] = [new AbortController(), new AbortController()];
  const holding = [regular, express].map(({ signal }) => scheduler.run(() => once(signal, "abort"), {}));
  const queued = [run("a1", greedy), run("a2", greedy), run("a3", greedy), run("b1", modest)];
  const left = run("c1", leaving, leaving.signal);
  leaving.abort("gone");
  await expect(left).rejects.toBe("gone");
  regular.abort();
  await Promise.all(queued);
  express.abort();
  await Promise.all(holding);
  expect(order).toEqual(["a1", "b1", "a2", "a3"]);
});

test("a statement that overruns the express lane is run again in a regular one", async () => {
  const scheduler = new Scheduler(1);
  const released = new AbortController();
  const holding = scheduler.run(() => once(released.signal, "abort"), {});
  let attempts = 0;
  const slow = scheduler.run(async (signal) => {
    if (++attempts > 1) return "done";
    await once(signal, "abort");
    throw signal.reason;
  }, {});
  expect(await scheduler.run(async () => attempts, {})).toBe(1);
  released.abort();
  expect([await slow, attempts]).toEqual(["done", 2]);
  await holding;
});
