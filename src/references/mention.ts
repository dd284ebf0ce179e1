import { MENTION_TYPES, type MentionType } from "../lexicon/mention-types.js";
import type { ScoredMention } from "../models/system.js";
import type { SentenceTree } from "../parser/sentence-tree.js";
import type { Offsets } from "../text/span.js";
import type { NameRun } from "./name-runs.js";
import { isCompanySuffix } from "./name-words.js";
import { type Name, nameOf } from "./names.js";
import { corePhraseOf, headWordOf } from "./phrases.js";
import { mayBeRelative, type Pronoun, pronounOf } from "./pronouns.js";

/** A noun phrase as the resolver sees it. Its offsets count tokens, and leave out any clause that follows the noun. */
export interface SentenceMention extends Offsets {
  head: number;
  /** The tokens that stand for it where the tree or an argument has one of them as a head. */
  words: Offsets;
  scored: ScoredMention;
  /** At most one of these two is set. A mention with neither is a description, such as "the company", or a group. */
  name: Name | undefined;
  pronoun: Pronoun | undefined;
  /** What to call it if it has no name. */
  lemma: string;
  type: MentionType;
  typeProbability: number;
  isPlural: boolean;
}

const WEATHER_VERBS = new Set(["rain", "snow", "hail", "sleet", "drizzle", "thunder"]);
const NAMED_TYPES: ReadonlySet<MentionType> = new Set(["person", "organization", "place"]);

/** The mentions of a sentence, in the order of the text. A name is one mention, however the tree cuts it up. */
export function mentionsOf(
  tree: SentenceTree,
  runs: readonly NameRun[],
  found: readonly ScoredMention[],
): SentenceMention[] {
  const singles = found.filter(({ head, isGroup }) => !isGroup && refers(tree, head));
  const mentions: SentenceMention[] = [];
  const taken = new Uint8Array(tree.tokens.length);
  for (const run of runs) {
    if (taken[run.start]) continue;
    const inside = singles.filter(({ head }) => run.start <= head && head < run.reach);
    const top = inside.sort(
      (left, right) =>
        tree.depths[left.head]! - tree.depths[right.head]! || right.probability - left.probability,
    )[0];
    const scored = singles.find(({ head }) => !taken[head] && isNamedBy(tree, head, run)) ?? top;
    if (!scored) continue;
    const mention = namedMention(tree, run, scored);
    mentions.push(mention);
    taken.fill(1, mention.words.start, mention.words.end);
  }
  const isInOneName = ({ head }: ScoredMention): boolean =>
    mentions.some(({ words }) =>
      [head, ...tree.children(head, "conj")].every((word) => words.start <= word && word < words.end),
    );
  const others = [
    ...singles.filter(({ head }) => !taken[head]),
    ...found.filter((each) => each.isGroup && !isInOneName(each)),
  ];
  return [...mentions, ...others.map((scored) => unnamedMention(tree, scored))].sort(
    (left, right) => left.start - right.start || left.end - right.end,
  );
}

/** Whether a noun only says what a name is: "chairman Helen Varga", "its Birchway subsidiary". */
function isNamedBy(tree: SentenceTree, noun: number, { start, end, reach }: NameRun): boolean {
  if (noun === start - 1) return tree.tokens[start]!.relation === "flat" && tree.tokens[start]!.head === noun;
  if (noun !== reach || !/^(unit|subsidiary|division|affiliate)$/.test(tree.lemmas[noun]!)) return false;
  // "An Alder Corp unit", "its Canada unit" and "its South African unit" are not Alder Corp, Canada and South African.
  if (tree.tokens[end - 1]!.tag === "ADJ") return false;
  const isOwned =
    tree.child(noun, "nmod:poss") !== undefined ||
    /^(its|their|'s|’s)$/.test(tree.tokens[start - 1]?.text ?? "");
  const hasOwner = tree.lemmas[start - 1] === "the" && tree.lemmas[noun + 1] === "of";
  return (isOwned || hasOwner) && (end - start > 1 || isCompanySuffix(tree.tokens[end - 1]!.text));
}

function refers(tree: SentenceTree, head: number): boolean {
  const { text, tag, head: above } = tree.tokens[head]!;
  if (tag === "PRON" && (mayBeRelative(text) || /^(what|there)$/i.test(text))) return false;
  return !(tree.lemmas[head] === "it" && above !== null && WEATHER_VERBS.has(tree.lemmas[above]!));
}

function namedMention(tree: SentenceTree, run: NameRun, scored: ScoredMention): SentenceMention {
  const { head } = scored;
  const guessed = MENTION_TYPES[scored.type]!;
  const name = nameOf(tree, run, { end: scored.end, isPerson: guessed === "person" });
  const known =
    name.hasCompanySuffix || run.reach > run.end ? "organization" : name.title ? "person" : undefined;
  const type = known ?? guessed;
  return {
    start: name.start,
    end: name.end,
    head,
    words: { start: Math.min(run.start, head), end: Math.max(run.reach, name.end, head + 1) },
    scored,
    name,
    pronoun: undefined,
    lemma: tree.lemmas[head]!,
    type,
    typeProbability: known ? 1 : scored.typeProbability,
    isPlural: !NAMED_TYPES.has(type) && name.text.endsWith("s"),
  };
}

function unnamedMention(tree: SentenceTree, scored: ScoredMention): SentenceMention {
  const { head, isGroup, typeProbability } = scored;
  const { text, tag } = tree.tokens[head]!;
  const pronoun = tag === "PRON" && !isGroup ? pronounOf(text) : undefined;
  const { start, end } = isGroup ? scored : corePhraseOf(tree, head, scored);
  return {
    start,
    end,
    head,
    words: { start: head, end: isGroup ? head : head + 1 },
    scored,
    name: undefined,
    pronoun,
    lemma: pronoun?.person ?? headWordOf(tree, head),
    type: MENTION_TYPES[scored.type]!,
    typeProbability,
    isPlural: isGroup || (pronoun ? /^(we|they)$/.test(pronoun.person) : isPluralNoun(tree, head)),
  };
}

function isPluralNoun(tree: SentenceTree, noun: number): boolean {
  const form = tree.tokens[noun]!.text.toLowerCase();
  return form !== tree.lemmas[noun] || /^(people|police|both|many|some|these|those)$/.test(form);
}
