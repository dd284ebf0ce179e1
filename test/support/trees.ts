// Trees that are written out, so that rules are tested apart from any model.
import { MENTION_TYPES, type MentionType } from "../../src/lexicon/mention-types.js";
import { nounPhrasesOf } from "../../src/models/noun-phrases.js";
import type { ScoredMention } from "../../src/models/system.js";
import { SentenceTree } from "../../src/parser/sentence-tree.js";

/** Each word is `text/TAG/relation/head`, with `/lemma` where that is not the word in lower case. A root's head is `-`. */
export function treeOf(words: string, before = ""): SentenceTree {
  let text = before;
  const tokens = words.split(" ").map((word) => {
    const [form, tag, relation, head, lemma] = word.split("/") as [string, string, string, string, string?];
    const start = text.length + Number(text !== "");
    text = text === "" ? form : `${text} ${form}`;
    const syntax = {
      tag,
      relation,
      head: head === "-" ? null : Number(head),
      lemma: lemma ?? form.toLowerCase(),
    };
    return { start, end: text.length, text: form, ...syntax };
  });
  return new SentenceTree(text, tokens);
}

/** A sure mention for each noun phrase, of the type that `types` gives its head word, or else `object`. */
export function mentionsIn(tree: SentenceTree, types: Record<string, MentionType>): ScoredMention[] {
  return nounPhrasesOf(tree).map(({ head, starts, ends, isGroup }) => ({
    ...{ start: Math.min(...starts), end: isGroup ? Math.min(...ends) : head + 1, head, isGroup },
    type: MENTION_TYPES.indexOf(types[tree.tokens[head]!.text] ?? "object"),
    ...{ probability: 1, typeProbability: 0.95, vector: [] },
  }));
}
