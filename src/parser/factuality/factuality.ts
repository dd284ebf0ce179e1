import type { SentenceTree } from "../sentence-tree.js";
import { type Governor, governorOf } from "./governor-of.js";
import { implicationOfModifier, isOnlyTopic } from "./governors.js";

/** The probability that an event happened, and the token that bears most on that. */
export interface Judgement {
  happened: number;
  cue: number | undefined;
}

/** What a rule makes of an event. These values are fixed, and not fitted. */
const UNREAL = 0.1;
const REAL = 0.92;
const UNDER_WAY = 0.3;
/** For a noun that nothing speaks for or against. */
const PLAIN_NOUN = 0.7;

const NEGATIVE_WORDS = /^(not|never|no|neither|nor|hardly|scarcely|without|nobody|nothing|none)$/;
const CONDITIONS = /^(if|unless|whether|provided|providing|lest)$/;
/** The first words of "instead of selling" and "rather than sell". */
const ALTERNATIVES = /^(instead|rather)$/;
/** With these modals the network decides: "could see" and "must have left" often did happen. */
const DOUBTFUL_MODALS = /^(can|could|must)$/;
/** It decides for these verbs too, since a state often holds in a question or a condition: "I would like", "if you want". */
const STATES = /^(have|like|love|want|need|know|think|argue|admit|say|sound|seem|contain|differ|enjoy)$/;

/**
 * Judges whether the events of a sentence happened. The network has learnt that for verbs, from web text. Rules
 * overrule it where grammar or a governing word is sure, judge the nouns, and name the cue.
 */
export class Factuality {
  readonly #judged = new Map<number, Judgement>();

  /** @param learnt The network's probability for each verb, by the head of its clause. */
  constructor(
    private readonly tree: SentenceTree,
    private readonly learnt: ReadonlyMap<number, number>,
  ) {}

  /** Judges the clause that a word heads, or else the noun that it is. */
  of(word: number): Judgement {
    let judgement = this.#judged.get(word);
    if (!judgement) {
      // A report and what it reports may each hang on the other. This ends the circle.
      this.#judged.set(word, { happened: REAL, cue: undefined });
      const isNoun = !this.learnt.has(word) && /^(NOUN|PROPN)$/.test(this.tree.tokens[word]!.tag);
      judgement = isNoun ? this.ofNoun(word) : this.#ofClause(word);
      this.#judged.set(word, judgement);
    }
    return judgement;
  }

  /** Judges a noun's own event, even where the noun also heads a clause: "It is a possible merger". */
  ofNoun(noun: number): Judgement {
    const { tree } = this;
    const negator = this.#negatorOf(noun);
    if (negator !== undefined) return { happened: UNREAL, cue: negator };
    const modified = this.#byModifier(noun, true, PLAIN_NOUN);
    if (modified) return modified;
    const isTakenForGranted =
      /^(the|this|that|these|those)$/.test(tree.childLemma(noun, "det") ?? "") ||
      tree.child(noun, "nmod:poss") !== undefined;
    const governor = governorOf(tree, noun, true);
    if (governor && !(isTakenForGranted && isOnlyTopic(tree.lemmas[noun]!, tree.lemmas[governor.token]!)))
      return this.#underGovernor(governor, PLAIN_NOUN);

    // A new event in a clause that is unreal is unreal too: "will make an offer", "the merger would create".
    const first = tree.firstConjunct(noun);
    const { head, relation } = tree.tokens[first]!;
    const isPast = /^(after|since|following|during|despite)$/.test(tree.childLemma(first, "case") ?? "");
    if (head === null || isPast || (isTakenForGranted && !relation.startsWith("nsubj")))
      return { happened: PLAIN_NOUN, cue: undefined };
    const around = this.of(head);
    const isNegated = NEGATIVE_WORDS.test(tree.lemmas[around.cue ?? -1] ?? "");
    return around.happened < 0.5 && !(isTakenForGranted && isNegated)
      ? around
      : { happened: PLAIN_NOUN, cue: undefined };
  }

