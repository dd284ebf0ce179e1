import type { Filler, PredicateArgument } from "../parser/document.js";
import type { SentenceTree } from "../parser/sentence-tree.js";
import { type Offsets, type Span, tokensUnder } from "../text/span.js";
import { amountOf, type StatedAmount } from "./amounts.js";
import type { EntityList } from "./entity-list.js";
import type { NameRun } from "./name-runs.js";
import { nameOf } from "./names.js";
import { antecedentOfRelative, corePhraseOf, headWordOf } from "./phrases.js";
import { pronounOf } from "./pronouns.js";
import type { ResolvedMention } from "./resolver.js";

/** Roles that refer to nothing of their own: PropBank's relative pronouns, negators, modals and connectives. */
const NO_FILLERS = /^(R-|ARGM-(NEG|MOD|DIS|LVB|PRR)$)/;
const FILLER_TAGS = /^(NOUN|PROPN|PRON|NUM|SYM|DET|ADJ|ADV|X)$/;
/** Words that only measure out the noun after their "of": "some of the voters", "40 tonnes of wheat". */
const MEASURES =
  /^(some|all|both|most|many|much|several|few|each|any|half|rest|remainder|lot|number|couple|total|majority|dozen|hundred|thousand|million|ton|tonne|barrel|bushel|gallon|lit(re|er)|kilo(gram)?|kg|ounce|pound|acre|hectare)$/;
/** A holding in a named company stands for the company: "all the shares of Birchway", "a 20% stake in Birchway". */
const HOLDINGS = /^(share|stock|stake|interest|capital|equity|asset|ownership|control|holding)$/;

/** Works out the fillers of one sentence's arguments. Many arguments share a span, and then share its fillers. */
export class SentenceFillers {
  /** By token: the mention that it stands for, and the name that it is in. */
  readonly #mentions: (ResolvedMention | undefined)[];
  readonly #runs: (NameRun | undefined)[];
  readonly #bySpan = new Map<number, Filler[]>();

  constructor(
    private readonly tree: SentenceTree,
    runs: readonly NameRun[],
    resolved: readonly ResolvedMention[],
    private readonly entities: EntityList,
  ) {
    this.#mentions = Array(tree.tokens.length);
    this.#runs = Array(tree.tokens.length);
    for (const each of resolved) this.#mentions.fill(each, each.mention.words.start, each.mention.words.end);
    for (const run of runs) this.#runs.fill(run, run.start, run.reach);
  }

  of({ role, spans }: Pick<PredicateArgument, "role" | "spans">): Filler[] {
    if (NO_FILLERS.test(role)) return [];
    const fillers = spans.flatMap((span) => this.#ofSpan(span));
    // A noun and its relative pronoun give the same filler twice, and so may a name and its apposition.
    const isSame = (left: Filler, right: Filler): boolean =>
      left.name === right.name && (left.start === right.start || left.entity !== null);
    return fillers
      .filter((filler, place) => fillers.findIndex((other) => isSame(filler, other)) === place)
      .map((filler) => ({ ...filler }));
  }

  #ofSpan(span: Span): Filler[] {
    const { tree } = this;
    const tokens = tokensUnder(tree.tokens, [span]);
    const within = { start: tokens[0]!, end: tokens.at(-1)! + 1 };
    const key = within.start * (tree.tokens.length + 1) + within.end;
    let fillers = this.#bySpan.get(key);
    if (!fillers) {
      const head = tree.contentHeadOf(tokens);
      const antecedent = antecedentOfRelative(tree, head);
      fillers =
        antecedent === undefined
          ? this.#ofConjuncts(this.#leadingName(head, within) ?? head, within)
          : this.#ofConjuncts(antecedent, { start: tree.subtrees[antecedent]!.start, end: within.start });
      this.#bySpan.set(key, fillers);
    }
    return fillers;
  }

  /** The name of "Birchway Inc, a unit of Alder", where the tree takes "unit" for the head. */
  #leadingName(head: number, within: Offsets): number | undefined {
    const { tokens } = this.tree;
    const run =
      this.#runs[within.start] ??
      (/^(ADP|PUNCT)$/.test(tokens[within.start]!.tag) ? this.#runs[within.start + 1] : undefined);
    const isSetOff =
      run && run.reach < head && /^[,>]$/.test(tokens[run.reach]!.text) && tokens[head]!.tag !== "PROPN";
    return isSetOff && !this.#isClause(head, within) ? run.end - 1 : undefined;
  }

