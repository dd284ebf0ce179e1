import { once } from "node:events";
import type { Server } from "node:http";
import { type Socket, Server as TcpServer } from "node:net";
import { setTimeout as delay } from "node:timers/promises";

/** Milliseconds in which a request that was cut off learns of it. */
const GRACE = 50;

/**
 * Gives a function that stops a server: it takes no new connection, and waits for the requests under way. Those that
 * outlast the time are cut off.
 *
 * It counts each connection's responses itself. Node would take one that is still being sent for idle, and a browser's
 * spare connection, which has sent nothing, for busy.
 */
export function drainerOf(server: Server): (seconds: number) => Promise<void> {
  const connections = new Map<Socket, { responses: number }>();
  function closeIfIdle(socket: Socket): void {
    if (!server.listening && connections.get(socket)?.responses === 0) socket.destroySoon();
  }
  server.on("connection", (socket) => {
    connections.set(socket, { responses: 0 });
    socket.on("close", () => connections.delete(socket));
  });
  server.on("request", ({ socket }, response) => {
    // Without this, a busy client could keep its connection in use to the end.
    if (!server.listening) response.setHeader("connection", "close");
    const connection = connections.get(socket)!;
    connection.responses++;
    response.on("close", () => {
      connection.responses--;
      closeIfIdle(socket);
    });
  });

  return async (seconds) => {
    const deadline = setTimeout(() => server.closeAllConnections(), seconds * 1000);
    // An HTTP server's own `close` would also end the connections that Node takes for idle.
    const closed = once(TcpServer.prototype.close.call(server), "close");
    for (const socket of connections.keys()) closeIfIdle(socket);
    await closed;
    clearTimeout(deadline);
    // The requests that were cut off must learn of it before the parser closes under them.
    await delay(GRACE);
  };
}
