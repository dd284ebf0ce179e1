import { currentManifest } from "./write/commit.js";
import { compact } from "./write/compact.js";
import { withWriter } from "./write/open-writer.js";

/** Merges a corpus's small shards, and says how many it had and has. */
export function compactCorpus(store: string, corpus: string): Promise<{ before: number; after: number }> {
  return withWriter(store, corpus, async (writer) => {
    const before = (await currentManifest(writer)).shards.length;
    await compact(writer, "all");
    return { before, after: (await currentManifest(writer)).shards.length };
  });
}
