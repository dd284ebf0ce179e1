import { predicateOf } from "../../output/predicate-of.js";
import type { Entity, FrameInstance, Predicate, Sentence, Token } from "../../parser/document.js";
import { codePointOffsets } from "../../text/code-points.js";
import { byPosition, overlaps, type Span, tokensUnder } from "../../text/span.js";
import { bitsOfInstances } from "../instance-kinds.js";
import { nameKey } from "../name-key.js";
import type { StoredSpan, Table } from "../tables.js";
import { NON_WORD_TAGS, termsOf } from "../terms.js";
import { wordsIn } from "../words-in.js";

type Rows = Partial<Record<Table, object[]>>;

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
    const place = { document_id: this.id, sentence: counts.sentences++ };
    const instances = sentence.frames.toSorted((left, right) =>
      byPosition(left.target[0]!, right.target[0]!),
    );
    const partners = instances.map((instance) => predicateOf(instance, predicates));
    const ofInstance = (instance: FrameInstance | undefined) =>
      instance && {
        instance: counts.instances + instances.indexOf(instance),
        frame: instance.frame,
        lexical_unit: instance.lexicalUnit,
      };
    const ofPredicate = (predicate: Predicate | undefined) =>
      predicate && {
        predicate: counts.predicates + predicates.indexOf(predicate),
        roleset: predicate.roleset,
        word_start: predicate.target[0]!.start,
      };
    const framed = instances.map((instance, index) =>
      this.#ofWord(instance, tokens, {
        ...{ ...place, word_start: instance.target[0]!.start, frame_confidence: instance.confidence },
        ...{ ...ofInstance(instance), ...ofPredicate(partners[index]) },
        lemma: tokensUnder(tokens, instance.target)
          .map((token) => tokens[token]!.lemma.toLowerCase())
          .join(" "),
      }),
    );
    const predicated = predicates.map((predicate) =>
      this.#ofWord(predicate, tokens, {
        ...{ ...place, lemma: predicate.lemma, predicate_confidence: predicate.confidence },
        ...{ ...ofPredicate(predicate), ...ofInstance(instances[partners.indexOf(predicate)]) },
      }),
    );
    counts.words += tokens.filter(({ tag }) => !NON_WORD_TAGS.includes(tag)).length;
    counts.instances += instances.length;
    counts.predicates += predicates.length;
    return {
      sentences: [
        { ...place, ...this.#stored(sentence), ...this.#frameLists(instances), terms: termsOf(tokens) },
      ],
      tokens: tokens.map((each, token) => {
        const { lemma, tag, head, relation } = each;
        return { ...place, token, ...this.#stored(each), lemma, tag, head, relation };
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
    const own = { document_id: this.id, entity, ...nameColumns(name), type };
    return {
      entities: [own],
      mentions: mentions.map((each, mention) => ({
        ...{ ...own, mention, confidence: each.confidence },
        ...this.#stored(each),
      })),
    };
  }

  /** The row of an instance or a predicate, and those of its arguments and fillers, which repeat its columns. */
  #ofWord(word: FrameInstance | Predicate, tokens: readonly Token[], columns: object) {
    const { negated, modal, voice, happened, cue, target } = word;
    const repeated = { ...columns, negated, modal, voice, happened, cue_lemma: cue?.lemma };
    const stored = (span: Span): StoredSpan => this.#stored(span);
    const filled = word.arguments.map((each, argument) => ({
      each,
      columns: { ...repeated, argument, role: each.role, role_confidence: each.confidence },
    }));
    return {
      own: { ...repeated, target: wordsIn(target), spans: target.map(stored), cue: cue && stored(cue) },
      arguments: filled.map(({ each, columns }) => ({
        ...{ ...columns, core_type: "coreType" in each ? each.coreType : undefined },
        ...{ text: wordsIn(each.spans), spans: each.spans.map(stored) },
        ...{ head_lemma: each.head.lemma, head: stored(each.head) },
      })),
      fillers: filled.flatMap(({ each: { fillers, head }, columns }) =>
        fillers.map((each, filler) => ({
          ...{ ...columns, filler, ...stored(each), ...nameColumns(each.name), entity: each.entity },
          head_lemma: (overlaps(each, head) ? head : headOf(each, tokens))?.lemma.toLowerCase(),
          is_target: overlaps(head, target[0]!),
          ...{ amount_value: each.amount?.value, amount_unit: each.amount?.unit },
        })),
      ),
    };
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

function nameColumns(name: string) {
  return { name, name_key: nameKey(name) };
}

/** The first word of a span that depends on none of its others. */
function headOf(span: Span, tokens: readonly Token[]): Token | undefined {
  const under = tokensUnder(tokens, [span]);
  return under
    .map((place) => tokens[place]!)
    .find(({ head, tag }) => tag !== "PUNCT" && (head === null || !under.includes(head)));
}
