import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError } from "../../errors.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { checkCorpus } from "../health/check.js";
import { isSameFolderName } from "../layout.js";
import { corpusNames, expectCorpus, isCorpus, type Manifest, type Provenance } from "../manifest.js";
import { findStore } from "../store-file.js";
import { writeLexicon } from "../stored-lexicon.js";
import { tablesIn } from "../tables.js";
import { publish, recover } from "./commit.js";
import { type CorpusWriter, withStaging } from "./staging.js";

/** Lends a writer of a corpus that exists. A damaged one is refused before anything is touched. */
export async function withWriter<T>(
  path: string,
  name: string,
  use: (writer: CorpusWriter) => Promise<T>,
): Promise<T> {
  const store = await findStore(path);
  await checkSpelling(store, name);
  const corpus = await expectCorpus(store, name);
  await checkCorpus(corpus, "checksums");
  return withStaging(store, async (staging) => {
    const writer = { ...staging, corpus };
    await recover(writer);
    return use(writer);
  });
}

/** Names that differ only in case are one folder on macOS and Windows, where a store may be copied to. */
export async function checkSpelling(store: string, name: string): Promise<void> {
  const alike = (await corpusNames(store)).filter((other) => isSameFolderName(other, name));
  if (alike.length === 0 || alike.includes(name)) return;
  throw new FramespanError(
    "INVALID_OPTION",
    `The store has a corpus named "${alike[0]}", which differs from "${name}" only in case or encoding. Use that name, or one that is unlike it.`,
  );
}

/** Makes the writer's corpus, unless it exists. */
export async function ensureCorpus(
  writer: CorpusWriter,
  provenance: Provenance & Pick<Manifest, "earlier">,
  lexicon: Lexicon,
): Promise<void> {
  if (!(await isCorpus(writer.corpus))) {
    for (const table of tablesIn(provenance.formatVersion))
      await mkdir(join(writer.corpus, table), { recursive: true });
    const name = await writeLexicon(writer.corpus, lexicon, writer.folder);
    await publish(writer, { version: 1, ...provenance, lexicon: name, shards: [], retired: [] });
  }
  await recover(writer);
}
