import type { MentionDocument } from "../../corpora/mentions/document.js";
import type { RolesetExample } from "../../corpora/propbank/roleset-example.js";
import type { TreebankSentence } from "../../corpora/treebank.js";
import { MENTION_TYPES } from "../../lexicon/mention-types.js";
import type { Roleset } from "../../lexicon/rolesets.js";
import type { SyntaxLabels } from "../../models/encoder-crf/syntax-labels.js";
import { plainForm } from "../../text/plain-form.js";
import type { WordPieces } from "../../text/word-pieces.js";
import type { LayeredSentence } from "./corpora.js";
import { type Example, exampleOf, type Layers, type PredicateCandidate } from "./examples.js";
import { type FrameKnowledge, framesFromRolesets } from "./frames-from-rolesets.js";
import { PredicateAligner } from "./predicate-examples.js";
import { treeNumbering } from "./syntax-examples.js";
import { framesFromLabels, type WordFrames } from "./word-frames.js";

/** Makes the examples of the corpora other than FrameNet. */
export class LayeredExamples {
  readonly #aligner: PredicateAligner;
  readonly #numberTree: ReturnType<typeof treeNumbering>;

  constructor(
    private readonly wordPieces: WordPieces,
    syntaxLabels: SyntaxLabels,
    private readonly rolesets: readonly Roleset[],
    private readonly frames: FrameKnowledge,
    private readonly wordFrames: WordFrames = () => [],
  ) {
    this.#aligner = new PredicateAligner(rolesets);
    this.#numberTree = treeNumbering(syntaxLabels);
  }

  ofTreebank(sentences: readonly LayeredSentence[]): Example[] {
    return sentences.flatMap(({ words, tree, propositions, happened, mentions }) => {
      const forms = words.map(plainForm);
      const layers: Layers = {
        tree: tree && this.#numberTree(tree),
        ...(propositions &&
          this.#withFrames(words, forms, this.#aligner.ofSentence(forms, propositions), tree)),
        happened,
        ...(mentions && {
          mentions: mentions.map(({ start, end, type }) => [start, end, type, 0]),
          hasAllMentions: true,
        }),
      };
      return exampleOf(words, layers, this.wordPieces);
    });
  }

  ofRolesets(examples: readonly RolesetExample[]): Example[] {
    return examples.flatMap(({ words, proposition, hasAllArguments }) => {
      const forms = words.map(plainForm);
      const predicate = this.#aligner.ofExample(forms, proposition, hasAllArguments);
      return predicate.gold
        ? exampleOf(words, this.#withFrames(words, forms, [predicate]), this.wordPieces)
        : [];
    });
  }

  /** @param hasAllMentions Whether the corpus marks entities of every type. */
  ofDocuments(documents: readonly MentionDocument[], hasAllMentions: boolean): Example[] {
    return documents.flatMap((sentences, document) => {
      const entities = [
        ...new Set(sentences.flatMap(({ mentions }) => mentions.map(({ entity }) => entity))),
      ];
      return sentences.flatMap(({ words, mentions, tree }) => {
        const layers: Layers = {
          tree: tree && this.#numberTree(tree),
          mentions: mentions.map(({ start, end, type, entity }) => [
            start,
            end,
            MENTION_TYPES.indexOf(type),
            entities.indexOf(entity),
          ]),
          hasAllMentions,
          document,
        };
        return exampleOf(words, layers, this.wordPieces);
      });
    });
  }

  ofLabelledWords(sentences: readonly { words: string[] }[]): Example[] {
    const distinct = new Map(sentences.map(({ words }) => [words.join(" "), words]));
    return [...distinct.values()].flatMap((words) => {
      const labelled = this.wordFrames(words);
      const candidates = labelled.length > 0 ? framesFromLabels(words, labelled, this.frames) : [];
      return candidates.some(({ gold }) => gold) ? exampleOf(words, { candidates }, this.wordPieces) : [];
    });
  }

  #withFrames(
    words: readonly string[],
    forms: readonly string[],
    predicates: PredicateCandidate[],
    tree?: TreebankSentence,
  ): Layers {
    // A word's own label knows better than its roleset.
    const labelled = new Set(this.wordFrames(words).map(({ tokens }) => tokens[0]));
    const verbs = predicates.filter(
      (word) =>
        !labelled.has(word.tokens[0]) && this.#aligner.isVerb(forms, word, tree?.[word.tokens[0]!]?.tag),
    );
    return { predicates, candidates: framesFromRolesets(forms, verbs, this.rolesets, this.frames) };
  }
}
