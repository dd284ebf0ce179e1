import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Parser } from "../../src/host/parser.js";
import { Lexicon } from "../../src/lexicon/lexicon.js";
import type { Amount, Document, Entity, PredicateArgument, Sentence } from "../../src/parser/document.js";
import type { Input } from "../../src/parser/input.js";
import { indexFiles } from "../../src/store/indexing/index-files.js";
import { type Span, spanOf } from "../../src/text/span.js";
import { tokenize } from "../../src/text/tokenize.js";
import { project } from "./store.js";

/** A verb or a noun with its analyses. Words are found in the sentence by their spelling. */
export interface WrittenWord {
  word: string;
  frame?: string;
  roleset?: string;
  happened?: number;
  cue?: string;
  /** By `ARG0`, `Buyer` or `ARG0/Buyer`: its words, as in `for $5`, `it=Alder Corp` or `Birchway and Cobalt`. */
  roles?: Record<string, string>;
  /** The one role whose confidence is 0.3. */
  doubtful?: string;
}

export type WrittenSentence = [text: string, ...words: WrittenWord[]];

const LEMMAS: Record<string, string> = {
  ...{
    bought: "buy",
    buys: "buy",
    agreed: "agree",
    acquired: "acquire",
    purchased: "purchase",
    sold: "sell",
  },
  ...{
    imposed: "impose",
    imposes: "impose",
    is: "be",
    was: "be",
    taxes: "tax",
    regimes: "regime",
    "n't": "not",
  },
  ...{ charged: "charge", charges: "charge", failed: "fail", rules: "rule", said: "say" },
};

const UNITS: Record<string, string> = { $: "USD", "€": "EUR" };

const lemmaOf = (word: string): string => LEMMAS[word.toLowerCase()] ?? word.toLowerCase();

export const LEXICON = new Lexicon(JSON.parse(readFileSync("models/default/inventory.json", "utf8")));

/** The Document that some written sentences stand for. Each name with a capital is an entity. */
export function documentOf(written: readonly WrittenSentence[]): Document {
  const text = written.map(([own]) => own).join(" ");
  const entities: Entity[] = [];
  let start = 0;
  const sentences = written.map(([own, ...words]) => {
    const sentence = sentenceOf(text, spanOf(text, { start, end: start + own.length }), words, entities);
    start = sentence.end + 1;
    return sentence;
  });
  return { id: "1", text, metadata: {}, model: "written@0", sentences, entities };
}

