import { lstat, realpath, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { FramespanError } from "../errors.js";
import { randomName } from "./files.js";
import { corpusFolder } from "./layout.js";
import { expectCorpus } from "./manifest.js";
import { familyOf } from "./reparse/earlier-parses.js";
import { findStore } from "./store-file.js";
import { checkSpelling } from "./write/open-writer.js";
import { clearAbandoned, stoppedWriters, withStaging } from "./write/staging.js";

/**
 * Removes a corpus, even a damaged one, with its earlier parses. It rejects with `BYTES_REMAIN` if some folder may
 * still hold its documents.
 */
export async function deleteCorpus(path: string, corpus: string): Promise<void> {
  const store = await findStore(path);
  corpusFolder(store, corpus);
  await checkSpelling(store, corpus);
  await expectCorpus(store, corpus);
  const remains: string[] = [];
  await withStaging(store, async (staging) => {
    async function remove(name: string): Promise<void> {
      const folder = join(store, name);
      if ((await lstat(folder)).isSymbolicLink()) remains.push(await realpath(folder));
      await rename(folder, join(staging.folder, randomName()));
    }
    // The earlier parses go first, so that a run which is cut short can be run again.
    const { proved, presumed } = await familyOf(store, corpus);
    for (const name of [...proved.toReversed(), corpus]) await remove(name);
    // A reparse may have made another copy meanwhile.
    for (const name of (await familyOf(store, corpus)).proved) await remove(name);
    // A dead writer's folder may have been kept as proof of this corpus's leftovers.
    await clearAbandoned(dirname(staging.folder));
    remains.push(...presumed.map((name) => join(store, name)), ...(await stoppedWriters(staging)));
  });
  if (remains.length === 0) return;
  throw new FramespanError(
    "BYTES_REMAIN",
    `The corpus "${corpus}" is gone, but its documents may remain in folders that cannot be proved to be its own. Remove these to be sure: ${remains.join(", ")}`,
  );
}
