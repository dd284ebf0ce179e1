import type { Lexicon } from "../../lexicon/lexicon.js";
import { candidateSpans } from "../../models/semafor/candidates.js";
import type { Domain } from "../../models/semafor/conjuncts.js";
import { describeTarget } from "../../models/semafor/describe-target.js";
import type { FeatureSet } from "../../models/semafor/feature-sets.js";
import { SentenceFeatures } from "../../models/semafor/features.js";
import { consult, type Guide, type GuidedSentence } from "../../models/semafor/guides.js";
import type { PackedFeatures } from "../../models/semafor/packed-features.js";
import type { Offsets } from "../../text/span.js";
import { instancesOf, type ParsedSentence, type TokenInstance } from "./instances.js";

/** One annotated target. Each role of its frame is one training example (Section 4). */
export interface Example {
  features: PackedFeatures;
  frame: number;
  domain: Domain;
  /** For each role, 0 if it is empty, or else 1 plus the place of its span among the candidates. */
  gold: Int32Array;
}

/** What the features of a sentence depend on, beside the sentence. */
export interface Describing {
  lexicon: Lexicon;
  set: FeatureSet;
  guides: readonly Guide[];
}

export interface DescribedInstance extends TokenInstance {
  candidates: Offsets[];
  features: PackedFeatures;
}

/**
 * The candidate spans and features of each instance of a sentence.
 *
 * @param withGold Whether to add the gold spans that the tree does not give to the candidates, as training
 * needs.
 */
export async function describeSentence(
  sentence: ParsedSentence,
  { lexicon, set, guides }: Describing,
  withGold: boolean,
): Promise<DescribedInstance[]> {
  const tokens = sentence.tokens.map(({ text }) => text);
  const features = new SentenceFeatures({ tokens, syntax: sentence.syntax }, set);
  const guided: GuidedSentence = { tokens, features, spans: candidateSpans(features.tree) };
  const instances = instancesOf(sentence, lexicon);
  const guidance = await consult(guides, guided, instances);
  return instances.map((instance, place) => {
    const candidates = [...guided.spans];
    for (const span of withGold ? instance.spans : [])
      if (span && placeOf(span, candidates) < 0) candidates.push(span);
    return {
      ...instance,
      candidates,
      features: describeTarget(features, instance.tokens, candidates, guidance[place]),
    };
  });
}

export async function examplesOf(
  sentences: readonly ParsedSentence[],
  domain: Domain,
  describing: Describing,
): Promise<Example[]> {
  const examples: Example[] = [];
  for (const sentence of sentences) {
    for (const { features, frame, spans, candidates } of await describeSentence(sentence, describing, true)) {
      const gold = Int32Array.from(spans, (span) => (span ? placeOf(span, candidates) + 1 : 0));
      examples.push({ features, frame, domain, gold });
    }
  }
  return examples;
}

export function placeOf({ start, end }: Offsets, spans: readonly Offsets[]): number {
  return spans.findIndex((span) => span.start === start && span.end === end);
}
