import { once } from "node:events";
import { Command } from "commander";
import { numberFrom, type ParserFlags, withParser, withParserFlags } from "./options.js";
import { warn } from "./output.js";

interface Flags extends ParserFlags {
  host: string;
  port: number;
}

export function serveCommand(): Command {
  const command = new Command("serve")
    .description("serve GraphQL at /graphql")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option(
      "--port <number>",
      "the port to listen on; 0 takes a free one",
      numberFrom("whole number", 0, 65535),
      4000,
    );
  return withParserFlags(command).action(serve);
}

async function serve(flags: Flags): Promise<void> {
  // Apollo takes a while to load, and no other command needs it.
  const { startServer } = await import("../server/server.js");
  await withParser(flags, async (parser) => {
    const server = await startServer(parser, flags);
    const stopping = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    warn(`Serving ${parser.model} at ${server.url}`);
    await stopping;
    await server.stop();
  });
}
