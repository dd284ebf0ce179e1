import type { ErrorReport } from "../errors.js";
import type { CoreType } from "../lexicon/inventory.js";
import type { MentionType } from "../lexicon/mention-types.js";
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
  /** Every named thing, and every chain of two or more mentions. It is empty if `entities` was turned off. */
  entities: Entity[];
}

export interface Sentence extends Span {
  /** The page on which it begins. Only the sentences of a PDF, or of a record with `pageSpans`, have it. */
  page?: number;
  /** False if it is plainly in another language. It then has no frames or predicates, but for given targets. */
  english: boolean;
  tokens: Token[];
  frames: FrameInstance[];
  /** In the order of the text. It is empty for a bundle that did not learn predicates. */
  predicates: Predicate[];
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
  /** That of the predicate on the target's word, or null if there is none. */
  happened: number | null;
  /** That of the predicate on the target's word, or null if there is none. */
  cue: Cue | null;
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
  /** What it refers to: one for each conjunct. A relative pronoun adds none of its own. */
  fillers: Filler[];
}

/** One thing that an argument refers to. Its span has no preposition. */
export interface Filler extends Span {
  /** The fullest proper name met so far in its chain. Else the lower-case lemma of the chain's head word. */
  name: string;
  /** A place in the Document's `entities`, as known when this sentence was read. */
  entity: number | null;
  /** Only on a sum of money or a plain quantity. */
  amount?: Amount;
}

export interface Amount {
  value: number;
  /** An ISO 4217 code, `%`, or the lemma of the counted noun. */
  unit: string;
}

/** Something that a text names, or mentions more than once. */
export interface Entity {
  /** Its fullest name in the whole text, chosen as a filler's is. */
  name: string;
  type: MentionType;
  /** In the order of the text. */
  mentions: Mention[];
}

export interface Mention extends Span {
  /** How likely it is that these words refer to the entity. */
  confidence: number;
}

/** A negator, a modal, "if", a noun's modifier ("proposed"), or a governing predicate ("agreed", "denied"). */
export type Cue = HeadWord;

/** A verb, or a noun that names an event, with its PropBank roleset. It is there whether or not it has a frame. */
export interface Predicate extends Pick<FrameInstance, "negated" | "modal" | "voice"> {
  /** Such as `buy.01`. For a verb that PropBank lacks it is `<lemma>.XX`. */
  roleset: string;
  /** The lemma of its own word, in lower case. */
  lemma: string;
  /** Its own word, and then any particle. */
  target: Span[];
  /** How likely it is that annotators would give the word this roleset. */
  confidence: number;
  /** The probability that the text presents the event as real. It is null for a bundle that did not learn that. */
  happened: number | null;
  /** The word that bears most on `happened`. It is null for a plain assertion. */
  cue: Cue | null;
  /** In the order of the text. A modifier may come more than once. */
  arguments: PredicateArgument[];
}

/** Its `role` is PropBank's label: `ARG0`, `ARGM-TMP`, `R-ARG1`. A piece that PropBank marks `C-` is a further span. */
export type PredicateArgument = Omit<Argument, "coreType">;

export interface HeadWord extends Span {
  lemma: string;
}

/** What stands in the place of a Document for a record that cannot be parsed. */
export interface FailedRecord {
  id: string;
  error: ErrorReport;
}
