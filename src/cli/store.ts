import { Command } from "commander";
import { textTable } from "../output/text-table.js";
import { withParserFlags } from "./options.js";
import { warn, write } from "./output.js";
import { remove } from "./store/delete.js";
import { forEachCorpus, reportDamage, type StoreFlags } from "./store/each-corpus.js";
import { repair, reparse, verify } from "./store/upkeep.js";
import { corpusOption, counted, shardSecondsOption, storeOption } from "./store-flags.js";

export function storeCommand(): Command {
  const command = new Command("store").description(
    "list, delete from, compact, check or repair the corpora of a store",
  );
  const onCorpora = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .addOption(corpusOption().makeOptionMandatory(false))
      .addOption(storeOption());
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
    .option("--all", "remove the corpus itself, with its earlier parses")
    .option("--yes", "do not ask first, as --all does on a terminal")
    .action(remove);
  onCorpora("compact", "merge small shards").action(compact);
  onCorpora("verify", "check every file against its checksum").action(verify);
  withParserFlags(onCorpora("repair", "rebuild what is damaged from what is left")).action(repair);
  withParserFlags(
    command
      .command("reparse")
      .description("parse a corpus's stored texts again, and keep the earlier parses beside it")
      .addOption(corpusOption())
      .addOption(storeOption())
      .addOption(shardSecondsOption()),
  ).action(reparse);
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

async function compact(flags: StoreFlags): Promise<void> {
  const { compactCorpus } = await import("../store/maintain.js");
  await forEachCorpus(flags, async (name) => {
    const { before, after } = await compactCorpus(flags.store, name);
    warn(`${name}: ${counted(before, "shard")} before, ${after} now.`);
  });
}
