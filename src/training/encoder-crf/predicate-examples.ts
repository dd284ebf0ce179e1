import type { Proposition } from "../../corpora/propbank/read-columns.js";
import type { RolesetEntry } from "../../corpora/propbank/read-rolesets.js";
import { RolesetMatcher } from "../../lexicon/roleset-matcher.js";
import { AUXILIARY_ROLESETS, ROLE_LABELS, type Roleset, UNKNOWN_SENSE } from "../../lexicon/rolesets.js";
import { rolesetFeatures } from "../../models/encoder-crf/roleset-features.js";
import type { PredicateCandidate } from "./examples.js";

/** PropBank's sense for the "made" of "made an offer". Its frame files list few of these, and give them no roles. */
const LIGHT_VERB_SENSE = ".LV";
const MIN_LIGHT_VERB_COUNT = 3;

/** A bundle's rolesets: one for unknown verbs, then PropBank's, then the light verbs of the training sentences. */
export function completeRolesets(
  listed: readonly RolesetEntry[],
  propositions: readonly Proposition[],
): RolesetEntry[] {
  const unlisted = (id: string, name: string, aliases: string[]): RolesetEntry => ({
    roleset: {
      id,
      name,
      aliases,
      roles: { ARG0: "agent", ARG1: "thing affected", ARG2: "other participant" },
    },
    classes: [name],
    roleKinds: {},
    examples: [],
  });
  const uses = propositions.map(({ roleset }) => roleset).filter((id) => id.endsWith(LIGHT_VERB_SENSE));
  const lightVerbs = [...new Set(uses)]
    .filter((id) => uses.filter((other) => other === id).length >= MIN_LIGHT_VERB_COUNT)
    .sort()
    .map((id) => unlisted(id, "light verb", [id.replace(LIGHT_VERB_SENSE, ".v")]));
  const others = listed.filter(({ roleset }) => !lightVerbs.some((light) => light.roleset.id === roleset.id));
  return [unlisted(UNKNOWN_SENSE, "a verb that PropBank lacks", []), ...others, ...lightVerbs];
}

/** Attaches gold propositions to the words that the parser would consider. */
export class PredicateAligner {
  readonly #matcher: RolesetMatcher;
  readonly #numbers: Map<string, number>;

  constructor(rolesets: readonly Roleset[]) {
    this.#matcher = new RolesetMatcher(rolesets);
    this.#numbers = new Map(rolesets.map(({ id }, place) => [id, place]));
  }

  /** The candidates of a sentence in which every predicate is marked. */
  ofSentence(forms: readonly string[], propositions: readonly Proposition[]): PredicateCandidate[] {
    return forms.flatMap((_, token) => {
      const proposition = propositions.find(({ predicate }) => predicate === token);
      const candidate = { ...this.#candidateAt(forms, token, proposition, true), optional: true };
      return candidate.rolesets.length > 0 || candidate.gold ? candidate : [];
    });
  }

  /** The candidate of a sentence's only marked predicate. */
  ofExample(
    forms: readonly string[],
    proposition: Proposition,
    hasAllArguments: boolean,
  ): PredicateCandidate {
    return {
      ...this.#candidateAt(forms, proposition.predicate, proposition, hasAllArguments),
      optional: false,
    };
  }

  /** Whether a predicate is a verb: by its tag, or with no tag, because its roleset has no noun spelt that way. */
  isVerb(forms: readonly string[], { tokens, gold }: PredicateCandidate, tag: string | undefined): boolean {
    const match = this.#matcher.matchesAt(forms, tokens[0]!).find(({ roleset }) => roleset === gold?.roleset);
    return match?.asVerb === true && (tag === undefined ? !match.asNoun : tag === "VERB");
  }

  #candidateAt(
    forms: readonly string[],
    token: number,
    proposition: Proposition | undefined,
    hasAllArguments: boolean,
  ): Omit<PredicateCandidate, "optional"> {
    const matches = this.#matcher.matchesAt(forms, token);
    const roleset = this.#numbers.get(proposition?.roleset ?? "");
    const candidate = {
      tokens: matches.find((match) => match.roleset === roleset)?.tokens ?? [token],
      rolesets: matches.map((match) => match.roleset),
      lasts: matches.map(({ tokens }) => tokens.at(-1)!),
      features: rolesetFeatures(matches),
    };
    // The rolesets of adjectives are not among ours, so an adjective is no predicate.
    if (!proposition || roleset === undefined) return candidate;
    const spans = proposition.phrases.flatMap(({ label, start, end }): [number, number, number][] => {
      const role = ROLE_LABELS.indexOf(label.replace(/^C-|-DSP$/g, "").replace(/A(?=[\dM])/, "ARG"));
      return role < 0 ? [] : [[role, start, end]];
    });
    const isRead = hasAllArguments && !AUXILIARY_ROLESETS.has(proposition.roleset);
    return { ...candidate, gold: { roleset, arguments: spans, ...(!isRead && { unfinished: true }) } };
  }
}

/** The rolesets of a bundle that is trained further, in its order, with what the frame files add to each. */
export function knownRolesets(rolesets: readonly Roleset[], listed: readonly RolesetEntry[]): RolesetEntry[] {
  const byId = new Map(listed.map((entry) => [entry.roleset.id, entry]));
  return rolesets.map((roleset) => ({
    // As `completeRolesets` gives it, so that a run that is finished elsewhere ends with the same weights.
    classes: [roleset.name],
    roleKinds: {},
    examples: [],
    ...byId.get(roleset.id),
    roleset,
  }));
}
