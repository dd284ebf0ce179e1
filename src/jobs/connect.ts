import { Redis } from "ioredis";
import { FramespanError, messageOf } from "../errors.js";

const RECONNECT_DELAY = 500;

/** A connection that must succeed now. If it is lost later, commands wait until Redis is back. */
export async function connect(url: string, onNote: (message: string) => void): Promise<Redis> {
  // The address is shown without its password.
  const { host } = new URL(url);
  let state: "new" | "up" | "down" = "new";
  let cause: unknown;
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => (state === "new" ? null : RECONNECT_DELAY),
  });
  redis.on("error", (error) => {
    cause ??= error;
  });
  redis.on("reconnecting", () => {
    if (state === "up") onNote(`Redis at ${host} has gone. Waiting for it.`);
    state = "down";
  });
  redis.on("ready", () => {
    if (state === "down") onNote(`Redis at ${host} is back.`);
    state = "up";
  });
  try {
    await redis.connect();
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new FramespanError(
      "QUEUE_UNAVAILABLE",
      `Redis at ${host} cannot be used (${messageOf(cause ?? error)}).`,
    );
  }
}
