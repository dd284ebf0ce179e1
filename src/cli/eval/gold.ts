import { type GoldSentence, readGoldFile } from "../../annotations/read-gold.js";
import { readInventory } from "../../corpora/framenet/read-inventory.js";
import { withRelease } from "../../corpora/framenet/release.js";
import { readSplit } from "../../corpora/framenet/splits.js";
import { FramespanError } from "../../errors.js";
import { asTyped } from "../../evaluate/as-typed.js";
import { readLexicon } from "../../host/bundle-files.js";
import { openBundle } from "../../host/open-bundle.js";
import { Lexicon } from "../../lexicon/lexicon.js";
import type { EvalFlags } from "./flags.js";

interface Gold {
  gold: GoldSentence[];
  lexicon: Lexicon;
}

export async function readGold(flags: EvalFlags): Promise<Gold> {
  const { gold, lexicon } = await readAsGiven(flags);
  if (!gold.some(({ frames }) => frames.length > 0))
    throw new FramespanError("INVALID_INPUT", "The gold data has no annotated sentence.");
  // `source` is dropped, since a rewritten sentence's offsets no longer fit its Document.
  return { gold: flags.asTyped ? gold.map(({ source, ...sentence }) => asTyped(sentence)) : gold, lexicon };
}

/**
 * Reads the gold data, and the lexicon that tells the scorer which roles are core: FrameNet's if a release is
 * named, and else the model's.
 */
async function readAsGiven({ framenet, split, gold, model, encoding }: EvalFlags): Promise<Gold> {
  const sentences = gold === undefined ? undefined : await readGoldFile(gold, encoding);
  if (framenet !== undefined) {
    return withRelease(framenet, async (release) => ({
      gold: sentences ?? (await readSplit(release, split)),
      lexicon: new Lexicon((await readInventory(release)).inventory),
    }));
  }
  if (!sentences)
    throw new FramespanError("INVALID_OPTION", "Give the gold data, with --framenet, --gold or --treebank.");
  return { gold: sentences, lexicon: await readLexicon(await openBundle(model)) };
}
