import { once } from "node:events";
import { createServer, get } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { drainerOf } from "../../src/server/http/drain.js";

/** Longer than any test may take, so a drain that waits for its deadline fails. */
const FOR_EVER = 3600;

async function serving(answer) {
  const server = createServer();
  const drain = drainerOf(server);
  await once(server.on("request", answer).listen(0, "127.0.0.1"), "listening");
  return { server, drain, address: { host: "127.0.0.1", port: server.address().port } };
}

test("a response that has ended, but that its client has yet to read, arrives whole", async () => {
  const size = 30 * 2 ** 20;
  const { drain, address } = await serving((_, response) => response.end(Buffer.alloc(size)));
  const [response] = await once(get(address), "response");
  const drained = drain(FOR_EVER);
  expect((await buffer(response)).length).toBe(size);
  await drained;
});

test("a connection that has sent nothing is closed at once", async () => {
  const { server, drain, address } = await serving(() => {});
  const spare = connect(address).resume();
  await once(server, "connection");
  const [[hadError]] = await Promise.all([once(spare, "close"), drain(FOR_EVER)]);
  expect(hadError).toBe(false);
});

test("a request that outlasts the time is cut off", async () => {
  const { server, drain, address } = await serving(() => {});
  const failure = once(get(address), "error");
  await once(server, "request");
  await drain(0);
  expect(await failure).toMatchObject([{ code: "ECONNRESET" }]);
});
