import { afterAll } from "vitest";
import { Store } from "../../src/store/index.js";
import {
  DEAL,
  documentOf,
  parserOf,
  type WrittenRecord,
  type WrittenSentence,
  writtenStore,
} from "./written-parses.js";

const imposing = (text: string, word: string, who: string, what: string): WrittenSentence => [
  text,
  { word, roleset: "impose.01", roles: { ARG0: who, ARG1: what } },
];

/** A few stories whose deals are worded in different ways, and a few remarks on government. */
export const NEWS: WrittenRecord[] = [
  { id: "a", party: "R", speaker: "Ash", day: "1975-01-15", sentences: DEAL },
  {
    ...{ id: "b", party: "R", speaker: "Ash", day: "1979-03-01" },
    sentences: [
      [
        "Dunmore was purchased by ALDER, Inc. for €7.",
        {
          word: "purchased",
          frame: "Commerce_buy",
          roleset: "purchase.01",
          roles: { "ARG1/Goods": "Dunmore", "ARG0/Buyer": "by ALDER, Inc.", Money: "for €7" },
        },
      ],
      imposing("The government imposes taxes and rules.", "imposes", "government", "taxes and rules"),
      [
        "The government is big and slow.",
        {
          word: "is",
          roleset: "be.01",
          roles: { ARG1: "government", ARG2: "big and slow" },
          doubtful: "ARG2",
        },
      ],
    ],
  },
  {
    ...{ id: "c", party: "D", speaker: "Beech", day: "1994-01-25" },
    sentences: [
      [
        "Elm agreed to buy Fir for $30.",
        {
          ...{ word: "buy", frame: "Commerce_buy", roleset: "buy.01", happened: 0.2, cue: "agreed" },
          roles: { "ARG0/Buyer": "Elm", Goods: "Fir", "ARG3/Money": "for $30" },
        },
      ],
      [
        "Elm acquired Gorse.",
        {
          word: "acquired",
          frame: "Getting",
          roleset: "acquire.01",
          roles: { "ARG0/Recipient": "Elm", "ARG1/Theme": "Gorse" },
        },
      ],
      [
        "Mia got a cold.",
        {
          word: "got",
          frame: "Getting",
          roleset: "get.01",
          roles: { "ARG0/Recipient": "Mia", "ARG1/Theme": "a cold" },
        },
      ],
    ],
  },
  {
    ...{ id: "d", party: "D", speaker: "Cedar", day: "1996-01-23" },
    sentences: [
      [
        "Voters don't trust the government.",
        {
          word: "trust",
          frame: "Trust",
          roleset: "trust.01",
          happened: 0.1,
          cue: "n't",
          roles: { "ARG0/Cognizer": "Voters=voter", ARG1: "the government" },
        },
        { word: "government", roleset: "govern.01", roles: { ARG0: "government" } },
      ],
      imposing("The government imposed taxes.", "imposed", "government", "taxes"),
      [
        "Elm sold Holly.",
        {
          word: "sold",
          frame: "Commerce_sell",
          roleset: "sell.01",
          roles: { "ARG0/Seller": "Elm", "ARG1/Goods": "Holly" },
        },
      ],
    ],
  },
];

export const BOUGHT = "{buyer: Alder} bought {target: Birchway} for {price: $5}.";
export const ACQUIRED = "{buyer: Alder} acquired {target: Birchway} for {price: $5}.";

/** It knows the parses of the two examples. */
export const EXAMPLE_PARSER = parserOf([
  documentOf([
    [
      "Alder bought Birchway for $5.",
      {
        word: "bought",
        frame: "Commerce_buy",
        roleset: "buy.01",
        roles: { "ARG0/Buyer": "Alder", "ARG1/Goods": "Birchway", "ARG3/Money": "for $5" },
      },
    ],
  ]),
  documentOf([
    [
      "Alder acquired Birchway for $5.",
      {
        word: "acquired",
        frame: "Getting",
        roleset: "acquire.01",
        roles: { "ARG0/Recipient": "Alder", "ARG1/Theme": "Birchway", "ARG3/Means": "for $5" },
      },
    ],
  ]),
]);

/** The stories as a corpus, which is open until the calling file's tests end. */
export async function openNews(scratch: string) {
  const files = await writtenStore(scratch, NEWS);
  const store = await Store.open(files.store);
  afterAll(() => store.close());
  return { files, corpus: await store.corpus("c") };
}
