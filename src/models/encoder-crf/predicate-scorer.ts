import { type RolesetMatch, RolesetMatcher } from "../../lexicon/roleset-matcher.js";
import { AUXILIARY_ROLESETS, type Roleset } from "../../lexicon/rolesets.js";
import { integers } from "../../runtime/graph.js";
import { isMainVerb } from "../candidate-targets.js";
import { softmax } from "../softmax.js";
import type { ScoredPredicate } from "../system.js";
import type { Graphs } from "./graphs.js";
import { ROLESET_FEATURE_COUNT, rolesetFeatures } from "./roleset-features.js";
import type { EncodedWindow } from "./target-scorer.js";

/** The tags of the words that may be predicates. Participles and the verbs of headlines are often mistagged. */
const CANDIDATE_TAGS = new Set(["VERB", "AUX", "NOUN", "PROPN", "ADJ"]);

/** The first roleset of a bundle stands for the verbs that PropBank lacks. */
const UNKNOWN_ROLESET = 0;

interface Word {
  token: number;
  isVerb: boolean;
  matches: RolesetMatch[];
}

/** Finds a window's predicates, each with its likeliest roleset and the probability that it happened. */
export class PredicateScorer {
  readonly #matcher: RolesetMatcher;

  constructor(
    private readonly graphs: Required<Pick<Graphs, "predicates">> & Pick<Graphs, "factuality">,
    private readonly rolesets: readonly Roleset[],
  ) {
    this.#matcher = new RolesetMatcher(rolesets);
  }

  async score({ encoding, forms, core, syntax }: EncodedWindow): Promise<ScoredPredicate[]> {
    const words: Word[] = [];
    for (const [place, { tag }] of syntax.entries()) {
      const token = core.start + place;
      const matches = CANDIDATE_TAGS.has(tag) ? this.#matcher.matchesAt(forms, token) : [];
      const isVerb = isMainVerb(syntax, place);
      if (matches.length > 0 || isVerb) words.push({ token, isVerb, matches });
    }
    if (words.length === 0) return [];

    // A graph cannot take an empty tensor, so a dummy option comes last.
    const count = words.reduce((sum, { matches }) => sum + matches.length, 1);
    const [owners, rolesets, lasts] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)];
    const features = new Float32Array(count * ROLESET_FEATURE_COUNT);
    let option = 0;
    for (const [owner, { matches }] of words.entries())
      for (const [place, own] of rolesetFeatures(matches).entries()) {
        features.set(own, option * ROLESET_FEATURE_COUNT);
        owners[option] = owner;
        rolesets[option] = matches[place]!.roleset;
        lasts[option++] = matches[place]!.tokens.at(-1)!;
      }
    const { tokens, pairs } = encoding;
    const [sentences, firsts] = [integers(words.map(() => 0)), integers(words.map(({ token }) => token))];
    const [{ absentScores, optionScores }, factuality] = await Promise.all([
      this.graphs.predicates({
        tokens,
        pairs,
        sentences,
        firsts,
        owners: { data: owners, dims: [count] },
        rolesets: { data: rolesets, dims: [count] },
        lasts: { data: lasts, dims: [count] },
        features: { data: features, dims: [count, ROLESET_FEATURE_COUNT] },
      }),
      this.graphs.factuality?.({ tokens, sentences, firsts }),
    ]);

    const predicates: ScoredPredicate[] = [];
    let next = 0;
    for (const [index, word] of words.entries()) {
      const scores = optionScores.data.subarray(next, next + word.matches.length);
      next += scores.length;
      const happened = factuality ? 1 / (1 + Math.exp(-factuality.happened.data[index]!)) : null;
      const predicate = this.#choose(word, absentScores.data[index]!, scores, happened);
      if (predicate) predicates.push(predicate);
    }
    return predicates;
  }

  /** Every main verb is a predicate. Any other word is one if that is likelier than not. */
  #choose(
    { token, isVerb, matches }: Word,
    absentScore: number,
    scores: Float32Array,
    happened: number | null,
  ): ScoredPredicate | undefined {
    const probabilities = softmax([...scores, absentScore]);
    let [best, presence] = [-1, 0];
    for (const [place, { roleset, asVerb }] of matches.entries()) {
      if (AUXILIARY_ROLESETS.has(this.rolesets[roleset]!.id) || (isVerb && !asVerb)) continue;
      presence += probabilities[place]!;
      if (best < 0 || probabilities[place]! > probabilities[best]!) best = place;
    }
    if (!isVerb && presence < 0.5) return undefined;
    if (presence === 0) return { tokens: [token], roleset: UNKNOWN_ROLESET, probability: 1, happened };
    const { tokens, roleset } = matches[best]!;
    return { tokens, roleset, probability: probabilities[best]! / (isVerb ? presence : 1), happened };
  }
}