function sentenceOf(text: string, whole: Span, words: readonly WrittenWord[], entities: Entity[]): Sentence {
  const tokens = tokenize(whole.text).map((token, place) => ({
    ...spanOf(text, { start: whole.start + token.start, end: whole.start + token.end }),
    lemma: lemmaOf(token.text),
    tag: words.some(({ word }) => word === token.text) ? "VERB" : /\w/.test(token.text) ? "NOUN" : "PUNCT",
    ...{ head: place === 0 ? null : 0, relation: "dep" },
  }));
  function find(words: string): Span {
    const found = tokens.find(({ start }) => text.startsWith(words, start));
    if (!found) throw new Error(`"${whole.text}" lacks "${words}".`);
    return spanOf(text, { start: found.start, end: found.start + words.length });
  }
  const headOf = (span: Span) => {
    const { start, end, text, lemma } = tokens.findLast(({ end }) => end <= span.end)!;
    return { start, end, text, lemma };
  };
  function entityOf(name: string, span: Span): number | null {
    if (!/^[A-Z]/.test(name)) return null;
    if (!entities.some((each) => each.name === name))
      entities.push({ name, type: "organization", mentions: [] });
    const entity = entities.find((each) => each.name === name)!;
    if (!entity.mentions.some(({ start }) => start === span.start))
      entity.mentions.push({ ...span, confidence: 0.9 });
    return entities.indexOf(entity);
  }
  function argumentOf(role: string, spelt: string): PredicateArgument {
    const [words, given] = spelt.split("=") as [string, string?];
    const conjuncts = words.replace(/^(for|by|of|to) /, "").split(" and ");
    const fillers = conjuncts.map(find).map((span) => {
      const [, sign, value] = /^([$€])(\d+)$/.exec(span.text) ?? [];
      const amount: Amount | undefined = sign ? { value: Number(value), unit: UNITS[sign]! } : undefined;
      const name = given ?? (amount || /^[A-Z]/.test(span.text) ? span.text : headOf(span).lemma);
      return { ...span, name, entity: entityOf(name, span), ...(amount && { amount }) };
    });
    return { role, confidence: 0.8, spans: [find(words)], head: headOf(fillers[0]!), fillers };
  }
  const sentence: Sentence = { ...whole, english: true, tokens, frames: [], predicates: [] };
  for (const { word, frame, roleset, happened = 0.9, cue, roles = {}, doubtful } of words) {
    const filled = Object.entries(roles).flatMap(([names, spelt]) =>
      names
        .split("/")
        .map((role) => ({ ...argumentOf(role, spelt), ...(role === doubtful && { confidence: 0.3 }) })),
    );
    const shared = {
      ...{
        confidence: 0.9,
        target: [find(word)],
        negated: lemmaOf(cue ?? "") === "not",
        modal: null,
        voice: "active" as const,
      },
      ...{ happened: roleset ? happened : null, cue: cue ? headOf(find(cue)) : null },
    };
    const numbered = filled.filter(({ role }) => role.startsWith("ARG"));
    if (roleset) sentence.predicates.push({ roleset, lemma: lemmaOf(word), ...shared, arguments: numbered });
    if (!frame) continue;
    const framed = filled
      .filter((each) => !numbered.includes(each))
      .map((each) => ({ ...each, coreType: LEXICON.role(frame, each.role)!.coreType }));
    sentence.frames.push({ frame, lexicalUnit: `${lemmaOf(word)}.v`, ...shared, arguments: framed });
  }
  return sentence;
}

/** A stand-in for a parser, which knows the parses of these texts and no others. */
export function parserOf(documents: readonly Document[]): Parser {
  const byText = new Map(documents.map((document) => [document.text, document]));
  const parse = (input: Input): Document => byText.get(typeof input === "string" ? input : input.text)!;
  const parser = {
    ...{
      model: "written@0",
      decoder: "joint",
      lexicon: LEXICON,
      parse: async (input: Input) => parse(input),
    },
    async *parseInParts(inputs: AsyncIterable<Input>) {
      for await (const input of inputs) {
        const { sentences, entities, ...record } = parse(input);
        yield { record, sentences, opens: true, closes: true, ending: { entities } };
      }
    },
  };
  return Object.setPrototypeOf(parser, Parser.prototype);
}

export type WrittenRecord = { id: string; sentences: WrittenSentence[]; [field: string]: unknown };

/** Indexes written parses into the corpus "c" of a new store. */
export async function writtenStore(scratch: string, records: readonly WrittenRecord[]) {
  const documents = records.map(({ sentences }) => documentOf(sentences));
  const lines = records.map(({ sentences: _, ...record }, at) =>
    JSON.stringify({ ...record, text: documents[at]!.text }),
  );
  const files = project(scratch, { "a.jsonl": lines.join("\n") });
  const parser = parserOf(documents);
  await indexFiles(parser, [join(files.input, "a.jsonl")], { store: files.store, corpus: "c" });
  return { ...files, parser, documents };
}

/** The README's kind of story: a pronoun, two conjuncts, a price, a deal that is only agreed, and a verb with no frame. */
export const DEAL: WrittenSentence[] = [
  [
    "🎉 Alder Corp said it bought Birchway and Cobalt for $45.",
    { word: "said", frame: "Statement", roleset: "say.01", roles: { "ARG0/Speaker": "Alder Corp" } },
    {
      ...{ word: "bought", frame: "Commerce_buy", roleset: "buy.01", cue: "said" },
      roles: { "ARG0/Buyer": "it=Alder Corp", "ARG1/Goods": "Birchway and Cobalt", "ARG3/Money": "for $45" },
    },
  ],
  [
    "It agreed to impose taxes.",
    {
      word: "impose",
      roleset: "impose.01",
      happened: 0.1,
      cue: "agreed",
      roles: { ARG0: "It=Alder Corp", ARG1: "taxes" },
    },
  ],
];
