import type { MentionType } from "../../lexicon/mention-types.js";
import type { Offsets } from "../../text/span.js";
import type { TreebankSentence } from "../treebank.js";

/** Some tokens of a sentence that refer to an entity. Mentions may nest. */
export interface AnnotatedMention extends Offsets {
  type: MentionType;
  /** The mentions of one entity have the same one, within their document. */
  entity: string;
}

export interface MentionSentence {
  words: string[];
  mentions: AnnotatedMention[];
  /** The sentence as it was written, where the corpus has that. */
  text?: string | undefined;
  tree?: TreebankSentence;
}

/** The sentences of a document that is annotated for coreference, in order. */
export type MentionDocument = MentionSentence[];
