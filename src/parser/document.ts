import type { ErrorReport } from "../errors.js";
import type { CoreType } from "../lexicon/inventory.js";
import type { Span } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";

/** The parse of one input. All offsets count from the start of `text`. */
export interface Document {
  id: string;
  text: string;
  /** The keys of the input record that the parser does not read. */
  metadata: Record<string, unknown>;
  /** The bundle that answered, as `<name>@<hash>`. */
  model: string;
  sentences: Sentence[];
}

export interface Sentence extends Span {
  tokens: Token[];
  frames: FrameInstance[];
}

export interface Token extends Span, TokenSyntax {}

/** One frame evoked in one sentence. */
export interface FrameInstance {
  frame: string;
  /** Such as `buy.v`. It is null where the lexicon has no unit for these words in this frame. */
  lexicalUnit: string | null;
  /** How likely it is that annotators would give these words this frame. It is 1 for a given frame. */
  confidence: number;
  /** The words that evoke the frame: one span for each word, or the spans as they were given. */
  target: Span[];
  /** At most one for each role, in the order of the text. */
  arguments: Argument[];
  /** Whether "not", "never", "no" or the like negates the target in the dependency tree. */
  negated: boolean;
  /** The lemma of the target's modal auxiliary in the tree, such as `can` or `will`. */
  modal: string | null;
  /** The target's voice in the dependency tree. It is null unless the target is a verb. */
  voice: "active" | "passive" | null;
  /** The next-best frames of the target, likeliest first. Present only when asked for. */
  alternatives?: AlternativeFrame[];
}

export type AlternativeFrame = Pick<FrameInstance, "frame" | "lexicalUnit" | "confidence">;

export interface Argument {
  role: string;
  coreType: CoreType;
  /** How likely it is that exactly these spans fill the role, given the frame. */
  confidence: number;
  spans: Span[];
  /** The head word of the first span in the tree: "bike" for "with a red bike". */
  head: HeadWord;
}

export interface HeadWord extends Span {
  lemma: string;
}

/** What stands in the place of a Document for a record that cannot be parsed. */
export interface FailedRecord {
  id: string;
  error: ErrorReport;
}
