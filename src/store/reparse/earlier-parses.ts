// When a corpus is parsed again, its earlier parses become a corpus beside it, whose manifest says whose they are.
import { rename } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { sha256 } from "../../sha256.js";
import { flush, hasCode, namesIn, randomName } from "../files.js";
import { checkCorpus } from "../health/check.js";
import { isSameFolderName } from "../layout.js";
import { corpusNames, type Provenance, provenanceOf, readManifest, type Shard } from "../manifest.js";
import { commit } from "../write/commit.js";
import { ensureCorpus } from "../write/open-writer.js";
import type { CorpusWriter } from "../write/staging.js";

/** Leaves room for a suffix in a corpus's name. */
const MAX_STEM_LENGTH = 50;

function stemOf(corpus: string): string {
  return `${[...corpus].slice(0, MAX_STEM_LENGTH).join("")}.old`;
}

/** Whether a name is one that `keepEarlier` gives to a corpus's parses: `speeches.old`, `speeches.old-2` and so on. */
export function isNamedAfter(name: string, corpus: string): boolean {
  return name.replace(/-\d+$/, "") === stemOf(corpus);
}

export interface EarlierParses {
  provenance: Provenance;
  lexicon: Lexicon;
  /** In the writer's staging folder. */
  staged: readonly Shard[];
  /** The names that they have in the corpus. */
  names: readonly string[];
}

/** Makes a corpus of the earlier parses in one step, unless a run that was cut short has made it. Gives its name. */
export async function keepEarlier(
  writer: CorpusWriter,
  { provenance, lexicon, staged, names }: EarlierParses,
): Promise<string> {
  const [store, corpus] = [dirname(writer.corpus), basename(writer.corpus)];
  const earlier = { of: corpus, shards: sha256(names.join()).slice(0, 16) };
  const kept = { ...writer, corpus: join(writer.folder, randomName()), provenance: undefined };
  await ensureCorpus(kept, { ...provenanceOf(provenance), earlier }, lexicon);
  await commit(kept, async () => ({ removed: [], rewritten: [], added: staged }));
  for (let number = 1; ; number++) {
    const name = number === 1 ? stemOf(corpus) : `${stemOf(corpus)}-${number}`;
    const folder = join(store, name);
    if (!(await namesIn(store)).some((other) => isSameFolderName(other, name))) {
      // If it fails thus, another writer has just taken the name.
      await rename(kept.corpus, folder).catch((error: unknown) => {
        if (!hasCode(error, "ENOTEMPTY") && !hasCode(error, "EEXIST")) throw error;
      });
      await flush(store, "folder");
    }
    const manifest = await checkCorpus(folder, "checksums").catch(() => undefined);
    if (isDeepStrictEqual(manifest?.earlier, earlier)) return name;
  }
}

export function keptNote(name: string): string {
  return `The earlier parses stay as the corpus "${name}". To remove them, run: framespan store delete --all --corpus "${name}"`;
}

/** The corpora that hold a corpus's earlier parses. One whose manifest cannot be read is known by its name. */
export async function earlierParsesOf(store: string, corpus: string): Promise<string[]> {
  const found: string[] = [];
  for (const name of await corpusNames(store)) {
    const manifest = await readManifest(join(store, name)).catch(() => undefined);
    if (name !== corpus && (manifest ? manifest.earlier?.of === corpus : isNamedAfter(name, corpus)))
      found.push(name);
  }
  return found;
}

/** A corpus's earlier parses, and theirs in turn, each after the corpus whose parses it holds. */
export interface Family {
  proved: string[];
  /** Only their names say so, since they lost their manifests. They may be a user's own corpora. */
  presumed: string[];
}

export async function familyOf(store: string, corpus: string): Promise<Family> {
  const family: Family = { proved: [], presumed: [] };
  // A set visits what is added to it on the way.
  const names = new Set([corpus]);
  for (const owner of names) {
    for (const name of await earlierParsesOf(store, owner)) {
      if (names.has(name)) continue;
      names.add(name);
      const manifest = await readManifest(join(store, name)).catch(() => undefined);
      const isProved = Boolean(manifest?.earlier?.shards) && !family.presumed.includes(owner);
      family[isProved ? "proved" : "presumed"].push(name);
    }
  }
  return family;
}
