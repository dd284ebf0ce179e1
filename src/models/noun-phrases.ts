import type { Tree } from "./tree.js";

/** A word that may refer to something, with the tokens at which its phrase may start and end. */
export interface NounPhrase {
  head: number;
  starts: number[];
  ends: number[];
  /** Whether it is all the conjuncts of "Tom and Mia" together. The first of them has the same head. */
  isGroup: boolean;
  /** Whether the tree alone is reason enough to keep it. */
  isSure: boolean;
}

const NOMINAL_TAGS = new Set(["NOUN", "PROPN", "PRON"]);
const NOMINAL_RELATION = /^(nsubj|obj|iobj|obl|nmod|appos)/;
/** Words with these relations are part of another word, or refer to nothing, as the "it" of "it seems". */
const NO_PHRASE = /^(flat|fixed|goeswith|expl|punct|case|mark)/;
/** Dependents that stand outside the phrase of their head. */
const OUTSIDE = /^(case|mark|cc|cop|aux|nsubj|csubj|expl|parataxis|discourse)/;

/** The noun phrases of a tree, in the order of their heads. They may nest. */
export function nounPhrasesOf(tree: Tree): NounPhrase[] {
  return tree.syntax.flatMap(({ tag, relation, head: above }, head) => {
    const isNominal = NOMINAL_TAGS.has(tag);
    if (NO_PHRASE.test(relation) || !(isNominal || NOMINAL_RELATION.test(relation))) return [];
    const isModifier = relation === "compound" || relation === "nmod:desc";
    if (isModifier && above !== null && tree.syntax[above]!.tag === "PROPN") return [];

    const inside = tree.dependents[head]!.filter((word) => !OUTSIDE.test(tree.syntax[word]!.relation));
    const conjuncts = inside.filter((word) => word > head && tree.syntax[word]!.relation === "conj");
    const endOf = (word: number): number => tree.subtrees[word]!.end;
    const starts = [head, ...inside.filter((word) => word < head).map((word) => tree.subtrees[word]!.start)];
    const ends = [head + 1, ...tree.dependents[head]!.filter((word) => word > head).map(endOf)];
    const firstConjunctEnd = conjuncts.length > 0 ? endOf(conjuncts[0]!) : Number.POSITIVE_INFINITY;
    const alone = {
      head,
      starts,
      ends: ends.filter((end) => end < firstConjunctEnd),
      isGroup: false,
      isSure: isNominal && (!isModifier || tag === "PROPN"),
    };
    const last = conjuncts.findLast((word) => NOMINAL_TAGS.has(tree.syntax[word]!.tag));
    if (last === undefined) return [alone];
    return [alone, { ...alone, ends: ends.filter((end) => end >= endOf(last)), isGroup: true }];
  });
}
