import { rename } from "node:fs/promises";
import { join } from "node:path";
import { corpusFolder } from "./layout.js";
import { expectCorpus } from "./manifest.js";
import { findStore } from "./store-file.js";
import { currentManifest } from "./write/commit.js";
import { compact } from "./write/compact.js";
import { checkSpelling, withWriter } from "./write/open-writer.js";
import { withStaging } from "./write/staging.js";

/** Removes a corpus in one step, even a damaged one. Its earlier parses are corpora of their own, and stay. */
export async function deleteCorpus(path: string, corpus: string): Promise<void> {
  const store = await findStore(path);
  const folder = corpusFolder(store, corpus);
  await checkSpelling(store, corpus);
  await expectCorpus(store, corpus);
  await withStaging(store, (staging) => rename(folder, join(staging.folder, "deleted")));
}

/** Merges a corpus's small shards, and says how many it had and has. */
export function compactCorpus(store: string, corpus: string): Promise<{ before: number; after: number }> {
  return withWriter(store, corpus, async (writer) => {
    const before = (await currentManifest(writer)).shards.length;
    await compact(writer, "all");
    return { before, after: (await currentManifest(writer)).shards.length };
  });
}
