import type { Amount, Filler, PredicateArgument } from "../parser/document.js";
import type { SentenceTree } from "../parser/sentence-tree.js";
import { bisect } from "../text/bisect.js";
import type { Offsets, Span } from "../text/span.js";
import { amountOf, type StatedAmount } from "./amounts.js";
import type { EntityList } from "./entity-list.js";
import { nameIntroducedBy, partNameOf } from "./introduced-names.js";
import { isCompanyRun, type NameRun } from "./name-runs.js";
import { nameOf } from "./names.js";
import { antecedentOfRelative, brokenPhraseIn, corePhraseOf, headWordOf } from "./phrases.js";
import { pronounOf } from "./pronouns.js";
import type { ResolvedMention } from "./resolver.js";
import { withoutDoubleSums } from "./sums.js";

/** Roles that refer to nothing of their own: PropBank's relative pronouns, negators, modals and connectives. */
const NO_FILLERS = /^(R-|ARGM-(NEG|MOD|DIS|LVB|PRR)$)/;
const FILLER_TAGS = /^(NOUN|PROPN|PRON|NUM|SYM|DET|ADJ|ADV|X)$/;
/** Words that only measure out the noun after their "of": "some of the voters", "40 tonnes of wheat". */
const MEASURES =
  /^(some|all|both|most|many|much|several|few|each|any|half|rest|remainder|lot|number|couple|total|equivalent|portion|majority|dozen|hundred|thousand|million|ton|tonne|barrel|bushel|gallon|lit(re|er)|kilo(gram)?|kg|ounce|pound|acre|hectare)$/;
/** A holding in a named company stands for the company: "all the shares of Birchway", "a 20% stake in Birchway". */
const HOLDINGS = /^(share|stock|stake|interest|capital|equity|asset|ownership|control|holding)$/;
/** "Birchway's shares" are in Birchway, but "Birchway's stake" is in another company. */
const STAKES = /^(stake|interest|ownership|control|holding)$/;
/** These do so only with "of" and no word to narrow them: "the business of Birchway", but not "its paint business". */
const WHOLE_CONCERNS = /^(business|operation|activity|liability)$/;
/** Words that stand for the sum after their "of": "a price of $5". */
const SUMS = /^(price|cost|sum|amount|value|consideration|fee)$/;
/** The measures that take all of what they measure. "Half of the $10 million" is not that sum. */
const WHOLE_MEASURES = /^(all|both|total|equivalent)$/;

