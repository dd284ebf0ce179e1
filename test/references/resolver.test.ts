import { expect, test } from "vitest";
import type { MentionType } from "../../src/lexicon/mention-types.js";
import { EntityList } from "../../src/references/entity-list.js";
import { nameRunsOf } from "../../src/references/name-runs.js";
import { type LinkScorer, Resolver } from "../../src/references/resolver.js";
import { mentionsIn, treeOf } from "../support/trees.js";

/** Each entity of some sentences, as its name and then its mentions. */
function entitiesOf(
  sentences: string[],
  types: Record<string, MentionType> = {},
  linker?: LinkScorer,
): string[] {
  const [resolver, entities] = [new Resolver(linker), new EntityList()];
  let text = "";
  for (const words of sentences) {
    const tree = treeOf(words, text);
    text = tree.text;
    entities.add(tree, resolver.resolve(tree, nameRunsOf(tree), mentionsIn(tree, types)));
  }
  return entities
    .finish()
    .map(({ name, mentions }) => `${name}: ${mentions.map((mention) => mention.text).join(", ")}`);
}

/** A sentence in which a name, headed by its last word, is the subject of "left". */
function left(name: string): string {
  const words = name.split(" ");
  const last = words.length - 1;
  const tokens = words.map(
    (word, place) => `${word}/PROPN/${place < last ? `compound/${last}` : `nsubj/${last + 1}`}`,
  );
  return `${tokens.join(" ")} left/VERB/root/-/leave`;
}

const TYPES = {
  Varga: "person",
  Helen: "person",
  Texas: "place",
  Instruments: "organization",
  Council: "organization",
} as const;

test.each([
  [["Helen Varga", "Varga", "Helen"], ["Helen Varga: Helen Varga, Varga, Helen"]],
  [["Varga", "Judge Helen Varga"], ["Helen Varga: Varga, Helen Varga"]],
  [
    ["Mr Varga", "Mrs Varga"],
    ["Varga: Varga", "Varga: Varga"],
  ],
  [["World Grain Council", "WGC"], ["World Grain Council: World Grain Council, WGC"]],
  [
    ["Alder Paints Inc", "Alder", "Alder Corp"],
    ["Alder Paints Inc: Alder Paints Inc, Alder", "Alder Corp: Alder Corp"],
  ],
  [
    ["Texas Instruments", "Texas"],
    ["Texas Instruments: Texas Instruments", "Texas: Texas"],
  ],
  [["ALDER PAINTS", "Alder Paints Inc"], ["Alder Paints Inc: ALDER PAINTS, Alder Paints Inc"]],
])("which of these names are one: %s", (names, expected) => {
  expect(entitiesOf(names.map(left), TYPES)).toEqual(expected);
});

test("a name is whole though the tree cuts it in two", () => {
  const words = "Buy/VERB/root/- Atwell/PROPN/obj/0 Fleming/PROPN/compound/3 Ltd/PROPN/obj/0";
  expect(entitiesOf([words])).toEqual(["Atwell Fleming Ltd: Atwell Fleming Ltd"]);
});

test("a company that speaks is its own 'it', and later 'the company'", () => {
  expect(
    entitiesOf([
      "Alder/PROPN/compound/1 Corp/PROPN/nsubj/2 said/VERB/root/-/say it/PRON/nsubj/4 won/VERB/ccomp/2/win",
      "The/DET/det/1 company/NOUN/nsubj/2 grew/VERB/root/-/grow",
    ]),
  ).toEqual(["Alder Corp: Alder Corp, it, The company"]);
});

test("a quoted 'I' is the speaker's, and one outside the marks is the writer's", () => {
  expect(
    entitiesOf(
      [
        '"/PUNCT/punct/2 I/PRON/nsubj/2 won/VERB/ccomp/5/win "/PUNCT/punct/2 Varga/PROPN/nsubj/5 said/VERB/root/-/say',
        "I/PRON/nsubj/1 lost/VERB/root/-/lose my/PRON/nmod:poss/3 bet/NOUN/obj/1",
      ],
      TYPES,
    ),
  ).toEqual(["Varga: I, Varga", "I: I, my"]);
});

const always = (probability: number): LinkScorer => ({
  calibration: {},
  probabilities: (_, candidates) => [
    1 - probability,
    ...candidates.map((__, rank) => (rank === 0 ? probability : 0)),
  ],
});

test("a doubtful link is not made", () => {
  const sentences = [left("Varga"), "She/PRON/nsubj/1 won/VERB/root/-/win"];
  expect(entitiesOf(sentences, TYPES, always(0.9))).toEqual(["Varga: Varga, She"]);
  expect(entitiesOf(sentences, TYPES, always(0.2))).toEqual(["Varga: Varga"]);
});

test.each([
  ["a man is not she", left("Mr Varga"), "She/PRON/nsubj/1 won/VERB/root/-/win"],
  ["a person is not it", left("Varga"), "It/PRON/nsubj/1 won/VERB/root/-/win"],
  ["the weather's it is nothing", left("Alder Corp"), "It/PRON/nsubj/1 rains/VERB/root/-/rain"],
])("however sure the linker is, %s", (_, first, second) => {
  expect(entitiesOf([first, second], TYPES, always(1))).toEqual([expect.not.stringContaining(",")]);
});
