import type { Offsets } from "../../text/span.js";
import { withLevels } from "./feature-sets.js";
import type { SentenceFeatures } from "./features.js";
import { addGuideFeatures, type GuideArgument } from "./guide-features.js";
import { FeaturePacker, type PackedFeatures } from "./packed-features.js";

const packer = new FeaturePacker();
const SINKS = { full: packer, paper: withLevels(packer) };

/** The features of the empty span and then of each of `spans`, before they are joined with any role. */
export function describeTarget(
  sentence: SentenceFeatures,
  target: readonly number[],
  spans: readonly Offsets[],
  guidance: readonly GuideArgument[] = [],
): PackedFeatures {
  const addFeatures = sentence.ofTarget(target);
  const sink = SINKS[sentence.set];
  addFeatures(undefined, sink);
  packer.endCandidate();
  for (const span of spans) {
    addFeatures(span, sink);
    addGuideFeatures(span, guidance, sink);
    packer.endCandidate();
  }
  return packer.finish();
}
