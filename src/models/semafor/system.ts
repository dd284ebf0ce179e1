// SEMAFOR's linear role labeller, as Kshirsagar et al. 2015 train it.
import { type ReadBytes, readJson, settingsOf } from "../bundle.js";
import { compose } from "../compose.js";
import type { System, SystemContext } from "../system.js";
import { candidateSpans } from "./candidates.js";
import { commonestFrames } from "./commonest-frames.js";
import type { Joining } from "./conjuncts.js";
import { describeTarget } from "./describe-target.js";
import { SentenceFeatures } from "./features.js";
import { FILES, guideJoiningOf, settingsSchema } from "./files.js";
import { consult, exemplarGuide, type Guide, propbankGuide } from "./guides.js";
import { Labeller } from "./labeller.js";
import type { StoredWeights } from "./linear-model.js";

export async function load(context: SystemContext): Promise<System> {
  const { bundle, lexicon, readBytes } = context;
  const joining = settingsOf(bundle, settingsSchema);
  const labeller = await Labeller.load(
    await readWeights(readBytes, FILES.weights),
    lexicon.inventory,
    joining,
  );
  const guides = await loadGuides(context, guideJoiningOf(joining));
  const framesOf = context.lenders.frames
    ? undefined
    : commonestFrames(lexicon, await readJson<number[]>(readBytes, FILES.unitCounts));

  return compose(context, (sentence) => ({
    scoreFrames: framesOf && (async (targets) => targets.map((target) => framesOf(sentence.tokens, target))),
    async scoreArguments(targets) {
      const features = new SentenceFeatures(sentence, joining.features);
      const spans = candidateSpans(features.tree);
      const instances = targets.flatMap(({ tokens, frames }) => frames.map((frame) => ({ tokens, frame })));
      const guidance = await consult(guides, { tokens: sentence.tokens, features, spans }, instances);
      const scored = instances.map(({ tokens, frame }, place) => ({
        probabilities: labeller.probabilities(
          describeTarget(features, tokens, spans, guidance[place]),
          frame,
        ),
        groups: [],
      }));
      return targets.map(({ frames }) => ({ spans, frames: scored.splice(0, frames.length) }));
    },
  }));
}

async function loadGuides(
  { bundle, lexicon, decoders, lenders, readBytes }: SystemContext,
  joining: Joining,
): Promise<Guide[]> {
  const guides: Guide[] = [];
  if (Object.hasOwn(bundle.manifest.files, FILES.guideWeights)) {
    const weights = await readWeights(readBytes, FILES.guideWeights);
    guides.push(exemplarGuide(await Labeller.load(weights, lexicon.inventory, joining), lexicon, decoders));
  }
  if (lenders.guide) guides.push(propbankGuide(lenders.guide.system, lenders.guide.lexicon));
  return guides;
}

async function readWeights(readBytes: ReadBytes, name: string): Promise<StoredWeights> {
  const { buffer, byteOffset, length } = await readBytes(name);
  return new Int32Array(buffer, byteOffset, length >> 2);
}
