import { calibrate } from "../models/calibration.js";
import type { ScoredMention } from "../models/system.js";
import type { SentenceTree } from "../parser/sentence-tree.js";
import { isDefinite, mayBeCalled, RecentMentions } from "./candidates.js";
import { Chain, type PlacedMention } from "./chain.js";
import { type Candidate, linkFeatures } from "./link-features.js";
import type { Linker } from "./linker.js";
import { mentionsOf, type SentenceMention } from "./mention.js";
import type { NameRun } from "./name-runs.js";
import { type NameMatch, NameTable } from "./name-table.js";
import { isThirdPerson } from "./pronouns.js";
import { Speakers } from "./speakers.js";
import { appositionOf, binderOf, buyerOf, clauseOf, reporterOf } from "./sure-links.js";

/** Why a mention joined its chain. Each kind has its own calibration. */
export type LinkKind =
  NameMatch | "apposition" | "reflexive" | "reporter" | "company" | "speaker" | "pronoun" | "description";

interface Link {
  chain: Chain;
  kind: LinkKind;
  /** Before calibration. */
  probability: number;
}

export interface ResolvedMention {
  mention: PlacedMention;
  chain: Chain;
  /** Undefined for the first mention of a chain. */
  link: Link | undefined;
  confidence: number;
}

/** Training stands in for the linker with one that knows the answers. */
export type LinkScorer = Pick<Linker, "probabilities" | "calibration">;

/** What a rule's link is taken to be worth, until calibration says better. */
const RULE_PROBABILITY = 0.9;
/** No link is better than a wrong one. These are the least probabilities at which the linker's are made, chosen on GUM's dev set. */
const THRESHOLDS = { pronoun: 0.5, description: 0.55 };
const MIN_NOUN_PROBABILITY = 0.05;
/** Nouns by which business text calls a company that it has named. The training corpora have too few to learn from. */
const COMPANY_NOUNS =
  /^(company|firm|corporation|conglomerate|group|bank|airline|carrier|insurer|retailer|manufacturer|utility|\w*maker)$/;

/** What the company that a story is about does, and not the one that it has just bought: "It paid $5m". */
const COMPANY_ACTS =
  /^(say|add|announce|disclose|decline|agree|plan|expect|intend|offer|buy|acquire|purchase|sell|pay|complete|finance)$/;

/**
 * Resolves the mentions of a text, one sentence after another. Each mention joins one earlier chain or starts its
 * own, and chains never merge, so nothing that has been written needs to change.
 */
export class Resolver {
  readonly #names = new NameTable();
  readonly #recent = new RecentMentions();
  readonly #speakers = new Speakers();
  #sentence = 0;

  constructor(private readonly linker: LinkScorer | undefined) {}

