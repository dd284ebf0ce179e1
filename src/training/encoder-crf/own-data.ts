import { readGoldFile } from "../../annotations/read-gold.js";
import type { AnnotatedSentence } from "../../corpora/annotation.js";
import { withRelease } from "../../corpora/framenet/release.js";
import { readTrainingSentences } from "../../corpora/framenet/splits.js";
import { HeldOut } from "../../corpora/held-out.js";
import { FramespanError } from "../../errors.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Report } from "../new-bundle.js";

/** Without a file for dev, one sentence in so many is held out. */
const HELD_OUT_EVERY = 10;

export interface OwnFiles {
  gold: string;
  dev?: string | undefined;
  /** A release whose dev and test sentences are to be left out. */
  framenet?: string | undefined;
  encoding: string;
}

/** Reads a team's corrected Documents. No sentence of dev is among those to train on, by wording. */
export async function readOwnData(
  { gold, dev: devFile, framenet, encoding }: OwnFiles,
  lexicon: Lexicon,
  report: Report,
): Promise<Record<"train" | "dev", AnnotatedSentence[]>> {
  const all = await readChecked(gold, encoding, lexicon);
  const dev =
    devFile === undefined
      ? all.filter((_, place) => place % HELD_OUT_EVERY === 0)
      : await readChecked(devFile, encoding, lexicon);
  const heldOut =
    framenet === undefined ? new HeldOut() : (await withRelease(framenet, readTrainingSentences)).heldOut;
  heldOut.add(dev.map(({ text }) => text));
  const train = all.filter(({ text }) => !heldOut.has(text));
  if (train.length === 0) {
    throw new FramespanError(
      "INVALID_INPUT",
      `No sentence of ${gold} is left to train on, once those of dev and test are held out.`,
    );
  }
  report(
    `Training on ${train.length} of the ${all.length} annotated sentences, and measuring on ${dev.length}.`,
  );
  return { train, dev };
}

/** A name that was mistyped in a correction would otherwise teach the model that nothing is there. */
async function readChecked(path: string, encoding: string, lexicon: Lexicon): Promise<AnnotatedSentence[]> {
  const sentences = (await readGoldFile(path, encoding)).filter(({ frames }) => frames.length > 0);
  if (sentences.length === 0) throw new FramespanError("INVALID_INPUT", `${path} has no annotated sentence.`);
  return sentences.map(({ id, text, frames }) => {
    const lacking = (what: string): string =>
      `Sentence ${id} of ${path} has ${what}, which FrameNet ${lexicon.inventory.release} lacks.`;
    for (const { frame, arguments: own } of frames) {
      if (!lexicon.frame(frame)) throw new FramespanError("UNKNOWN_FRAME", lacking(`the frame "${frame}"`));
      const stray = own.find(({ role }) => !lexicon.role(frame, role));
      if (stray) throw new FramespanError("UNKNOWN_ROLE", lacking(`the role "${frame}.${stray.role}"`));
    }
    return { id, text, frames };
  });
}
