import fc from "fast-check";
import { expect, test } from "vitest";
import { entityTypeOf } from "../../src/lexicon/entity-types.js";
import { inflect } from "../../src/lexicon/inflect.js";
import { applyLemmaRule, lemmaRuleOf } from "../../src/lexicon/lemma-rules.js";
import { UnitMatcher } from "../../src/lexicon/unit-matcher.js";
import { learnWordForms } from "../../src/lexicon/word-forms.js";

const lexeme = (lemma: string, partOfSpeech: string) => ({ lemma, partOfSpeech, gapBefore: false });
const units = [
  { name: "give.v", lexemes: [lexeme("give", "v")] },
  { name: "give up.v", lexemes: [lexeme("give", "v"), lexeme("up", "prep")] },
  { name: "flight test.n", lexemes: [lexeme("flight", "n"), lexeme("test", "n")] },
  { name: "thousand.num", lexemes: [lexeme("1000", "num")] },
  { name: "brother.n", lexemes: [lexeme("brother", "n")] },
].map((unit, id) => ({ ...unit, id, frame: "Any" }));
const matcher = new UnitMatcher({
  release: "1.7",
  frames: [],
  relations: [],
  units,
  wordForms: [["brother.n", ["brethren"]]],
});
const matches = (text: string) =>
  matcher
    .matches(text.split(" "))
    .map((match) => `${match.tokens} ${match.units.map((unit) => units[unit]!.name)}`);

test.each([
  ["they gave the plan up", ["1 give.v", "1,4 give up.v"]],
  ["they gave , and went up", ["1 give.v"]],
  ["flight - tests", ["0,1,2 flight test.n"]],
  ["flight to test", []],
  ["thousand 1000 brethren", ["0 thousand.num", "1 thousand.num", "2 brother.n"]],
  ["constructor __proto__", []],
])("the units in %s", (text, expected) => {
  expect(matches(text)).toEqual(expected);
});

test("a given target has the units of its longest match", () => {
  const forms = "he gave it all away and then up".split(" ");
  expect(matcher.unitsOf(forms, [1, 7])).toEqual([1]);
  expect(matcher.unitsOf(forms, [0, 1])).toEqual([0]);
  expect(matcher.unitsOf(forms, [0])).toEqual([]);
});

test.each([
  ["stop", "v", "stops stopped stopping"],
  ["carry", "v", "carries carried carrying"],
  ["die", "v", "died dying"],
  ["overtake", "v", "overtook overtaken overtaking"],
  ["organize", "v", "organised"],
  ["knife", "n", "knives"],
  ["big", "a", "bigger biggest"],
])("%s.%s has the forms %s", (lemma, partOfSpeech, forms) => {
  expect([...inflect(lemma, partOfSpeech)]).toEqual(expect.arrayContaining(forms.split(" ")));
});

test("a form is learnt if it is like its lemma, and a target on the wrong word is not", () => {
  const forms = ["brethren", "brethren", "brotherly", "brothers", "the", "the", "but"];
  expect(learnWordForms(forms.map((form) => ({ form, lexeme: lexeme("brother", "n") })))).toEqual([
    ["brother.n", ["brethren", "brotherly"]],
  ]);
});

test("a lemma's rule gives it back, and carries over to other words", () => {
  const word = fc.string({ minLength: 1, maxLength: 6, unit: fc.constantFrom(..."abAB'") });
  fc.assert(
    fc.property(word, word, (form, lemma) => applyLemmaRule(lemmaRuleOf(form, lemma), form) === lemma),
    { seed: 1 },
  );
  expect(applyLemmaRule(lemmaRuleOf("Cities", "city"), "PONIES")).toBe("pony");
  expect(applyLemmaRule(lemmaRuleOf("cities", "city"), "is")).toBeUndefined();
});

test("an entity type is a whole word of a role's name", () => {
  expect(entityTypeOf("Initial_value")).toBe(entityTypeOf("Value"));
  expect(entityTypeOf("Value")).not.toBe(entityTypeOf("Person"));
  expect(entityTypeOf("Evaluee")).toBeUndefined();
});
