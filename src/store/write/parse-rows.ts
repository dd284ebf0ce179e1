import { predicateOf } from "../../output/predicate-of.js";
import type { Entity, FrameInstance, Predicate, Sentence, Token } from "../../parser/document.js";
import { codePointOffsets } from "../../text/code-points.js";
import { byPosition, overlaps, type Span, tokensUnder } from "../../text/span.js";
import { bitsOfInstances } from "../instance-kinds.js";
import { nameKey } from "../name-key.js";
import type { StoredSpan, Table } from "../tables.js";
import { NON_WORD_TAGS, termsOf } from "../terms.js";
import { wordsIn } from "../words-in.js";
import { serialised } from "./row-file.js";

type Rows = Partial<Record<Table, string[]>>;

/** Makes the rows of one document's parse. It must be given the sentences in order. */
export class ParseRows {
  /** What it has been given so far. */
  readonly counts = { sentences: 0, words: 0, instances: 0, predicates: 0 };
  readonly #codePoint: (offset: number) => number;

  constructor(
    private readonly id: string,
    text: string,
    private readonly frameNumbers: ReadonlyMap<string, number>,
  ) {
    this.#codePoint = codePointOffsets(text);
  }

  ofSentence(sentence: Sentence): Rows {
    const { counts } = this;
    const { tokens, predicates } = sentence;
    const place = serialised({ document_id: this.id, sentence: counts.sentences++ });
    const instances = sentence.frames.toSorted((left, right) =>
      byPosition(left.target[0]!, right.target[0]!),
    );
    const partners = instances.map((instance) => predicateOf(instance, predicates));
    // An instance and a predicate on one word each have the columns of both.
    const ofBoth = (instance: FrameInstance | undefined, predicate: Predicate | undefined): string =>
      serialised({
        instance: instance && counts.instances + instances.indexOf(instance),
        frame: instance?.frame,
        lexical_unit: instance?.lexicalUnit,
        predicate: predicate && counts.predicates + predicates.indexOf(predicate),
        roleset: predicate?.roleset,
        word_start: (predicate ?? instance!).target[0]!.start,
      });
    const framed = instances.map((instance, index) => {
      const lemmas = tokensUnder(tokens, instance.target).map((token) => tokens[token]!.lemma.toLowerCase());
      const own = serialised({ lemma: lemmas.join(" "), frame_confidence: instance.confidence });
      return this.#ofWord(instance, tokens, `${place},${own},${ofBoth(instance, partners[index])}`);
    });
    const predicated = predicates.map((predicate) => {
      const own = serialised({ lemma: predicate.lemma, predicate_confidence: predicate.confidence });
      return this.#ofWord(
        predicate,
        tokens,
        `${place},${own},${ofBoth(instances[partners.indexOf(predicate)], predicate)}`,
      );
    });
    counts.words += tokens.filter(({ tag }) => !NON_WORD_TAGS.includes(tag)).length;
    counts.instances += instances.length;
    counts.predicates += predicates.length;
    const lists = serialised({
      ...this.#frameLists(instances),
      terms: termsOf(tokens),
      english: sentence.english,
      page: sentence.page,
    });
    return {
      sentences: [`${place},${this.#spanColumns(sentence)},${lists}`],
      tokens: tokens.map((each, token) => {
        const { lemma, tag, head, relation } = each;
        return `${place},${this.#spanColumns(each)},${serialised({ token, lemma, tag, head, relation })}`;
      }),
      instances: framed.map(({ own }) => own),
      arguments: framed.flatMap((rows) => rows.arguments),
      fillers: framed.flatMap((rows) => rows.fillers),
      predicates: predicated.map(({ own }) => own),
      predicate_arguments: predicated.flatMap((rows) => rows.arguments),
      predicate_fillers: predicated.flatMap((rows) => rows.fillers),
    };
  }

  ofEntity({ name, type, mentions }: Entity, entity: number): Rows {
    const own = serialised({ document_id: this.id, entity, name, name_key: nameKey(name), type });
    return {
      entities: [own],
      mentions: mentions.map(
        (each, mention) =>
          `${own},${this.#spanColumns(each)},${serialised({ mention, confidence: each.confidence })}`,
      ),
    };
  }

  /** The row of an instance or a predicate, and those of its arguments and fillers, which repeat its columns. */
  #ofWord(word: FrameInstance | Predicate, tokens: readonly Token[], columns: string) {
    const { negated, modal, voice, happened, cue, target } = word;
    const repeated = `${columns},${serialised({ negated, modal, voice, happened, cue_lemma: cue?.lemma })}`;
    const stored = (span: Span): StoredSpan => this.#stored(span);
    const rows = { arguments: [] as string[], fillers: [] as string[] };
    for (const [argument, each] of word.arguments.entries()) {
      const { role, confidence, spans, head, fillers } = each;
      const filled = `${repeated},${serialised({ argument, role, role_confidence: confidence })}`;
      const own = serialised({
        core_type: "coreType" in each ? each.coreType : undefined,
        text: wordsIn(spans),
        spans: spans.map(stored),
        head_lemma: head.lemma,
        head: stored(head),
        fillers: fillers.map((filler) => {
          const { name, entity, amount } = filler;
          return Object.assign(stored(filler), {
            name,
            entity,
            amount_value: amount?.value,
            amount_unit: amount?.unit,
          });
        }),
      });
      rows.arguments.push(`${filled},${own}`);
      for (const [number, filler] of fillers.entries()) {
        const referent = serialised({
          filler: number,
          name: filler.name,
          name_key: nameKey(filler.name),
          entity: filler.entity,
          head_lemma: (overlaps(filler, head) ? head : headOf(filler, tokens))?.lemma.toLowerCase(),
          is_target: overlaps(head, target[0]!),
          amount_value: filler.amount?.value,
          amount_unit: filler.amount?.unit,
        });
        rows.fillers.push(`${filled},${this.#spanColumns(filler)},${referent}`);
      }
    }
    const own = serialised({ target: wordsIn(target), spans: target.map(stored), cue: cue && stored(cue) });
    return { own: `${repeated},${own}`, ...rows };
  }

  #spanColumns(span: Span): string {
    return serialised(this.#stored(span));
  }

  #frameLists(instances: readonly FrameInstance[]) {
    const byNumber = new Map<number, FrameInstance[]>();
    for (const instance of instances) {
      const number = this.frameNumbers.get(instance.frame)!;
      byNumber.set(number, [...(byNumber.get(number) ?? []), instance]);
    }
    const frame_numbers = [...byNumber.keys()].sort((left, right) => left - right);
    const groups = frame_numbers.map((number) => byNumber.get(number)!);
    return {
      frame_numbers,
      frame_confidences: groups.map((group) => Math.max(...group.map(({ confidence }) => confidence))),
      frame_kinds: groups.map(bitsOfInstances),
    };
  }

  #stored({ start, end, text }: Span): StoredSpan {
    return {
      start_utf16: start,
      end_utf16: end,
      start_codepoint: this.#codePoint(start),
      end_codepoint: this.#codePoint(end),
      text,
    };
  }
}

/** The first word of a span that depends on none of its others. */
function headOf(span: Span, tokens: readonly Token[]): Token | undefined {
  const under = tokensUnder(tokens, [span]);
  return under
    .map((place) => tokens[place]!)
    .find(({ head, tag }) => tag !== "PUNCT" && (head === null || !under.includes(head)));
}
