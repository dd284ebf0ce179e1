import { Command } from "commander";
import { type ParserFlags, withParser, withParserFlags } from "./options.js";
import { warn } from "./output.js";
import { queueOption, storeOption } from "./store-flags.js";

export function workerCommand(): Command {
  const command = new Command("worker")
    .description('parse the jobs of "framespan index --queue", until stopped')
    .addOption(queueOption("the Redis that the indexer uses").makeOptionMandatory())
    .addOption(
      storeOption(
        "where this machine has the shared store (default: at the indexer's path)",
      ).makeOptionMandatory(false),
    );
  return withParserFlags(command).action(work);
}

async function work(flags: ParserFlags & { queue: string; store?: string }): Promise<void> {
  const { runWorker } = await import("../jobs/run-worker.js");
  await withParser(flags, (parser) => {
    const stopping = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
    return runWorker(parser, {
      queue: flags.queue,
      store: flags.store,
      signal: stopping.signal,
      onNote: warn,
    });
  });
}
