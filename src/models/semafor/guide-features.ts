import type { Offsets } from "../../text/span.js";
import { hashOf, joined, templates } from "./feature-hash.js";
import type { FeatureSink } from "./feature-sets.js";

export const GUIDE_TEMPLATES = templates("guideLabel", "guideFills", "guideAgrees");

/** An argument of a target, as a model of another corpus sees it. */
export interface GuideArgument extends Offsets {
  source: "exemplars" | "propbank";
  label: string;
  /** Its place in the target's frame, where the guide knows FrameNet's roles. */
  role?: number;
}

/** Section 3.4: the label that a guide gave the span, that it gave any, and that it gave the role being filled. */
export function addGuideFeatures(span: Offsets, guidance: readonly GuideArgument[], sink: FeatureSink): void {
  const { guideLabel, guideFills, guideAgrees } = GUIDE_TEMPLATES;
  for (const { start, end, source, label, role } of guidance) {
    if (start !== span.start || end !== span.end) continue;
    sink.add(joined(joined(guideLabel, hashOf(source)), hashOf(label)));
    sink.add(joined(guideFills, hashOf(source)));
    if (role !== undefined) sink.addFor(role, guideAgrees);
  }
}
