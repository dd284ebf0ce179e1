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
  const [{ deleteCorpus }, { expectCorpus }, { familyOf }, { findStore }] = await Promise.all([
    import("../../store/delete-corpus.js"),
    import("../../store/manifest.js"),
    import("../../store/reparse/earlier-parses.js"),
    import("../../store/store-file.js"),
  ]);
  const { proved } = await familyOf(await findStore(store), corpus);
  const earlier =
    proved.length > 0 ? ` and its earlier parses (${proved.map((name) => `"${name}"`).join(", ")})` : "";
  // A script is not asked, and neither is anyone who could not see the question.
  const screen = [process.stderr, process.stdout].find(({ isTTY }) => isTTY);
  if (!isConfirmed && process.stdin.isTTY && screen) {
    await expectCorpus(store, corpus);
    const question = `Remove the corpus "${corpus}"${earlier}, with all the documents? This cannot be undone.`;
    if (!(await confirm(screen, question)))
      throw new FramespanError("INVALID_OPTION", "Nothing was deleted.");
  }
  await deleteCorpus(store, corpus);
  warn(`${corpus}: removed the corpus${earlier}.`);
}

/** Anything but "y" or "yes" is a no, and so is the end of the input. */
async function confirm(screen: NodeJS.WriteStream, question: string): Promise<boolean> {
  screen.write(`${question} [y/N] `);
  const lines = createInterface({ input: process.stdin });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^y(es)?$/i.test(value.trim());
}
