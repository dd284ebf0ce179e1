import type { AnnotatedInstance, AnnotatedSentence } from "../corpora/annotation.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { UnitMatch, UnitMatcher } from "../lexicon/unit-matcher.js";
import { tokensInPhrases } from "../models/encoder-crf/unit-features.js";
import { plainForm } from "../text/plain-form.js";
import { overlaps, type Span, tokensUnder } from "../text/span.js";
import { tokenize } from "../text/tokenize.js";

export interface AlignedCandidate extends UnitMatch {
  /** Whether the annotator was free to make these words no target, so that the choice is evidence. */
  optional: boolean;
  /** Absent where the words are no target. */
  gold?: GoldInstance;
}

export interface GoldInstance {
  frame: number;
  /** Which of the candidate's units are right: none, where the lexicon lacks this use. */
  units: number[];
  /** The role's place in its frame, the first token, and the token after the last. They never overlap. */
  arguments: [number, number, number][];
  /** Some arguments may be missing, so only the frame is to be learnt. */
  unfinished?: true;
}

/** A sentence as the parser would see it, with the gold instances attached to its candidate targets. */
export interface AlignedSentence {
  tokens: Span[];
  forms: string[];
  phrases: Set<number>;
  candidates: AlignedCandidate[];
}

/** @param isComplete Whether every target of the sentence is annotated: true of full text, not of exemplars. */
export function align(
  sentence: AnnotatedSentence & { tokens?: Span[] },
  isComplete: boolean,
  lexicon: Lexicon,
  matcher: UnitMatcher,
): AlignedSentence {
  const tokens = sentence.tokens ?? tokenize(sentence.text);
  const forms = tokens.map((token) => plainForm(token.text));
  const matches = matcher.matches(forms);
  const candidates = new Map<string, AlignedCandidate>(
    isComplete ? matches.map((match) => [match.tokens.join(), { ...match, optional: true }]) : [],
  );
  for (const instance of sentence.frames) {
    const target = tokensUnder(tokens, instance.target);
    if (target.length === 0 || !lexicon.frame(instance.frame)) continue;
    const candidate = candidates.get(target.join()) ?? {
      tokens: target,
      units: matcher.unitsOf(forms, target),
      optional: false,
    };
    candidates.set(target.join(), { ...candidate, gold: goldOf(instance, candidate.units, tokens, lexicon) });
  }
  return { tokens, forms, phrases: tokensInPhrases(matches), candidates: [...candidates.values()] };
}

function goldOf(
  instance: AnnotatedInstance,
  units: number[],
  tokens: Span[],
  lexicon: Lexicon,
): GoldInstance {
  const ofFrame = units.filter((unit) => lexicon.inventory.units[unit]!.frame === instance.frame);
  const named = ofFrame.filter((unit) => lexicon.inventory.units[unit]!.name === instance.lexicalUnit);
  const pieces: GoldInstance["arguments"] = [];
  for (const { role: name, spans } of instance.arguments) {
    const role = lexicon.frame(instance.frame)!.roles.findIndex((other) => other.name === name);
    for (const span of spans) {
      const under = tokensUnder(tokens, [span]);
      if (role < 0 || under.length === 0) continue;
      const piece = { start: under[0]!, end: under.at(-1)! + 1 };
      if (!pieces.some(([, start, end]) => overlaps(piece, { start, end })))
        pieces.push([role, piece.start, piece.end]);
    }
  }
  return {
    frame: lexicon.frameIndex(instance.frame)!,
    units: named.length > 0 ? named : ofFrame,
    arguments: pieces,
    ...(instance.unfinished && { unfinished: true }),
  };
}