  #ofClause(clause: number): Judgement {
    const learnt = this.learnt.get(clause) ?? REAL;
    const governor = governorOf(this.tree, clause, false);
    const governed = governor && this.#underGovernor(governor, learnt);
    const own = this.#byGrammar(clause, learnt) ?? this.#byModifier(clause, false, learnt);
    if (own && (own.happened < 0.5 || !governed || governed.happened >= 0.5)) return own;
    const to = this.tree.infinitiveMarkOf(clause);
    // "Alder to buy Birchway" is a headline's future.
    if (
      !governed &&
      to !== undefined &&
      (this.tree.child(clause, "nsubj") !== undefined || this.tree.tokens[to]!.text === "TO")
    )
      return { happened: Math.min(learnt, UNREAL), cue: to };
    const judgement = governed ?? { happened: learnt, cue: learnt < 0.5 ? to : undefined };
    const auxiliary = judgement.happened >= 0.5 ? this.#dealUnderWay(clause) : undefined;
    return auxiliary === undefined ? judgement : { happened: UNDER_WAY, cue: auxiliary };
  }

  /** The "is" of "is buying Birchway". One who is buying a particular thing has not bought it yet. */
  #dealUnderWay(verb: number): number | undefined {
    const { tree } = this;
    const object = tree.child(verb, "obj");
    if (object === undefined || !/^(buying|selling|acquiring|purchasing)$/i.test(tree.tokens[verb]!.text))
      return undefined;
    const isParticular =
      tree.tokens[object]!.tag === "PROPN" ||
      tree.dependents[object]!.some((word) => /^(det|nmod:poss)$/.test(tree.tokens[word]!.relation));
    return isParticular
      ? tree.children(verb, "aux").find((word) => /^(is|are|am)$/i.test(tree.tokens[word]!.text))
      : undefined;
  }

  /** What the clause's own negator, modal, condition or question says. */
  #byGrammar(clause: number, learnt: number): Judgement | undefined {
    const { tree } = this;
    const negator = this.#negatorOf(clause);
    if (negator !== undefined) return { happened: Math.min(learnt, UNREAL), cue: negator };
    const { start } = tree.subtrees[clause]!;
    if (
      ALTERNATIVES.test(tree.lemmas[start]!) &&
      /^(of|than)$/.test(tree.lemmas[start + 1] ?? "") &&
      tree.tokens[start]!.head === clause
    )
      return { happened: Math.min(learnt, UNREAL), cue: start };
    const isState = STATES.test(tree.lemmas[clause]!);
    const unreal = (cue: number): Judgement => ({
      happened: isState ? learnt : Math.min(learnt, UNREAL),
      cue,
    });
    const first = tree.child(clause, "nsubj") === undefined ? tree.firstConjunct(clause) : clause;
    const conditionOf = (word: number): number | undefined =>
      tree
        .children(word, "mark")
        .find((mark) => CONDITIONS.test(tree.lemmas[mark]!) && tree.lemmas[mark - 1] !== "as");
    const condition = conditionOf(first) ?? this.#invertedConditionOf(first);
    if (condition !== undefined) return unreal(condition);

    const { modal } = tree.featuresOf(clause);
    if (modal !== null) {
      const cue = this.#nearest(clause, (lemma) => lemma === modal)!;
      const isPerfect = tree.children(clause, "aux").some((word) => tree.lemmas[word] === "have");
      return DOUBTFUL_MODALS.test(modal) && !(modal === "could" && isPerfect)
        ? { happened: learnt, cue }
        : unreal(cue);
    }
    const mark = tree.children(first, "punct").find((word) => tree.tokens[word]!.text.includes("?"));
    // "Why did it close?" takes the closing for granted, and "Did it close?" does not.
    if (mark !== undefined)
      return tree.tokens[tree.subtrees[first]!.start]!.tag === "AUX"
        ? unreal(mark)
        : { happened: learnt, cue: mark };
    const premise = tree
      .children(first, "advcl")
      .map(conditionOf)
      .find((word) => word !== undefined);
    return premise === undefined ? undefined : { happened: learnt, cue: premise };
  }

  /** The "had" of "Had Alder bought it, ...". */
  #invertedConditionOf(clause: number): number | undefined {
    const { start } = this.tree.subtrees[clause]!;
    const isInverted = /^(had|should|were)$/i.test(this.tree.tokens[start]!.text) && start !== clause;
    return isInverted && this.tree.relationOf(clause) === "advcl" ? start : undefined;
  }

  #byModifier(word: number, isNoun: boolean, otherwise: number): Judgement | undefined {
    for (const cue of this.tree.dependents[word]!) {
      const { text, relation } = this.tree.tokens[cue]!;
      if (!(isNoun ? /^(amod|det|compound)/ : /^advmod/).test(relation)) continue;
      const implication = implicationOfModifier(text, isNoun);
      if (implication)
        return {
          happened: implication === "withholds" ? UNREAL : implication === "presupposes" ? REAL : otherwise,
          cue,
        };
    }
    return undefined;
  }

  #underGovernor({ token, implication }: Governor, own: number): Judgement {
    const above = this.of(token);
    const isNegated = this.#negatorOf(token) !== undefined;
    const unreal = (cue: number | undefined): Judgement => ({
      happened: Math.min(own, UNREAL),
      cue: cue ?? token,
    });
    switch (implication) {
      case "implies":
        return above.happened < 0.5 ? unreal(above.cue) : { happened: above.happened, cue: token };
      case "reverses":
        // "Did not forget to call" means that he called, and "do not forget to call" does not.
        return isNegated && this.#isPast(token) ? { happened: REAL, cue: token } : unreal(token);
      case "withholds":
        return unreal(token);
      case "presupposes":
        return { happened: Math.max(own, REAL), cue: token };
      case "reports":
        return isNegated
          ? unreal(token)
          : above.happened <= UNREAL && this.#isDenied(token)
            ? unreal(above.cue)
            : { happened: own, cue: token };
    }
  }

  /** Whether a report is itself withheld, as in "denied reports that it sold". */
  #isDenied(report: number): boolean {
    const isNoun = this.tree.tokens[report]!.tag === "NOUN";
    return governorOf(this.tree, report, isNoun)?.implication === "withholds";
  }

  #isPast(verb: number): boolean {
    const { tokens } = this.tree;
    return [verb, ...this.tree.children(verb, "aux")].some((word) =>
      /^did$|ed$|got$/i.test(tokens[word]!.text),
    );
  }

  #negatorOf(word: number): number | undefined {
    const { negated } = this.tree.featuresOf(word);
    const negator = negated ? this.#nearest(word, (lemma) => NEGATIVE_WORDS.test(lemma)) : undefined;
    // "Nothing but praise" is praise.
    return negator !== undefined && this.tree.lemmas[negator + 1] === "but" ? undefined : negator;
  }

  /** The last token before a word whose lemma fits, or else the first after it. */
  #nearest(word: number, fits: (lemma: string) => boolean): number | undefined {
    const { lemmas, subtrees } = this.tree;
    const own = lemmas.findIndex(
      (lemma, token) => token > word && token < subtrees[word]!.end && fits(lemma),
    );
    const before = lemmas.slice(0, word).findLastIndex(fits);
    return before >= 0 && (before >= subtrees[word]!.start || own < 0) ? before : own >= 0 ? own : undefined;
  }
}
