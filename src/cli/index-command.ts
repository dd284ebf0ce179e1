import { Command, InvalidArgumentError, Option } from "commander";
import { FramespanError, messageOf } from "../errors.js";
import type { IndexOptions, IndexSummary } from "../store/indexing/options.js";
import { type InputFlags, readOptionsOf, withInputFlags } from "./input-flags.js";
import { numberFrom, type ParserFlags, withParser, withParserFlags } from "./options.js";
import { warn } from "./output.js";
import { duration, ProgressBar } from "./progress.js";
import {
  type CorpusFlags,
  corpusOption,
  counted,
  queueOption,
  shardSecondsOption,
  storeOption,
} from "./store-flags.js";

interface Flags extends ParserFlags, InputFlags, CorpusFlags {
  pathFields?: RegExp;
  metadata?: string;
  on?: string;
  idPrefix?: string;
  limit?: number;
  prune?: boolean;
  keep?: boolean;
  shardSeconds?: number;
  queue?: string;
}

export function indexCommand(): Command {
  const command = new Command("index")
    .description("parse documents into a corpus that can be questioned")
    .argument("[paths...]", "texts, documents and tables, or folders of them; - is standard input")
    .addOption(corpusOption())
    .addOption(storeOption("a store, or a new or empty folder"))
    .option(
      "--path-fields <pattern>",
      "take metadata from each file's path, as in '(?<year>\\d{4})-(?<speaker>\\w+)'",
      patternOf,
    )
    .option(
      "--metadata <file>",
      "a table of more metadata; with no paths, it is added to the stored corpus, with no parsing",
      onlyOnce,
    )
    .option("--on <field>", "the field, or id, that picks a document's row of --metadata; or FIELD=COLUMN")
    .option("--id-prefix <text>", "put this before every id")
    .option(
      "--limit <count>",
      "read only the first records, as a trial, and remove nothing",
      numberFrom("whole number", 1),
    )
    .option("--prune", "mirror the files: remove what came from these paths and is no longer in them")
    .addOption(
      new Option("--keep", "add to what is there: keep what the run would otherwise lose").conflicts("prune"),
    )
    .addOption(shardSecondsOption())
    .addOption(queueOption('let "framespan worker" processes parse, through this Redis'));
  return withParserFlags(withInputFlags(command)).action(index);
}

async function index(paths: string[], flags: Flags): Promise<void> {
  if (paths.length === 0) return addMetadata(flags);
  const { store, corpus, metadata, on, sentences, pathFields, idPrefix, limit, prune, keep, shardSeconds } =
    flags;
  const { plainFormat: _, ...reading } = readOptionsOf(flags);
  const summary = await ProgressBar.showing((listeners, bar) => {
    const options: IndexOptions = {
      ...reading,
      ...{ store, corpus, metadata, on, sentences, pathFields, idPrefix, limit, prune, keep, shardSeconds },
      ...listeners,
      onFailure: ({ message }) => bar.say(`error: ${message}`),
    };
    return run(paths, options, flags);
  });
  const counts = (["added", "replaced", "unchanged", "removed", "failed"] as const).map(
    (what) => `${summary[what].toLocaleString("en")} ${what}`,
  );
  warn(
    `${corpus}: ${counts.join(", ")}. Parsed ${counted(summary.sentences, "sentence")} in ${duration(process.uptime())}.`,
  );
  if (summary.failed > 0) process.exitCode = 1;
}

async function addMetadata(flags: Flags): Promise<void> {
  const { store, corpus, metadata, on } = flags;
  if (metadata === undefined || on === undefined)
    throw new FramespanError("INVALID_OPTION", "Give the paths to index, or --metadata with --on.");
  const { joinMetadata } = await import("../store/indexing/join-metadata.js");
  const { tableOptions } = await import("../store/indexing/metadata-table.js");
  const reading = tableOptions.parse(readOptionsOf(flags));
  const changed = await joinMetadata({ ...reading, store, corpus, metadata, on });
  warn(`${corpus}: the metadata of ${counted(changed, "document")} changed.`);
}

/**
 * Indexes here or through the queue. Its imports are dynamic, because DuckDB and BullMQ are slow to load and
 * `parse` needs neither.
 */
async function run(paths: string[], options: IndexOptions, flags: Flags): Promise<IndexSummary> {
  const { queue, model, decoder } = flags;
  if (queue !== undefined) {
    const { indexByQueue } = await import("../jobs/index-by-queue.js");
    return indexByQueue(paths, { ...options, queue, model, decoder });
  }
  const loading = import("../store/indexing/index-files.js");
  return withParser(flags, async (parser) => (await loading).indexFiles(parser, paths, options));
}

/** Commander would keep only the last. */
function onlyOnce(file: string, earlier: string | undefined): string {
  if (earlier === undefined) return file;
  throw new InvalidArgumentError("Give one table in a run. Add another in a run that has no paths.");
}

function patternOf(source: string): RegExp {
  if (!/\(\?P?<\w/.test(source))
    throw new InvalidArgumentError("Expected named groups, such as (?<year>\\d{4}).");
  try {
    // Python spells a named group with a P.
    return new RegExp(source.replaceAll("(?P<", "(?<"));
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}
