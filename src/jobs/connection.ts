import { isIP } from "node:net";
import { Redis, ReplyError } from "ioredis";
import { FramespanError, messageOf } from "../errors.js";
import { KEY_PREFIX } from "./protocol.js";

const RECONNECT_DELAY = 500;

/** These two keys have different hash slots, so only a Redis Cluster refuses a command that names both. */
const PROBE_KEYS = [`${KEY_PREFIX}:a`, `${KEY_PREFIX}:b`];

/** The replies of a Redis that will be ready soon: it is loading its data, or running someone's long script. */
const NOT_YET = /^(LOADING|BUSY) /;

/** What `reconnectOnError` returns to have ioredis connect again and resend the command. */
const RESEND = 2;

const ADVICE: [reply: RegExp, advice: string][] = [
  [/^(WRONGPASS|NOAUTH)/, "Give --queue the current user and password"],
  [
    /^(MOVED|ASK|CROSSSLOT|CLUSTERDOWN)|cluster mode/,
    "It is a Redis Cluster, and the queue needs a single server",
  ],
  [/NOPERM|user executing the script|ACL/, `Its user needs the rules ~${KEY_PREFIX}:* +@all -@dangerous`],
];

/**
 * A connection to Redis. If Redis goes away, commands wait until it is back. If Redis refuses anything, waiting
 * would not help, so the connection has failed for good.
 */
export class Connection {
  readonly redis: Redis;
  /** The address without its password, for messages. */
  readonly #host: string;
  readonly #failure = new AbortController();
  #state: "new" | "up" | "down" = "new";

  private constructor(url: string, onNote: (message: string) => void) {
    const { host, hostname, protocol } = new URL(url);
    this.#host = host;
    // Node sends no server name (SNI) unless it is given one, and TLS allows no IP address there.
    const isNamed = !isIP(hostname.replace(/^\[|\]$/g, ""));
    this.redis = new Redis(url, {
      lazyConnect: true,
      maxRetriesPerRequest: null,
      // The check would use INFO, which is among the commands that `-@dangerous` forbids.
      enableReadyCheck: false,
      retryStrategy: () => (this.#state === "new" ? null : RECONNECT_DELAY),
      reconnectOnError: ({ message }) => this.#state !== "new" && NOT_YET.test(message) && RESEND,
      ...(protocol === "rediss:" && isNamed && { tls: { servername: hostname } }),
    });
    this.redis.on("error", (error) => (this.#state === "new" ? this.#fail(error) : this.check(error)));
    this.redis.on("reconnecting", () => {
      if (this.#state !== "up") return;
      this.#state = "down";
      onNote(`Redis at ${host} has gone. Waiting for it.`);
      this.redis.exists(PROBE_KEYS).then(
        () => {
          this.#state = "up";
          onNote(`Redis at ${host} is back.`);
        },
        (error) => this.check(error),
      );
    });
  }

  /** It rejects with `QUEUE_UNAVAILABLE` unless Redis can be used now. */
  static async open(url: string, onNote: (message: string) => void): Promise<Connection> {
    const connection = new Connection(url, onNote);
    const { redis } = connection;
    await redis
      .connect()
      .then(() => redis.exists(PROBE_KEYS))
      .catch((error) => connection.#fail(error));
    if (connection.#failure.signal.aborted) {
      connection.close();
      throw connection.#failure.signal.reason;
    }
    connection.#state = "up";
    return connection;
  }

  /** Whether a command would be answered now. */
  get isUsable(): boolean {
    return this.#state === "up" && this.redis.status === "ready" && !this.#failure.signal.aborted;
  }

  /** Fails the connection if an error is a refusal by Redis. Others, such as a lost socket or lock, mend themselves. */
  check(error: unknown): void {
    if (error instanceof ReplyError) this.#fail(error);
  }

  /** Waits for some work, but rejects with `QUEUE_UNAVAILABLE` as soon as the connection fails. */
  guard<Result>(work: Promise<Result>): Promise<Result> {
    const { signal } = this.#failure;
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(signal.reason);
      if (signal.aborted) stop();
      signal.addEventListener("abort", stop);
      work
        .then(resolve, (error) => {
          this.check(error);
          reject(error);
        })
        .finally(() => signal.removeEventListener("abort", stop));
    });
  }

  close(): void {
    this.redis.disconnect();
  }

  /** Only the first cause is kept. */
  #fail(cause: unknown): void {
    // A name with several addresses fails with an AggregateError, whose own message is empty.
    const said = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause).split("\n")[0]!;
    const advice = ADVICE.find(([reply]) => reply.test(said))?.[1];
    this.#failure.abort(
      new FramespanError(
        "QUEUE_UNAVAILABLE",
        `Redis at ${this.#host} cannot be used (${said}).${advice ? ` ${advice}.` : ""}`,
      ),
    );
  }
}