  #isClause(word: number, { start, end }: Offsets): boolean {
    const { tree } = this;
    return tree.dependents[word]!.some(
      (other) => start <= other && other < end && /^(cop|nsubj|csubj)$/.test(tree.relationOf(other)),
    );
  }

  #ofConjuncts(head: number, within: Offsets): Filler[] {
    const { tree } = this;
    const conjuncts = [head];
    for (const word of conjuncts)
      conjuncts.push(
        ...tree.children(word, "conj").filter((other) => within.start <= other && other < within.end),
      );
    return conjuncts
      .sort((left, right) => left - right)
      .filter(
        (word) =>
          (this.#runs[word] || FILLER_TAGS.test(tree.tokens[word]!.tag)) && !this.#isClause(word, within),
      )
      .flatMap((word) => this.#ofPhrase(word, within));
  }

  #ofPhrase(head: number, within: Offsets): Filler[] {
    const { tree } = this;
    const [resolved, run] = [this.#mentions[head], this.#runs[head]];
    // A bundle with no mentions still has its names.
    const name = resolved?.mention.name ?? (run && nameOf(tree, run, { end: within.end, isPerson: false }));
    const core = corePhraseOf(tree, head, within);
    const span = tree.spanOf(name ?? core);
    const stated = name ? undefined : amountOf(tree, head, core);
    const amount = stated && { amount: stated.amount };

    const whole = name ? [] : this.#wholeOf(head, stated, within);
    if (whole.length > 1) return whole;
    if (whole.length === 1) return [{ ...whole[0]!, ...span, ...(amount ?? this.#shareOf(head, core)) }];
    if (stated && !stated.isCount) {
      const written = tree.text.slice(stated.start, stated.end).replace(/\s+/g, " ");
      return [{ ...span, name: written, entity: null, ...amount }];
    }
    if (!resolved) {
      const label = name?.text ?? pronounOf(tree.tokens[head]!.text)?.person ?? headWordOf(tree, head);
      return [{ ...span, name: label, entity: null, ...amount }];
    }
    // "They" may stand for "Tom and Mia", and then has a filler for each.
    const { chain } = resolved;
    return (chain.members.length > 0 ? chain.members : [chain]).map((each) => ({
      ...span,
      name: each.label,
      entity: this.entities.placeOf(each),
      ...amount,
    }));
  }

  /** What a measure, a percentage or a holding is of. It is empty for any other phrase. */
  #wholeOf(head: number, stated: StatedAmount | undefined, within: Offsets): Filler[] {
    const { tree } = this;
    const lemma = tree.lemmas[head]!;
    const inside = tree.dependents[head]!.filter((word) => within.start <= word && word < within.end);
    const fillersOf = (word: number | undefined): Filler[] =>
      word === undefined
        ? []
        : this.#ofConjuncts(word, {
            start: tree.subtrees[word]!.start,
            end: Math.min(tree.subtrees[word]!.end, within.end),
          });
    if (HOLDINGS.test(lemma)) {
      const isCompany = (word: number): boolean => {
        const { chain, mention } = this.#mentions[word] ?? {};
        const isComplement =
          /^(of|in)$/.test(tree.childLemma(word, "case") ?? "") ||
          /^(compound|nmod:poss)$/.test(tree.tokens[word]!.relation);
        return (
          isComplement &&
          chain?.name !== undefined &&
          (chain.type === "organization" || mention!.typeProbability < 0.9)
        );
      };
      return fillersOf(inside.find(isCompany));
    }
    const isMeasure =
      stated?.isCount === false
        ? stated.amount.unit === "%"
        : tree.tokens[head]!.tag === "NUM" || MEASURES.test(lemma);
    return isMeasure
      ? fillersOf(inside.find((word) => word > head && tree.childLemma(word, "case") === "of"))
      : [];
  }

  /** The "20%" of "a 20% stake". */
  #shareOf(head: number, core: Offsets): Pick<Filler, "amount"> {
    const amount =
      head > core.start ? amountOf(this.tree, head - 1, { start: core.start, end: head })?.amount : undefined;
    return amount?.unit === "%" ? { amount } : {};
  }
}
