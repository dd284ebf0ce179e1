import { type RolesetMatch, RolesetMatcher } from "../../lexicon/roleset-matcher.js";
import { AUXILIARY_ROLESETS, type Roleset } from "../../lexicon/rolesets.js";
import { integers } from "../../runtime/graph.js";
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
    const words = syntax.flatMap(({ tag }, place): Word | [] => {
      const token = core.start + place;
      const matches = CANDIDATE_TAGS.has(tag) ? this.#matcher.matchesAt(forms, token) : [];
      return matches.length > 0 || tag === "VERB" ? { token, isVerb: tag === "VERB", matches } : [];
    });
    if (words.length === 0) return [];

    const wordFeeds = {
      tokens: encoding.tokens,
      sentences: integers(words.map(() => 0)),
      firsts: integers(words.map(({ token }) => token)),
    };
    // A graph cannot take an empty tensor, so a dummy option comes last.
    const column = (cellOf: (match: RolesetMatch, owner: number) => number) =>
      integers([...words.flatMap(({ matches }, owner) => matches.map((match) => cellOf(match, owner))), 0]);
    const owners = column((_, owner) => owner);
    const features = new Float32Array(owners.data.length * ROLESET_FEATURE_COUNT);
    features.set(words.flatMap(({ matches }) => rolesetFeatures(matches).flat()));
    const { absentScores, optionScores } = await this.graphs.predicates({
      ...wordFeeds,
      pairs: encoding.pairs,
      owners,
      rolesets: column(({ roleset }) => roleset),
      lasts: column(({ tokens }) => tokens.at(-1)!),
      features: { data: features, dims: [owners.data.length, ROLESET_FEATURE_COUNT] },
    });
    const factuality = await this.graphs.factuality?.(wordFeeds);

    let next = 0;
    return words.flatMap((word, index) => {
      const scores = optionScores.data.subarray(next, next + word.matches.length);
      next += scores.length;
      const predicate = this.#choose(word, absentScores.data[index]!, scores);
      const happened = factuality ? 1 / (1 + Math.exp(-factuality.happened.data[index]!)) : null;
      return predicate ? { ...predicate, happened } : [];
    });
  }

  /** Every word that is tagged as a verb is a predicate. Any other is one if that is likelier than not. */
  #choose(
    { token, isVerb, matches }: Word,
    absentScore: number,
    scores: Float32Array,
  ): Omit<ScoredPredicate, "happened"> | undefined {
    const probabilities = softmax([...scores, absentScore]);
    const options = matches
      .map(({ roleset, tokens, asVerb }, place) => ({
        roleset,
        tokens,
        asVerb,
        probability: probabilities[place]!,
      }))
      .filter(
        ({ roleset, asVerb }) => !AUXILIARY_ROLESETS.has(this.rolesets[roleset]!.id) && (asVerb || !isVerb),
      )
      .sort((left, right) => right.probability - left.probability);
    const presence = options.reduce((sum, { probability }) => sum + probability, 0);
    if (!isVerb && presence < 0.5) return undefined;
    if (presence === 0) return { tokens: [token], roleset: UNKNOWN_ROLESET, probability: 1 };
    const { tokens, roleset, probability } = options[0]!;
    return { tokens, roleset, probability: isVerb ? probability / presence : probability };
  }
}
