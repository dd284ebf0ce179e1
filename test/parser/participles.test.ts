import { expect, test } from "vitest";
import { lemmaAsPredicate } from "../../src/parser/participles.js";

test.each([
  ["Involved", "ADJ", "involve.v", "involve"],
  ["worried", "ADJ", "worry.v", "worry"],
  ["interesting", "ADJ", "interest.v", "as tagged"],
  ["aged", "ADJ", "aged.j", "as tagged"],
  ["seed", "NOUN", "see.v", "as tagged"],
])("%s, tagged %s, as a predicate of %s has the lemma %s", (text, tag, alias, lemma) => {
  expect(lemmaAsPredicate({ text, tag, lemma: "as tagged" }, { aliases: [alias] })).toBe(lemma);
});
