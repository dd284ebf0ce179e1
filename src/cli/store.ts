import { Command } from "commander";
import { FramespanError, messageOf } from "../errors.js";
import { textTable } from "../output/text-table.js";
import { hasCode } from "../store/files.js";
import { warn, write } from "./output.js";
import { type CorpusFlags, corpusOption, counted, storeOption } from "./store-flags.js";

export function storeCommand(): Command {
  const command = new Command("store").description("list, delete from or compact the corpora of a store");
  command
    .command("list")
    .description("show the corpora and their metadata fields")
    .addOption(storeOption())
    .action(list);
  command
    .command("delete")
    .description("remove some documents, or a whole corpus")
    .argument("[ids...]", "the ids of the documents")
    .addOption(corpusOption())
    .addOption(storeOption())
    .option("--all", "remove the corpus itself")
    .action(remove);
  command
    .command("compact")
    .description("merge small shards")
    .addOption(corpusOption().makeOptionMandatory(false))
    .addOption(storeOption())
    .action(compact);
  return command;
}

async function list(flags: { store: string }): Promise<void> {
  const { Store } = await import("../store/store.js");
  const store = await Store.open(flags.store);
  try {
    const rows = (await store.corpora()).map(async (corpus) => {
      const fields = await corpus.fields();
      const described = fields.map(({ name, type }) => `${name} (${type})`).join(", ");
      return [corpus.name, corpus.documentCount, corpus.sentenceCount, corpus.model, described];
    });
    await write(textTable(["corpus", "documents", "sentences", "model", "fields"], await Promise.all(rows)));
    for (const { message } of await store.damagedCorpora()) reportDamage(message);
  } finally {
    store.close();
  }
}

async function remove(
  ids: string[],
  { store, corpus, all = false }: CorpusFlags & { all?: boolean },
): Promise<void> {
  if (all === ids.length > 0)
    throw new FramespanError(
      "INVALID_OPTION",
      "Give either the ids of documents, or --all to remove the whole corpus.",
    );
  const { deleteCorpus, deleteDocuments } = await import("../store/maintain.js");
  await (all ? deleteCorpus(store, corpus) : deleteDocuments(store, corpus, ids));
  warn(`${corpus}: removed ${all ? "the corpus" : counted(new Set(ids).size, "document")}.`);
}

async function compact({ store, corpus }: { store: string; corpus?: string }): Promise<void> {
  const [{ compactCorpus }, { corpusNames }, { findStore }] = await Promise.all([
    import("../store/maintain.js"),
    import("../store/manifest.js"),
    import("../store/layout.js"),
  ]);
  for (const name of corpus === undefined ? await corpusNames(await findStore(store)) : [corpus]) {
    try {
      const { before, after } = await compactCorpus(store, name);
      warn(`${name}: ${counted(before, "shard")} before, ${after} now.`);
    } catch (error) {
      if (!hasCode(error, "STORE_DAMAGED")) throw error;
      reportDamage(messageOf(error));
    }
  }
}

/** Reports a damaged corpus and sets the exit code, but lets the command go on with the others. */
function reportDamage(message: string): void {
  warn(`error: ${message}`);
  process.exitCode = 1;
}