  /** The mentions of the next sentence with their chains, in the order of the text. */
  resolve(tree: SentenceTree, runs: readonly NameRun[], found: readonly ScoredMention[]): ResolvedMention[] {
    const mentions = mentionsOf(tree, runs, found).map((mention) => this.#place(tree, mention));
    const resolved = new Map<SentenceMention, ResolvedMention>();
    const byHead = new Map<number, Chain>();
    const chainAt = (head: number): Chain | undefined => byHead.get(head);
    const settle = (mention: PlacedMention, link: Link | undefined): Chain => {
      link?.chain.add(mention);
      const chain = link?.chain ?? new Chain(mention);
      const confidence = link ? calibrate(this.linker?.calibration[link.kind], link.probability) : 1;
      resolved.set(mention, { mention, chain, link, confidence });
      for (let word = mention.words.start; word < mention.words.end; word++) byHead.set(word, chain);
      this.#names.add(mention, chain);
      this.#recent.add(mention, chain);
      return chain;
    };
    const apposed = (mention: PlacedMention): Link | undefined => {
      const other = mention.scored.isGroup ? undefined : appositionOf(tree, mention, mentions);
      return ruleLink(other && resolved.get(other)?.chain, "apposition");
    };
    this.#speakers.open(tree);

    // The surest go first, so that a pronoun can see all the names and descriptions of its sentence.
    for (const mention of mentions.filter(({ name }) => name)) {
      const named = this.#names.find(mention);
      settle(mention, named ? ruleLink(named.chain, named.match) : apposed(mention));
    }
    for (const mention of mentions.filter(({ name, pronoun }) => !name && !pronoun))
      settle(
        mention,
        apposed(mention) ?? this.#linkDescription(tree, mention, chainAt(buyerOf(tree, mention.head) ?? -1)),
      );
    for (const mention of mentions.filter(({ pronoun }) => pronoun && isThirdPerson(pronoun)))
      settle(mention, boundLink(tree, mention, chainAt) ?? this.#linkLearnt(tree, mention, "pronoun"));
    this.#speakers.attribute(tree, chainAt);
    for (const mention of mentions.filter((other) => !resolved.has(other))) {
      const { person } = mention.pronoun!;
      if (person !== "I" && person !== "we") continue;
      const speaker = this.#speakers.of(mention.head);
      speaker[person] = settle(mention, ruleLink(speaker[person], "speaker"));
    }
    for (const { mention, chain } of resolved.values())
      if (mention.scored.isGroup)
        chain.members = [mention.head, ...tree.children(mention.head, "conj")].flatMap(
          (head) => chainAt(head) ?? [],
        );

    this.#recent.endSentence();
    this.#sentence++;
    return mentions.flatMap((mention) => resolved.get(mention) ?? []);
  }

  #place(tree: SentenceTree, mention: SentenceMention): PlacedMention {
    const phrase = mention.scored.isGroup ? mention.head : phraseHeadOf(tree, mention.head);
    const { relation } = tree.tokens[phrase]!;
    const { head } = tree.tokens[tree.firstConjunct(clauseOf(tree, phrase).clause)]!;
    const isConjunct = !mention.scored.isGroup && tree.child(phrase, "conj") !== undefined;
    return Object.assign(mention, {
      sentence: this.#sentence,
      role: isConjunct && relation.startsWith("nsubj") ? "conj" : relation,
      isInMainClause: head === null,
    });
  }

  /** @param buyer What buys the thing described, and so is not it. */
  #linkDescription(tree: SentenceTree, mention: PlacedMention, buyer: Chain | undefined): Link | undefined {
    if (!isDefinite(tree, mention)) return undefined;
    const isBare = tree.childLemma(mention.head, "det") === "the" && mention.scored.end === mention.head + 1;
    if (isBare && !mention.isPlural && COMPANY_NOUNS.test(mention.lemma)) {
      const link = ruleLink(
        companyFor(
          mention,
          this.#recent.organizations().filter(({ chain }) => chain !== buyer),
        ),
        "company",
      );
      if (link) return link;
    }
    const learnt = this.#linkLearnt(tree, mention, "description");
    return learnt?.chain === buyer ? undefined : learnt;
  }

  #linkLearnt(tree: SentenceTree, mention: PlacedMention, kind: keyof typeof THRESHOLDS): Link | undefined {
    const candidates = this.#recent.candidatesFor(mention);
    if (!this.linker || candidates.length === 0) return undefined;
    const [, ...joining] = this.linker.probabilities(
      mention,
      candidates,
      linkFeatures(tree, mention, candidates),
    );
    // A chain of nothing but pronouns is most often one whose noun was missed, so its share goes to the best of the rest.
    const ranked = [...joining.keys()].sort((left, right) => joining[right]! - joining[left]!);
    const best = ranked[0]!;
    const withNoun =
      ranked.find(
        (place) => !candidates[place]!.chain.main.pronoun && joining[place]! >= MIN_NOUN_PROBABILITY,
      ) ?? best;
    const probability = joining[best]! + (withNoun === best ? 0 : joining[withNoun]!);
    const { chain } = candidates[withNoun]!;
    const topic = chain.name && actingCompanyFor(tree, mention, candidates);
    if (topic && topic !== chain) return ruleLink(topic, "company");
    return probability >= THRESHOLDS[kind] ? { chain, kind, probability } : undefined;
  }
}

