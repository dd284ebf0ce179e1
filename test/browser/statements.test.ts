import { expect, test } from "vitest";
import type { Entity, Predicate, Sentence } from "../../web/src/parse/document.js";
import { isQuoted } from "../../web/src/statements/quotation.js";
import { type Statement, statementsOf } from "../../web/src/statements/statements.js";
import { treeOf } from "../support/trees.js";

/** A role is its words, then `>` and its fillers if it has any: `by it>it=Alder Corp`. A filler with `=` has an entity. */
type Written = Partial<Pick<Predicate, "happened" | "negated" | "voice">> & {
  word: string;
  cue?: string;
  roles: Record<string, string>;
};

function sentenceOf(words: string, written: Written[]): Sentence {
  const { text, tokens } = treeOf(words);
  const find = (part: string) => {
    const start = ` ${text} `.indexOf(` ${part} `);
    return { start, end: start + part.length, text: part };
  };
  const predicates = written.map(({ word, cue, roles, ...rest }) => ({
    ...{
      happened: 0.9,
      negated: false,
      voice: "active",
      target: [find(word)],
      cue: cue && find(cue),
      ...rest,
    },
    arguments: Object.entries(roles).map(([name, value]) => {
      const [own, ...fillers] = value.split(">");
      const span = find(own!);
      const isInside = (token?: { start: number }) =>
        token && token.start >= span.start && token.start < span.end;
      return {
        role: { name, numbered: /^ARG\d/.test(name) },
        spans: [span],
        head: tokens.find((token) => isInside(token) && !isInside(tokens[token.head ?? -1])),
        fillers: fillers.map((filler) => {
          const [part, name] = filler.split("=");
          return { ...find(part!), name: name ?? part, entity: name ? 0 : null };
        }),
      };
    }),
  }));
  return { start: 0, text, tokens, predicates } as unknown as Sentence;
}

function linesOf(statements: Statement[], indent = ""): string[] {
  return statements.flatMap(({ phrases, verdict, cues, below }) => {
    const words = phrases.map(({ pieces }) =>
      pieces.map(({ text, replaces }) => (replaces ? `${text} (${replaces})` : text)).join(""),
    );
    const tags = [verdict ?? [], cues].flat().map((tag) => `[${tag}]`);
    return [indent + [...words, ...tags].join(" "), ...linesOf(below, `${indent}  `)];
  });
}

const state = (words: string, written: Written[], entities: Entity[] = []) =>
  linesOf(statementsOf(sentenceOf(words, written), entities));

test("a claim shows its cue even where a nearer cue hides it", () => {
  const words =
    "Police/NOUN/nsubj/1 alleged/VERB/root/- he/PRON/nsubj/3 managed/VERB/ccomp/1 to/PART/mark/5 steal/VERB/xcomp/3 cars/NOUN/obj/5";
  const managed = { word: "managed", cue: "alleged", roles: { ARG0: "he>he=Tom", ARG1: "to steal cars" } };
  const steal = { word: "steal", cue: "managed", roles: { ARG0: "he>he=Tom", ARG1: "cars>cars" } };
  const alleged = { word: "alleged", roles: { ARG0: "Police>Police", ARG1: "he managed to steal cars" } };
  expect(state(words, [alleged, managed, steal])).toEqual([
    "Police alleged",
    "  Tom (he) managed [alleged]",
    "    Tom (he) to steal cars [managed] [alleged]",
  ]);
  // A minimum confidence may take the governing predicate away.
  expect(state(words, [managed, steal]).at(-1)).toContain("[managed] [alleged]");
});

test("a negation under a report is marked, and is still a claim", () => {
  const words =
    "Alder/PROPN/nsubj/1 said/VERB/root/- it/PRON/nsubj/5 did/AUX/aux/5 not/PART/advmod/5 pay/VERB/ccomp/1";
  const roles = { ARG0: "it>it=Alder", "ARGM-NEG": "not" };
  expect(
    state(words, [
      { word: "said", roles: { ARG0: "Alder>Alder=Alder", ARG1: "it did not pay" } },
      { word: "pay", cue: "not", negated: true, happened: 0.1, roles },
    ]),
  ).toEqual(["Alder said", "  Alder (it) did not pay [did not happen] [not] [said]"]);
});

test("a relative clause puts its subject first, and a passive with no auxiliary gets one", () => {
  expect(
    state("The/DET/det/1 bike/NOUN/root/- that/PRON/obj/4 Mia/PROPN/nsubj/4 bought/VERB/acl:relcl/1", [
      { word: "bought", roles: { ARG1: "The bike>The bike", "R-ARG1": "that", ARG0: "Mia>Mia" } },
    ]),
  ).toEqual(["Mia bought the bike"]);
  const roles = { ARG1: "men>men" };
  expect(
    state(
      "men/NOUN/nsubj:pass/2/man were/AUX/aux:pass/2 held/VERB/root/- and/CCONJ/cc/4 charged/VERB/conj/2",
      [
        { word: "held", voice: "passive", roles },
        { word: "charged", voice: "passive", roles },
      ],
    ),
  ).toEqual(["Men were held", "Men were charged"]);
});

test("an event noun is stated only if it has a participant", () => {
  const words =
    "eBay/PROPN/nsubj/1 planned/VERB/root/- its/PRON/nmod:poss/3 sale/NOUN/obj/1 after/ADP/case/5 talks/NOUN/obl/1";
  const sale = { word: "sale", voice: null, happened: 0.1, cue: "planned" };
  const talks = { word: "talks", voice: null, roles: {} };
  expect(state(words, [{ ...sale, roles: { ARG1: "its>its=Birchway", ARG0: "eBay>eBay" } }, talks])).toEqual([
    "Birchway’s (its) sale by eBay [not known to have happened] [planned]",
  ]);
});

test("a pronoun gives each of its names or its first description, and a part keeps its words", () => {
  const words = "They/PRON/nsubj/1 sold/VERB/root/- half/NOUN/obj/1 of/ADP/case/4 it/PRON/nmod/2";
  const sold = (roles: Written["roles"]) => [{ word: "sold", roles }];
  expect(state(words, sold({ ARG0: "They>They=Tom>They=Mia", ARG1: "half of it>half of it=Alder" }))).toEqual(
    ["Tom and Mia (They) sold half of it"],
  );
  const farmers = { name: "farmer", mentions: [{ start: 0, end: 11, text: "two farmers" }] };
  expect(state(words, sold({ ARG0: "They>They=farmer" }), [farmers])).toEqual(["Two farmers (They) sold"]);
});

test("two predicates that each hold the other's clause are both stated", () => {
  expect(
    state("Tom/PROPN/nsubj/1 left/VERB/root/- Mia/PROPN/nsubj/3 said/VERB/parataxis/1", [
      { word: "left", roles: { ARG1: "Mia said" } },
      { word: "said", roles: { ARG1: "Tom left" } },
    ]),
  ).toHaveLength(2);
});

test.each([
  ['"Stop. Tom *stole it," she said.', true],
  ['"Tom stole it," she *said.', false],
  ["She said: “Tom didn’t *steal it.”", true],
  ["‘Tom didn’t *steal it,’ she said.", true],
  ["‘Tom didn’t steal it,’ she *said.", false],
  ['The 12" pipe *burst.', false],
  ['"Never closed.\n\nTom *left.', false],
  ['"*Run!"', true],
])("in %j, the starred word's being quoted is %s", (text, expected) => {
  expect(isQuoted(text.replace("*", ""), text.indexOf("*"))).toBe(expected);
});
