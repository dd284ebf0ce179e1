// SEMAFOR's linear role labeller, as Kshirsagar et al. 2015 train it.
import { readFile } from "node:fs/promises";
import { type Bundle, pathIn, readJson, readLexicon, settingsOf } from "../bundle.js";
import { compose } from "../compose.js";
import type { System, SystemContext } from "../system.js";
import { candidateSpans } from "./candidates.js";
import { commonestFrames } from "./commonest-frames.js";
import { describeTarget } from "./describe-target.js";
import { SentenceFeatures } from "./features.js";
import { FILES, GUIDE_JOINING, settingsSchema } from "./files.js";
import { consult, exemplarGuide, type Guide, propbankGuide } from "./guides.js";
import { Labeller } from "./labeller.js";
import type { StoredWeights } from "./linear-model.js";

export async function load(context: SystemContext): Promise<System> {
  const { bundle, lexicon } = context;
  const joining = settingsOf(bundle, settingsSchema);
  const labeller = await Labeller.load(await readWeights(bundle, FILES.weights), lexicon.inventory, joining);
  const guides = await loadGuides(context);
  const framesOf = context.lenders.frames
    ? undefined
    : commonestFrames(lexicon, await readJson<number[]>(bundle, FILES.unitCounts));

  return compose(context, (sentence) => ({
    scoreFrames: framesOf && (async (targets) => targets.map((target) => framesOf(sentence.tokens, target))),
    async scoreArguments(targets) {
      const features = new SentenceFeatures(sentence);
      const spans = candidateSpans(features.tree);
      const instances = targets.flatMap(({ tokens, frames }) => frames.map((frame) => ({ tokens, frame })));
      const guidance = await consult(guides, { tokens: sentence.tokens, features, spans }, instances);
      const odds = instances.map(({ tokens, frame }, place) => ({
        probabilities: labeller.probabilities(
          describeTarget(features, tokens, spans, guidance[place]),
          frame,
        ),
        groups: [],
      }));
      return targets.map(({ frames }) => ({ spans, frames: odds.splice(0, frames.length) }));
    },
  }));
}

async function loadGuides({ bundle, lexicon, decoders, lenders }: SystemContext): Promise<Guide[]> {
  const guides: Guide[] = [];
  if (Object.hasOwn(bundle.manifest.files, FILES.guideWeights)) {
    const weights = await readWeights(bundle, FILES.guideWeights);
    guides.push(
      exemplarGuide(await Labeller.load(weights, lexicon.inventory, GUIDE_JOINING), lexicon, decoders),
    );
  }
  if (lenders.guide) guides.push(propbankGuide(lenders.guide, await readLexicon(bundle.lenders.guide!)));
  return guides;
}

async function readWeights(bundle: Bundle, name: string): Promise<StoredWeights> {
  const { buffer, byteOffset, length } = await readFile(pathIn(bundle, name));
  return new Int32Array(buffer, byteOffset, length >> 2);
}
