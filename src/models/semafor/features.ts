import { plainForm } from "../../text/plain-form.js";
import type { Offsets } from "../../text/span.js";
import type { ParsedTokens } from "../compose.js";
import { grammaticalFeaturesOf } from "../grammatical-features.js";
import { Tree } from "../tree.js";
import { type Feature, hashOf, joined, templates } from "./feature-hash.js";
import { type FeatureSet, type FeatureSink, LEVELS, type Level } from "./feature-sets.js";

/** The templates of Das et al. 2014. A bundle's weights hold only for these names and the values given to them below. */
export const TEMPLATES = templates(
  "filled",
  "empty",
  "targetLemma",
  "targetTag",
  "targetVoice",
  "targetLemmaAndVoice",
  "targetDependentCount",
  "targetDependent",
  "targetDependents",
  "side",
  "sideAndVoice",
  "distance",
  "path",
  "pathLength",
  "headLemma",
  "headTag",
  "headRelation",
  "leftmostLemma",
  "leftmostTag",
  "rightmostLemma",
  "rightmostTag",
  "firstWord",
  "firstTag",
  "firstRelation",
  "secondWord",
  "secondTag",
  "secondRelation",
  "lastWord",
  "lastTag",
  "lastRelation",
  "lemma",
  "tag",
  "tagBefore",
  "tagAfter",
  "length",
);

const T = TEMPLATES;
const { bare: BARE, role: ROLE } = LEVELS;

/** A longer path is known by its length alone. */
const LONGEST_PATH = 4;
const OPEN_CLASSES = new Set(["NOUN", "PROPN", "VERB", "ADJ", "NUM"]);
const [UP, DOWN, EDGE] = ["up", "down", "edge"].map(hashOf) as [number, number, number];
const SIDES = templates("before", "after", "same", "around", "across");

/** 0 to 4 stand for themselves, and the rest for 5 to 9, 10 to 19, and 20 or more. */
function binOf(count: number): number {
  return count < 5 ? count : count < 10 ? 5 : count < 20 ? 10 : 20;
}

/** Gives the features of a sentence's targets and spans. */
export class SentenceFeatures {
  readonly tree: Tree;
  readonly #forms: readonly string[];
  readonly #words: { word: number | undefined; lemma: number; tag: number; relation: number }[];

