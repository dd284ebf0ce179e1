import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_MAX_QUEUE } from "../server/parse-queue.js";
import type { ServerOptions } from "../server/server.js";
import { numberFrom, type ParserFlags, withParser, withParserFlags } from "./options.js";
import { warn } from "./output.js";
import { storeOption } from "./store-flags.js";

interface Flags extends ParserFlags, ServerOptions {
  framenet?: string | false;
  store?: string;
  maxQueue: number;
  logLevel: string;
}

export function serveCommand(): Command {
  const command = new Command("serve")
    .description("serve the explorer at / and GraphQL at /graphql")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option(
      "--port <number>",
      "the port to listen on; 0 takes a free one",
      numberFrom("whole number", 0, 65535),
      4000,
    )
    .addOption(storeOption("also serve the corpora of this store").makeOptionMandatory(false))
    .option(
      "--framenet <path>",
      "a FrameNet folder or zip, for definitions and examples (default: look for one)",
    )
    .option("--no-framenet", "attach no FrameNet release")
    .option(
      "--cors <origins>",
      "let pages from these origins call the API, with commas between, or * for all",
      listOf(originOf),
    )
    .addOption(
      new Option("--token <secret>", "require this bearer token").env("FRAMESPAN_TOKEN").argParser(tokenOf),
    )
    .option(
      "--allow-host <names>",
      "on loopback with no token, answer to these host names too",
      listOf(String),
    )
    .option(
      "--max-queue <requests>",
      "how many requests may be parsed or wait at a time",
      numberFrom("whole number", 1),
      DEFAULT_MAX_QUEUE,
    )
    .option(
      "--drain-seconds <seconds>",
      "how long the requests under way get after SIGTERM or SIGINT",
      numberFrom("number", 0, 86_400),
      25,
    )
    .addOption(
      new Option("--log-level <level>", "the least that is logged; debug adds the messages of faults")
        .choices(["debug", "info", "warn", "error", "silent"])
        .default("info"),
    );
  return withParserFlags(command).action(serve);
}

async function serve(flags: Flags): Promise<void> {
  // graphql-js reads this when it loads, and without it makes slow development checks on every value.
  process.env.NODE_ENV ??= "production";
  // V8 would let garbage grow to four times the live heap, so that memory climbed for many minutes before it settled.
  setFlagsFromString("--heap-growing-percent=50");
  // Apollo takes a while to load, and no other command needs it.
  const [{ createApi }, { startServer }, { createLogger, logFault }] = await Promise.all([
    import("../server/api.js"),
    import("../server/server.js"),
    import("../server/http/log.js"),
  ]);
  const logger = createLogger(flags.logLevel);
  const onError = (error: unknown): void => logFault(logger, error);
  await withParser(flags, async (parser) => {
    const { framenet, store, maxQueue } = flags;
    const api = await createApi({ parser, framenet, store, maxQueue, onWarning: warn, onError });
    try {
      const server = await startServer(api, logger, flags);
      // graphql-js can leave a rejection unhandled when two items of a list fail, which must not end the server.
      process.on("unhandledRejection", onError);
      const stopping = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
      warn(`Serving ${parser.model} at ${server.origin}/graphql and the explorer at ${server.origin}/`);
      if (!api.services.prose && framenet !== false)
        warn('For definitions and examples, run "framespan data fetch" or give --framenet.');
      if (!server.isLoopback && flags.token === undefined)
        warn(
          "warning: Anyone who can reach this address can use the server. Set FRAMESPAN_TOKEN to require a token.",
        );
      await stopping;
      logger.info("draining");
      await server.stop();
    } finally {
      await api.close();
    }
  });
}

/** Reads a flag that may be repeated, or hold several values between commas. */
function listOf(read: (value: string) => string): (value: string, earlier?: string[]) => string[] {
  return (value, earlier = []) => [...earlier, ...value.split(",").map((item) => read(item.trim()))];
}

/** Normalises an origin to the form that a browser sends: in lower case, with no path and no default port. */
function originOf(value: string): string {
  if (value === "*") return value;
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (url?.host && !url.host.includes("*")) return `${url.protocol}//${url.host}`;
  throw new InvalidArgumentError("Expected origins such as http://localhost:5173, or *.");
}

function tokenOf(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("Expected a token, but it is empty.");
  return value.trim();
}