function ruleLink(chain: Chain | undefined, kind: LinkKind): Link | undefined {
  return chain && { chain, kind, probability: RULE_PROBABILITY };
}

/** In "the chair, Helen Varga", the name plays the role that the tree gives to "the chair". */
function phraseHeadOf(tree: SentenceTree, word: number): number {
  return tree.relationOf(word) === "appos" ? tree.tokens[word]!.head! : word;
}

/** The link of a reflexive pronoun, or of the "it" by which an organisation is reported to speak of itself. */
function boundLink(
  tree: SentenceTree,
  { head, pronoun }: PlacedMention,
  chainAt: (head: number) => Chain | undefined,
): Link | undefined {
  const { person, isReflexive } = pronoun!;
  const other = isReflexive ? binderOf(tree, head) : person === "it" ? reporterOf(tree, head) : undefined;
  const chain = chainAt(other ?? -1);
  if (!chain || tree.children(other!, "conj").some((word) => chainAt(word) !== chain)) return undefined;
  if (isReflexive) return mayBeCalled(chain, person) ? ruleLink(chain, "reflexive") : undefined;
  // A lone unknown name is often taken for a person's. A person seldom says that "it" did something to something.
  const { name, typeProbability, isPlural } = chain.main;
  const acts =
    tree.child(tree.tokens[head]!.head!, "obj") !== undefined ||
    tree.child(tree.tokens[head]!.head!, "xcomp") !== undefined;
  const mayBeCompany =
    name !== undefined &&
    !name.title &&
    !chain.person &&
    (chain.type !== "person" || (acts && (name.words.length === 1 || typeProbability < 0.9)));
  return (chain.type === "organization" && !isPlural) || mayBeCompany
    ? ruleLink(chain, "reporter")
    : undefined;
}

/** The organisation that was the last sentence's subject, for an "it" that goes on acting as a company does. */
function actingCompanyFor(
  tree: SentenceTree,
  mention: PlacedMention,
  candidates: readonly Candidate[],
): Chain | undefined {
  const isTopic = ({ role, isInMainClause }: PlacedMention): boolean => role === "nsubj" && isInMainClause;
  if (
    mention.pronoun?.person !== "it" ||
    !isTopic(mention) ||
    !COMPANY_ACTS.test(tree.lemmas[tree.tokens[mention.head]!.head!]!)
  )
    return undefined;
  return candidates.find(
    ({ chain, nearest }) =>
      chain.type === "organization" && isTopic(nearest) && nearest.sentence === mention.sentence - 1,
  )?.chain;
}

/** The organisation that "the company" means: the one last called so or last a subject, or else the only one. */
function companyFor(
  { lemma, sentence, head }: PlacedMention,
  recent: readonly Candidate[],
): Chain | undefined {
  // "The bank" and "the group" are often another organisation than the one that a story is about.
  const isGeneral = lemma !== "bank" && lemma !== "group";
  const fitting = recent.filter(({ chain, nearest }) => {
    if (nearest.sentence === sentence && nearest.head > head) return false;
    return (
      isGeneral || chain.name?.hasCompanySuffix || chain.nouns.has(lemma) || chain.name?.words.includes(lemma)
    );
  });
  const prominent = fitting.find(({ nearest }) => nearest.role === "nsubj" && nearest.isInMainClause);
  // The network also takes "the board" for an organisation, which does not make the one name doubtful.
  const named = fitting.filter(({ chain }) => chain.name?.hasCompanySuffix);
  const only = (named.length > 0 && named[0]!.nearest.sentence === sentence ? named : fitting).map(
    ({ chain }) => chain,
  );
  return prominent?.chain ?? (only.every((chain) => chain === only[0]) ? only[0] : undefined);
}
