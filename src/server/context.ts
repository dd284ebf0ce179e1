import type { AnnotatedArgument } from "../corpora/annotation.js";
import type { Prose } from "../corpora/framenet/prose.js";
import type { Parser } from "../host/parser.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { LexiconSearch } from "../lexicon/search.js";
import type { SemanticType } from "../lexicon/semantic-types.js";
import type { Argument } from "../parser/document.js";
import type { Store } from "../store/store.js";
import type { Limits } from "./limits.js";
import type { Meter } from "./meter.js";
import type { ParseQueue } from "./parse-queue.js";

/** What all requests share. */
export interface Services {
  /** The package's. */
  version: string;
  parser: Parser;
  limits: Limits;
  queue: ParseQueue;
  lexicon: Lexicon;
  search: LexiconSearch;
  semanticTypes: ReadonlyMap<string, SemanticType>;
  prose: Prose | undefined;
  store: Store | undefined;
  /** The absolute paths of the store and of FrameNet, which clients must not see. */
  folders: readonly string[];
  onError(error: unknown): void;
}

/** What every resolver of one request is given. */
export interface Context extends Services {
  /** Aborted when the client has gone. */
  signal: AbortSignal;
  meter: Meter;
}

/** An argument with the name of its frame, which is needed to look up its role. */
export interface FramedArgument extends Argument {
  frame: string;
  /** The lexicon of its corpus, which may have roles that the server's lacks. */
  lexicon?: Lexicon;
}

export interface FramedExampleArgument extends AnnotatedArgument {
  frame: string;
  /** The text of the whole example. */
  text: string;
}
