import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a Redis on loopback, for the caller to kill. It saves nothing, so a restart loses every job. */
export async function startRedis(port: number, folder: string, flags: string[] = []): Promise<ChildProcess> {
  const redis = spawn("redis-server", [
    "--port",
    `${port}`,
    "--bind",
    "127.0.0.1",
    "--save",
    "",
    "--dir",
    folder,
    ...flags,
  ]);
  let log = "";
  await new Promise((resolve, reject) => {
    redis.stdout.on("data", (chunk) => {
      log += chunk;
      if (/ready to accept/i.test(log)) resolve(undefined);
    });
    redis.once("error", reject).once("close", () => reject(new Error(log)));
  });
  return redis;
}
