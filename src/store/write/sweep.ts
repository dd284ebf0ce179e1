import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { exists } from "../files.js";
import { refuseFaults, strayFaults } from "../health/check.js";
import { removeMark } from "../health/pending.js";
import { surveyCorpus } from "../health/survey.js";
import { MANIFEST_FOLDER } from "../layout.js";
import { manifestNames } from "../manifest.js";
import { versionIn } from "../shard-names.js";
import type { CorpusWriter } from "./staging.js";
import { removeShards } from "./write-shard.js";

/**
 * Removes the leftovers that no manifest can name again, so that the tables' folders hold just the corpus. A shard's
 * name begins with the only version that can add it. Gives whether some leftover still waits for its version.
 */
export async function sweep({ corpus, folder }: CorpusWriter): Promise<boolean> {
  const survey = await surveyCorpus(corpus);
  refuseFaults(corpus, strayFaults(survey));
  const { manifest, marks, leftovers } = survey;
  const isDecided = (name: string): boolean => versionIn(name) <= manifest.version;
  for (const mark of marks.filter(({ shard }) => isDecided(shard))) {
    if (!manifest.shards.some(({ name }) => name === mark.shard)) {
      // A writer that is still running may link more files of the shard, which need their mark.
      if (mark.writer !== basename(folder) && (await exists(join(dirname(folder), mark.writer)))) continue;
      await removeShards(corpus, [{ name: mark.shard }]);
    }
    await removeMark(corpus, mark);
  }
  await removeShards(
    corpus,
    leftovers.filter(isDecided).map((name) => ({ name })),
  );
  for (const name of await manifestNames(corpus)) {
    if (versionIn(name) < manifest.version) await rm(join(corpus, MANIFEST_FOLDER, name), { force: true });
  }
  return !leftovers.every(isDecided);
}
