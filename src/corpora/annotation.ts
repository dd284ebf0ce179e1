import type { Offsets } from "../text/span.js";

export interface AnnotatedArgument {
  role: string;
  confidence?: number | undefined;
  spans: Offsets[];
}

export interface AnnotatedInstance {
  frame: string;
  lexicalUnit?: string | null | undefined;
  confidence?: number | undefined;
  target: Offsets[];
  arguments: AnnotatedArgument[];
  /** The annotators chose the frame and did not go on to mark its arguments, so some may be missing. */
  unfinished?: true;
}

/** A sentence with its instances, gold or predicted. Offsets count from the start of `text`. */
export interface AnnotatedSentence {
  id: string;
  text: string;
  frames: AnnotatedInstance[];
}

/** A sentence of a document in which every target was to be annotated. */
export interface FullTextSentence extends AnnotatedSentence {
  document: string;
}
