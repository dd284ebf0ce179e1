import { once } from "node:events";
import type { Server } from "node:http";
import { setTimeout as delay } from "node:timers/promises";

/** Milliseconds between looks for connections that have finished their last request. */
const SWEEP_INTERVAL = 50;

/** Takes no new connection, and waits for the requests under way. Those that outlast the time are cut off. */
export async function drain(server: Server, seconds: number): Promise<void> {
  // Without this, a busy client could keep its connection in use to the end.
  server.prependListener("request", (_request, response) => response.setHeader("connection", "close"));
  const sweep = setInterval(() => server.closeIdleConnections(), SWEEP_INTERVAL);
  const deadline = setTimeout(() => server.closeAllConnections(), seconds * 1000);
  await once(server.close(), "close");
  clearInterval(sweep);
  clearTimeout(deadline);
  // The requests that were cut off learn of it a moment later, and must do so before the parser closes under them.
  await delay(SWEEP_INTERVAL);
}
