import { expect, test } from "vitest";
import type { LemmaRule } from "../../src/lexicon/lemma-rules.js";
import { Lemmatiser } from "../../src/lexicon/lemmatiser.js";
import { Lexicon } from "../../src/lexicon/lexicon.js";

const RULES = {
  same: [false, 0, ""],
  cased: [true, 0, ""],
  dropOne: [false, 1, ""],
  dropTwo: [false, 2, ""],
  dropThree: [false, 3, ""],
  toE: [false, 3, "e"],
  toY: [false, 3, "y"],
  odd: [false, 0, "priced"],
  toBe: [false, 2, "be"],
} satisfies Record<string, LemmaRule>;

const aliases = [
  "impose.v",
  "dance.v",
  "sing.v",
  "singe.v",
  "relent.v",
  "overtake.v",
  "subsidy.n",
  "physic.n",
];
const lexicon = new Lexicon({ release: "1.7", frames: [], relations: [], units: [], wordForms: [] }, [
  { id: "all.01", name: "", aliases, roles: {} },
]);
const words = ["factory", "factories", "be", "len", "overpriced"];
const lemmatiser = new Lemmatiser(Object.values(RULES), [["VERB saw", "see"]], lexicon, (word) =>
  words.includes(word),
);

// The third column is the rules as a network ranks them.
test.each([
  ["factories", "NOUN", "dropOne toY", "factory"],
  ["subsidies", "NOUN", "same dropOne", "subsidy"],
  ["imposed", "VERB", "dropTwo dropOne", "impose"],
  ["Dancing", "VERB", "dropThree cased", "dance"],
  ["singing", "VERB", "dropThree toE", "sing"],
  ["feet", "NOUN", "dropOne", "foot"],
  ["over", "ADV", "odd same", "over"],
  ["overtook", "VERB", "same", "overtake"],
  ["relent", "VERB", "same", "relent"],
  ["saw", "VERB", "same", "see"],
  ["lens", "NOUN", "same dropOne", "lens"],
  ["physics", "NOUN", "same dropOne", "physics"],
  ["blorped", "VERB", "dropThree dropTwo", "blorp"],
  ["iodised", "VERB", "same dropTwo dropOne", "iodise"],
  ["maladies", "NOUN", "dropOne toY", "malady"],
  ["fishermen", "NOUN", "same", "fisherman"],
  ["specimen", "NOUN", "same", "specimen"],
  ["schoolchildren", "NOUN", "same", "schoolchild"],
  ["Leeds", "PROPN", "cased dropOne", "Leeds"],
  ["’s", "AUX", "toBe", "be"],
  ["they", "PRON", "toBe same", "they"],
])("%s as %s, with the rules %s, is %s", (form, tag, ranking, lemma) => {
  const ranked = ranking.split(" ");
  const scores = Float32Array.from(Object.keys(RULES), (name) =>
    ranked.includes(name) ? 9 - ranked.indexOf(name) : 0,
  );
  expect(lemmatiser.lemmaOf(form, tag, scores)).toBe(lemma);
});