  constructor(
    { tokens, syntax }: ParsedTokens,
    readonly set: FeatureSet,
  ) {
    this.tree = new Tree(syntax);
    this.#forms = tokens;
    this.#words = syntax.map(({ lemma, tag, relation }, token) => ({
      word: OPEN_CLASSES.has(tag) ? undefined : hashOf(plainForm(tokens[token]!)),
      lemma: hashOf(lemma.toLowerCase()),
      tag: hashOf(tag),
      relation: hashOf(relation),
    }));
  }

  /** Gives a function that adds the features of any span, or of the empty one, as an argument of this target. */
  ofTarget(target: readonly number[]): (span: Offsets | undefined, sink: FeatureSink) => void {
    const head = this.tree.topOf(target);
    const voice = hashOf(grammaticalFeaturesOf(this.tree, head, this.#forms[head]!).voice ?? "none");
    const own = this.#targetFeatures(target, head, voice);
    const extent = { start: target[0]!, end: target.at(-1)! + 1 };
    const byHead: Feature[][] = [];
    return (span, sink) => {
      sink.add(span ? T.filled : T.empty);
      for (const [feature, level] of own) sink.add(span ? feature : joined(feature, T.empty), level);
      if (!span) return;
      const side = sideOf(span, extent);
      sink.add(joined(T.side, side));
      sink.add(joined(joined(T.sideAndVoice, side), voice), ROLE);
      const gap = Math.max(span.start - extent.end, extent.start - span.end);
      if (gap >= 0) sink.add(joined(joined(T.distance, side), binOf(gap)), BARE);
      const spanHead = this.tree.headOf(span);
      byHead[spanHead] ??= this.#pathFeatures(head, spanHead);
      for (const feature of byHead[spanHead]) sink.add(feature, BARE);
      this.#addSpanFeatures(span, spanHead, sink);
    };
  }

  #targetFeatures(target: readonly number[], head: number, voice: number): [Feature, Level?][] {
    const relations = this.tree.dependents[head]!.filter(
      (token) => this.tree.syntax[token]!.tag !== "PUNCT",
    ).map((token) => this.#words[token]!.relation);
    const lemma = target.map((token) => this.#words[token]!.lemma).reduce(joined);
    return [
      [joined(T.targetLemma, lemma)],
      [joined(T.targetTag, this.#words[head]!.tag)],
      [joined(T.targetVoice, voice), ROLE],
      [joined(joined(T.targetLemmaAndVoice, lemma), voice), ROLE],
      [joined(T.targetDependentCount, binOf(relations.length))],
      ...relations.map((relation): [Feature, Level] => [joined(T.targetDependent, relation), ROLE]),
      [relations.reduce(joined, T.targetDependents), ROLE],
    ];
  }

  #pathFeatures(from: number, to: number): Feature[] {
    const { up, down } = this.tree.pathBetween(from, to);
    const length = joined(T.pathLength, binOf(up.length + down.length));
    if (up.length + down.length > LONGEST_PATH) return [length];
    let path = joined(T.path, this.#words[from]!.tag);
    for (const token of up) path = joined(joined(path, UP), this.#words[token]!.relation);
    for (const token of down) path = joined(joined(path, DOWN), this.#words[token]!.relation);
    return [length, path];
  }

  #addSpanFeatures({ start, end }: Offsets, head: number, sink: FeatureSink): void {
    const words = this.#words;
    sink.add(joined(T.headLemma, words[head]!.lemma), BARE);
    sink.add(joined(T.headTag, words[head]!.tag), BARE);
    sink.add(joined(T.headRelation, words[head]!.relation), BARE);
    const dependents = this.tree.dependents[head]!;
    const leftmost = words[dependents.find((token) => token >= start && token < head) ?? -1];
    if (leftmost) {
      sink.add(joined(T.leftmostLemma, leftmost.lemma), BARE);
      sink.add(joined(T.leftmostTag, leftmost.tag), BARE);
    }
    const rightmost = words[dependents.findLast((token) => token < end && token > head) ?? -1];
    if (rightmost) {
      sink.add(joined(T.rightmostLemma, rightmost.lemma), BARE);
      sink.add(joined(T.rightmostTag, rightmost.tag), BARE);
    }
    this.#addWord(start, T.firstWord, T.firstTag, T.firstRelation, sink);
    if (end - start > 1) this.#addWord(start + 1, T.secondWord, T.secondTag, T.secondRelation, sink);
    if (end - start > 1) this.#addWord(end - 1, T.lastWord, T.lastTag, T.lastRelation, sink);
    for (let token = start; token < end; token++) {
      sink.add(joined(T.lemma, words[token]!.lemma), ROLE);
      sink.add(joined(T.tag, words[token]!.tag), BARE);
    }
    sink.add(joined(T.tagBefore, start > 0 ? words[start - 1]!.tag : EDGE), BARE);
    sink.add(joined(T.tagAfter, end < words.length ? words[end]!.tag : EDGE), BARE);
    sink.add(joined(T.length, binOf(end - start)));
  }

  #addWord(token: number, ofWord: Feature, ofTag: Feature, ofRelation: Feature, sink: FeatureSink): void {
    const { word, tag, relation } = this.#words[token]!;
    if (word !== undefined) sink.add(joined(ofWord, word));
    sink.add(joined(ofTag, tag));
    sink.add(joined(ofRelation, relation));
  }
}

function sideOf(span: Offsets, target: Offsets): number {
  if (span.end <= target.start) return SIDES.before;
  if (span.start >= target.end) return SIDES.after;
  if (span.start === target.start && span.end === target.end) return SIDES.same;
  return span.start <= target.start && span.end >= target.end ? SIDES.around : SIDES.across;
}
