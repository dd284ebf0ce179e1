import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { setImmediate, setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { Downloads } from "../../src/server/corpus/downloads.js";
import { until } from "../support/server.js";

const PIECES = Array.from({ length: 5 }, (_, index) => Buffer.alloc(100_000, index));

const making = { now: 0, most: 0 };

/** Starts a download whose client reads nothing until `read` is called. */
function download(downloads: Downloads, kind: "paged" | "whole") {
  const response = new PassThrough();
  const leaving = new AbortController();
  response.once("close", () => leaving.abort());
  let made = 0;
  async function* pieces() {
    for (const piece of PIECES) {
      making.most = Math.max(making.most, ++making.now);
      await setImmediate();
      making.now--;
      made++;
      yield piece;
    }
  }
  const sent = downloads.send(
    downloads[kind](async () => pieces(), leaving.signal),
    response,
    leaving.signal,
  );
  return {
    response,
    made: () => made,
    outcome: sent.then(
      () => "sent",
      () => "cut off",
    ),
    isWhole: async () => (await buffer(response)).equals(Buffer.concat(PIECES)),
  };
}

test.each([
  ["paged", 1],
  ["whole", 5],
] as const)(
  "ten stalled %s downloads are made one at a time, hold up no other, and go on when they are read",
  async (kind, made) => {
    const downloads = new Downloads(32, 1);
    const stalled = Array.from({ length: 10 }, () => download(downloads, kind));
    expect(await download(downloads, kind).isWhole()).toBe(true);
    await setTimeout(10);
    expect(stalled.map((each) => each.made())).toEqual(Array(10).fill(made));
    expect(await Promise.all(stalled.map((each) => each.isWhole()))).toEqual(Array(10).fill(true));
    expect(making.most).toBe(1);
  },
);

test.each(["paged", "whole"] as const)(
  "nothing is made for a %s download whose client has left",
  async (kind) => {
    const downloads = new Downloads();
    const [first, second] = [download(downloads, kind), download(downloads, kind)];
    second.response.destroy();
    expect([await first.isWhole(), await second.outcome, second.made()]).toEqual([true, "cut off", 0]);
  },
);

test("a stalled download loses its place to one that waits", async () => {
  const downloads = new Downloads(1, 1);
  const stalled = download(downloads, "paged");
  await until(() => stalled.made() > 0);
  expect(await download(downloads, "paged").isWhole()).toBe(true);
  expect(await stalled.outcome).toBe("cut off");
});
