import type { SentenceTree } from "../parser/sentence-tree.js";
import type { Chain } from "./chain.js";

/** Whoever says some words, with the chains that "I" and "we" have in them. */
export interface Speaker {
  I?: Chain | undefined;
  we?: Chain | undefined;
}

export const SPEECH_VERBS: ReadonlySet<string> = new Set(
  `say tell add ask answer reply write state explain declare announce note remark comment continue insist admit argue
   claim warn promise recall cry shout whisper mutter exclaim call respond report think testify confirm complain`.split(
    /\s+/,
  ),
);
/** People who speak for the organisation that they belong to. */
const OFFICERS =
  /^(spokes\w+|official|chair\w*|president|director|executive|officer|manager|ceo|founder|head)$/;

/** Follows quotation marks and speakers' turns through a text, to say who speaks each word. */
export class Speakers {
  /** Who speaks outside quotation marks: the writer, or whoever has the turn in a transcript. */
  #narrator: Speaker = {};
  /** Who speaks in the latest quotation, or was last said to have spoken. */
  #quoted: Speaker | undefined;
  /** What would close the quotation that is open, if one is. */
  #closer: RegExp | undefined;
  #previousEnd = 0;
  #sentence: { isQuoted: boolean[]; attribution: number | undefined } = {
    isQuoted: [],
    attribution: undefined,
  };

  /** Notes the quotation marks of the next sentence. */
  open(tree: SentenceTree): void {
    const { tokens, text } = tree;
    // A quotation that runs over paragraphs is opened again in each, and one that is not has a mark missing.
    const gap = text.slice(this.#previousEnd, tokens[0]!.start);
    if (/\n\s*\n|\n[ \t]/.test(gap)) {
      if (!this.#closer && this.#sentence.isQuoted.includes(true) && this.#sentence.attribution === undefined)
        this.#quoted = undefined;
      this.#closer = undefined;
    }
    this.#previousEnd = tokens.at(-1)!.end;
    const isQuoted = tokens.map(({ text: mark }, token) => {
      if (!this.#closer) this.#closer = closerOf(tree, token);
      else if (this.#closer.test(mark)) this.#closer = undefined;
      return this.#closer !== undefined;
    });
    this.#sentence = { isQuoted, attribution: attributionIn(tree, isQuoted) };
  }

  /** Notes who the sentence says is speaking, once its other mentions have their chains. */
  attribute(tree: SentenceTree, chainAt: (head: number) => Chain | undefined): void {
    const turn = chainAt(turnIn(tree) ?? -1);
    if (turn) this.#narrator = { I: turn };
    const { attribution, isQuoted } = this.#sentence;
    const subject = chainAt(attribution ?? -1);
    if (subject && subject !== this.#quoted?.I)
      this.#quoted = speakerOf(subject, employerOf(tree, attribution!, chainAt));
    // Another's sentence has come between, so a later quotation needs a speaker of its own.
    if (attribution === undefined && !isQuoted.includes(true)) this.#quoted = undefined;
  }

  /** Who speaks a token of the current sentence. */
  of(token: number): Speaker {
    if (!this.#sentence.isQuoted[token]) return this.#narrator;
    this.#quoted ??= {};
    return this.#quoted;
  }
}

/** The marks that close a quotation, if a token opens one. A single mark may be an apostrophe, so it opens one only where speech begins. */
function closerOf({ tokens }: SentenceTree, token: number): RegExp | undefined {
  const { text, end } = tokens[token]!;
  if (/^(“|``|«|")$/.test(text)) return /^(”|''|»|")$/;
  const beginsSpeech = /^[,:]?$/.test(tokens[token - 1]?.text ?? "") && tokens[token + 1]?.start === end;
  return beginsSpeech && /^[‘']$/.test(text) ? /^[’']$/ : undefined;
}

/** The subject of a sentence's verb of speech, if it has one outside quotation marks. */
function attributionIn(tree: SentenceTree, isQuoted: readonly boolean[]): number | undefined {
  for (const [verb, lemma] of tree.lemmas.entries()) {
    if (isQuoted[verb] || !SPEECH_VERBS.has(lemma) || tree.tokens[verb]!.tag !== "VERB") continue;
    // In "said Varga" the subject follows the verb, and is often taken for its object.
    const subject = tree.subjectOf(verb) ?? tree.child(verb, "obj");
    if (subject !== undefined && !isQuoted[subject]) return subject;
  }
  return undefined;
}

/** The head of the name that opens a turn of a transcript: "VARGA: I agree." */
function turnIn(tree: SentenceTree): number | undefined {
  const colon = tree.tokens.findIndex(({ text }) => text === ":");
  const label = tree.tokens.slice(0, Math.max(colon, 0));
  const isName = label.length > 0 && label.length <= 4 && label.every(({ text }) => /^\p{Lu}/u.test(text));
  return isName && label.at(-1)!.tag === "PROPN" ? tree.contentHeadOf([...label.keys()]) : undefined;
}

/** A company says "we" of itself, and so does its spokesman. Another person's "we" is at least that person. */
function speakerOf(subject: Chain, employer: Chain | undefined): Speaker {
  return { I: subject, we: employer ?? subject };
}

/** The organisation of "a spokesman for Alder", "Alder's chairman" or "Helen Varga, chair of Alder". */
function employerOf(
  tree: SentenceTree,
  speaker: number,
  chainAt: (head: number) => Chain | undefined,
): Chain | undefined {
  const offices = [speaker, ...tree.dependents[speaker]!].filter((word) => OFFICERS.test(tree.lemmas[word]!));
  return [...offices, ...(offices.length > 0 ? [speaker] : [])]
    .flatMap((office) => [...tree.children(office, "nmod"), ...tree.children(office, "compound")])
    .map(chainAt)
    .find((chain) => chain && (chain.type === "organization" || (chain.name && chain.type !== "place")));
}
