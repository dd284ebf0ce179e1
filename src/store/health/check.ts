import { damaged } from "../layout.js";
import { type Manifest, readManifest } from "../manifest.js";
import { lexiconFault } from "../stored-lexicon.js";
import { type Depth, describeFaults, shardFaults } from "./shard-faults.js";
import { type Survey, surveyCorpus } from "./survey.js";

/** How many faults an error names. */
const MAX_NAMED = 3;

/** The newest manifest of a corpus, with all that is wrong with its files. It throws if there is no readable manifest. */
export async function findFaults(
  corpus: string,
  depth: Depth,
): Promise<{ manifest: Manifest; faults: string[] }> {
  const sound = new Set<string>();
  for (;;) {
    const survey = await surveyCorpus(corpus);
    const { manifest } = survey;
    const faults = strayFaults(survey);
    const lexicon = await lexiconFault(corpus, manifest.lexicon);
    if (lexicon) faults.push(lexicon);
    for (const shard of manifest.shards.filter(({ name }) => !sound.has(name))) {
      const found = await shardFaults(corpus, shard, manifest.formatVersion, depth);
      if (found.size === 0) sound.add(shard.name);
      faults.push(...describeFaults(shard, found));
    }
    // A writer that has committed meanwhile may have removed a shard of this manifest.
    if (faults.length === 0 || (await readManifest(corpus))?.version === manifest.version)
      return { manifest, faults };
  }
}

/** The newest manifest of a corpus. It rejects with `STORE_DAMAGED` unless the folder holds just what that names. */
export async function checkCorpus(corpus: string, depth: Depth): Promise<Manifest> {
  const { manifest, faults } = await findFaults(corpus, depth);
  refuseFaults(corpus, faults);
  return manifest;
}

export function strayFaults({ manifest, strays }: Survey): string[] {
  return strays.map((name) => `its manifest (version ${manifest.version}) does not name the shard ${name}`);
}

export function refuseFaults(corpus: string, faults: readonly string[]): void {
  if (faults.length === 0) return;
  const more = faults.length > MAX_NAMED ? [`and ${faults.length - MAX_NAMED} more`] : [];
  throw damaged(corpus, [...faults.slice(0, MAX_NAMED), ...more].join("; "));
}