/** Works out the fillers of one sentence's arguments. Many arguments share a span, and then share its fillers. */
export class SentenceFillers {
  /** By token: the mention that it stands for, and the name that it is in. */
  readonly #mentions: (ResolvedMention | undefined)[];
  readonly #runs: (NameRun | undefined)[];
  readonly #bySpan = new Map<number, Filler[]>();
  /** Of the span that is being read. */
  #broken: ReturnType<typeof brokenPhraseIn>;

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
    const fillers =
      spans.length === 1 ? this.#ofSpan(spans[0]!) : spans.flatMap((span) => this.#ofSpan(span));
    // A noun and its relative pronoun give the same filler twice, and so may a name and its apposition.
    const isSame = (left: Filler, right: Filler): boolean =>
      left.name === right.name &&
      (left.start === right.start || (left.entity !== null && left.entity === right.entity));
    return fillers
      .filter((filler, place) => fillers.findIndex((other) => isSame(filler, other)) === place)
      .map((filler) => fillerOf(filler, filler.name, filler.entity, filler.amount));
  }

  #ofSpan(span: Span): Filler[] {
    const { tree } = this;
    const within = {
      start: bisect(tree.tokens, ({ end }) => end <= span.start),
      end: bisect(tree.tokens, ({ start }) => start < span.end),
    };
    const key = within.start * (tree.tokens.length + 1) + within.end;
    let fillers = this.#bySpan.get(key);
    if (!fillers) {
      this.#broken = brokenPhraseIn(tree, within);
      const head = this.#broken?.head ?? tree.contentHeadIn(within);
      const antecedent = antecedentOfRelative(tree, head);
      fillers =
        antecedent === undefined
          ? withoutDoubleSums(this.#ofConjuncts(this.#leadingName(head, within) ?? head, within), span)
          : this.#ofConjuncts(antecedent, { start: tree.subtrees[antecedent]!.start, end: within.start });
      this.#bySpan.set(key, fillers);
    }
    return fillers;
  }

  /** A word's dependents. Where the tree and the argument's span disagree, the span is more often right. */
  #dependentsOf(word: number): readonly number[] {
    const own = this.tree.dependents[word]!;
    return word === this.#broken?.head ? [...own, ...this.#broken.strays] : own;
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
    const named = nameIntroducedBy(tree, this.#runs, head, within.end);
    const conjuncts = [head, ...(named === undefined ? this.#nameJoinedBefore(head, within) : [named])];
    for (const word of conjuncts)
      for (const other of this.#conjunctsAfter(word))
        if (within.start <= other && other < within.end && !conjuncts.includes(other)) conjuncts.push(other);
    const fillers: Filler[] = [];
    for (const word of conjuncts.filter((each) => each >= (named ?? 0)).sort((left, right) => left - right))
      if ((this.#runs[word] || FILLER_TAGS.test(tree.tokens[word]!.tag)) && !this.#isClause(word, within))
        fillers.push(...this.#ofPhrase(word, within));
    return fillers;
  }

  /** The first name of "Oakes Drilling and Pell Haulage", where the tree takes it for a modifier of the second. */
  #nameJoinedBefore(head: number, within: Offsets): number[] {
    const joiner = (this.#runs[head]?.start ?? 0) - 1;
    const first =
      joiner > within.start && /^(and|or)$/.test(this.tree.lemmas[joiner]!)
        ? this.#runs[joiner - 1]
        : undefined;
    return first && this.tree.relationOf(first.end - 1) === "compound" ? [first.end - 1] : [];
  }

  /** The tree may hang a name's conjuncts on any of its words. */
  #conjunctsAfter(word: number): number[] {
    const run = this.#runs[word];
    const conjunctsOf = (token: number): number[] =>
      this.#dependentsOf(token).filter((other) => this.tree.relationOf(other) === "conj");
    if (!run) return conjunctsOf(word);
    const conjuncts: number[] = [];
    for (let token = run.start; token < run.reach; token++)
      conjuncts.push(...conjunctsOf(token).filter((other) => other >= run.reach));
    return conjuncts;
  }

  #ofPhrase(head: number, within: Offsets): Filler[] {
    const { tree } = this;
    const [resolved, run] = [this.#mentions[head], this.#runs[head]];
    // A bundle with no mentions still has its names.
    const name = resolved?.mention.name ?? (run && nameOf(tree, run, { end: within.end, isPerson: false }));
    const core = corePhraseOf(tree, head, within);
    const span = tree.spanOf(name ?? core);
    const stated = name ? undefined : amountOf(tree, head, core);
    // Neither bound of "between $5 and $10 million" is the sum.
    const isBound =
      !stated?.isCount && tree.lemmas[tree.subtrees[tree.firstConjunct(head)]!.start] === "between";
    const amount = isBound ? undefined : stated?.amount;

    const whole = name ? [] : this.#wholeOf(head, stated, within);
    if (whole.length > 1) return whole;
    const [one] = whole;
    if (one) {
      const isAll = SUMS.test(tree.lemmas[head]!) || WHOLE_MEASURES.test(tree.lemmas[head]!);
      const own = amount ?? this.#shareOf(head, core) ?? (isAll ? one.amount : undefined);
      return [fillerOf(span, one.name, one.entity, own)];
    }
    if (stated && !stated.isCount) {
      const written = tree.text.slice(stated.start, stated.end).replace(/\s+/g, " ");
      return [fillerOf(span, written, null, amount)];
    }
    const part = name || resolved?.chain.name ? undefined : partNameOf(tree, this.#runs, head);
    if (part) return [fillerOf(span, part, resolved ? this.entities.placeOf(resolved.chain) : null)];
    if (!resolved) {
      const label = name?.text ?? pronounOf(tree.tokens[head]!.text)?.person ?? headWordOf(tree, head);
      return [fillerOf(span, label, null, amount)];
    }
    // "They" may stand for "Tom and Mia", and then has a filler for each.
    const { chain } = resolved;
    if (chain.members.length > 0)
      return chain.members.map((each) => fillerOf(span, each.label, this.entities.placeOf(each)));
    return [fillerOf(span, chain.label, this.entities.placeOf(chain), amount)];
  }

  /** What a measure, a percentage or a holding is of. It is empty for any other phrase. */
  #wholeOf(head: number, stated: StatedAmount | undefined, within: Offsets): Filler[] {
    const { tree } = this;
    const lemma = tree.lemmas[head]!;
    const fillersOf = (word: number | undefined): Filler[] =>
      word === undefined
        ? []
        : this.#ofConjuncts(word, {
            start: tree.subtrees[word]!.start,
            end: Math.min(tree.subtrees[word]!.end, within.end),
          });
    if (HOLDINGS.test(lemma) || WHOLE_CONCERNS.test(lemma)) return fillersOf(this.#companyOf(head, within));
    const isMeasure =
      stated?.isCount === false
        ? stated.amount.unit === "%"
        : tree.tokens[head]!.tag === "NUM" || MEASURES.test(lemma);
    if (!isMeasure && !stated && !SUMS.test(lemma)) return [];
    const isOf = (word: number): boolean =>
      tree.childLemma(word, "case") === "of" ||
      (this.#runs[word] !== undefined && tree.lemmas[head + 1] === "of");
    const measured = this.#dependentsOf(head).find((word) => word > head && word < within.end && isOf(word));
    // A sum measures out only a holding: "$2 million of shares in Birchway".
    if (!isMeasure && !SUMS.test(lemma))
      return !stated!.isCount && HOLDINGS.test(tree.lemmas[measured ?? -1] ?? "")
        ? fillersOf(this.#companyOf(measured!, within))
        : [];
    const whole = fillersOf(measured);
    return isMeasure || whole.every(({ amount }) => amount) ? whole : [];
  }

  /** The named company that a holding is in. The nouns of "the stock and assets of Birchway" share it. */
  #companyOf(holding: number, within: Offsets): number | undefined {
    const { tree } = this;
    const isHolding = HOLDINGS.test(tree.lemmas[holding]!);
    const isNarrowed = tree.dependents[holding]!.some((word) =>
      /^(amod|compound)$/.test(tree.relationOf(word)),
    );
    if (!isHolding && isNarrowed) return undefined;
    const first = tree.firstConjunct(holding);
    // The first word goes last: in "its shares in Birchway" and "its Birchway shares", "its" is the holder.
    for (const noun of [holding, first, ...tree.children(first, "conj")])
      for (const word of this.#dependentsOf(noun).toSorted(
        (left, right) =>
          Number(left < noun) - Number(right < noun) || (left < noun ? right - left : left - right),
      )) {
        if (word < within.start || word >= within.end) continue;
        const preposition = tree.childLemma(word, "case");
        const isComplement = word > holding && (preposition === "of" || (isHolding && preposition === "in"));
        const { relation } = tree.tokens[word]!;
        const isOwner =
          isHolding &&
          noun === holding &&
          (relation === "compound" || (relation === "nmod:poss" && !STAKES.test(tree.lemmas[holding]!)));
        if (!isComplement && !isOwner) continue;
        if (this.#runs[word] && isCompanyRun(tree, this.#runs[word])) return word;
        const { chain, mention } = this.#mentions[word] ?? {};
        if (chain?.name && (chain.type === "organization" || mention!.typeProbability < 0.9)) return word;
        // "500 shares of common stock in Birchway".
        const isNested = isComplement && HOLDINGS.test(tree.lemmas[word]!);
        const inner = isNested ? this.#companyOf(word, within) : undefined;
        if (inner !== undefined) return inner;
      }
    return undefined;
  }

  /** The "20%" of "a 20% stake". */
  #shareOf(head: number, core: Offsets): Amount | undefined {
    const amount =
      head > core.start ? amountOf(this.tree, head - 1, { start: core.start, end: head })?.amount : undefined;
    return amount?.unit === "%" ? amount : undefined;
  }
}

function fillerOf({ start, end, text }: Span, name: string, entity: number | null, amount?: Amount): Filler {
  return amount ? { start, end, text, name, entity, amount } : { start, end, text, name, entity };
}
