import { createInterface } from "node:readline";
import { FramespanError } from "../../errors.js";
import { warn } from "../output.js";
import { type CorpusFlags, counted } from "../store-flags.js";

export async function remove(
  ids: string[],
  { store, corpus, all = false, yes = false }: CorpusFlags & { all?: boolean; yes?: boolean },
): Promise<void> {
  if (all === ids.length > 0)
    throw new FramespanError(
      "INVALID_OPTION",
      "Give either the ids of documents, or --all to remove the whole corpus.",
    );
  if (all) return removeCorpus(store, corpus, yes);
  const { deleteDocuments } = await import("../../store/delete-documents.js");
  await deleteDocuments(store, corpus, ids);
  warn(`${corpus}: removed ${counted(new Set(ids).size, "document")}.`);
}

async function removeCorpus(store: string, corpus: string, isConfirmed: boolean): Promise<void> {
  const [{ deleteCorpus }, { expectCorpus }, { earlierParsesOf }, { findStore }] = await Promise.all([
    import("../../store/maintain.js"),
    import("../../store/manifest.js"),
    import("../../store/reparse/earlier-parses.js"),
    import("../../store/store-file.js"),
  ]);
  // A script is not asked, and neither is anyone who could not see the question.
  const screen = [process.stderr, process.stdout].find(({ isTTY }) => isTTY);
  if (!isConfirmed && process.stdin.isTTY && screen) {
    await expectCorpus(await findStore(store), corpus);
    if (
      !(await confirm(screen, `Remove the corpus "${corpus}" and all its documents? This cannot be undone.`))
    )
      throw new FramespanError("INVALID_OPTION", "Nothing was deleted.");
  }
  await deleteCorpus(store, corpus);
  warn(`${corpus}: removed the corpus.`);
  for (const name of await earlierParsesOf(store, corpus))
    warn(`note: Its earlier parses, with their texts, remain as the corpus "${name}".`);
}

/** Anything but "y" or "yes" is a no, and so is the end of the input. */
async function confirm(screen: NodeJS.WriteStream, question: string): Promise<boolean> {
  screen.write(`${question} [y/N] `);
  const lines = createInterface({ input: process.stdin });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^y(es)?$/i.test(value.trim());
}
