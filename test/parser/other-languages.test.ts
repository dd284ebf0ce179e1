import { afterAll, expect, test } from "vitest";
import { Parser } from "../../src/index.js";
import { checkRecord } from "../../src/parser/input.js";
import { checkParseOptions } from "../../src/parser/options.js";
import { planSentences } from "../../src/parser/plan.js";
import { framespan, scratchFolder } from "../support/cli.js";
import { expectSound } from "../support/documents.js";
import { indexerOf, project } from "../support/store.js";

const GERMAN = "Die Regierung hat die Steuern nicht erhöht.";

const scratch = scratchFolder();
const parser = await Parser.load({ workers: 1 });
afterAll(() => parser.close());

const verdictsOn = (text: string) =>
  Array.from(
    planSentences(checkRecord(text), checkParseOptions({}), parser.lexicon),
    ({ english }) => english,
  );

test.each([
  GERMAN,
  "Die Katze ist im Garten.",
  "Der Mann kaufte ein Auto und fuhr nach Berlin.",
  "DIE POLIZEI HAT DEN FAHRER NICHT GEFUNDEN",
  "La police a arrêté le suspect hier soir.",
  "Le chat mange du pain dans la cuisine.",
  "El gobierno vendió la casa a un banco.",
  "Ho comprato una casa in campagna con mia sorella.",
  "O governo não vai vender a empresa.",
  "De man die daar woont is mijn vader.",
  "Jag köpte en bil men den var trasig.",
  "Rząd nie podniósł podatków w tym roku.",
  "Hallitus päätti eilen myydä vanhan kirjaston.",
  "Dün akşam yeni bir araba aldım.",
  "Saya membeli mobil baru dan menjual yang lama.",
  "Правительство продало старую библиотеку.",
  "他昨天买了一辆新车。",
  "اشترى الرجل سيارة جديدة أمس.",
])("%s is not English", (text) => {
  expect(verdictsOn(text)).toEqual([false]);
});

test.each([
  "die",
  "Men die in war.",
  "Die Hard",
  "Um, so, um, I was in Paris.",
  "Dan had met Anna in Paris.",
  "Bon appétit!",
  "Zoë bought a café in São Paulo.",
  "Great pasta, pizza, risotto, tiramisu and espresso.",
  "Pasta, pizza, salami, mozzarella, gelato",
  "Juan de la Cruz met Ludwig van der Berg in Rio de la Plata.",
  "Bilateral pneumonia, edema, dyspnea, no hernia.",
  "A de facto ban, per se, was imposed ad hoc.",
  "He wrote “die Katze ist im Garten” on the board and asked us what it meant.",
  "Zaha Hadid (Arabic: زها حديد) was an architect.",
  "Set α = β + γ, μ = σ.",
  "lol idk tbh, gonna grab sushi brb",
  "Visit example.de/die/der/und/nicht",
  "Lovely café, great crème brûlée.",
  "Müller scored, Özil assisted, Süle injured.",
  "Pt c/o nausea, hx of asthma, on ventolin prn.",
  "Tokyo 東京 2020",
  "El Niño hit La Paz, Los Angeles, Las Vegas.",
])("%s counts as English", (text) => {
  expect(verdictsOn(text)).toEqual([true]);
});

test("a short sentence goes with its passage, unless it looks English", () => {
  expect(verdictsOn(`Die Polizei kam. ${GERMAN} Anna lachte. Tom left. Die Hard.`)).toEqual([
    false,
    false,
    false,
    true,
    true,
  ]);
});

test("a foreign sentence keeps its tokens and has no frames, and the English beside it is parsed", async () => {
  const document = await parser.parse(`${GERMAN} Mia bought a bike.`);
  expect(document.sentences).toMatchObject([
    { english: false, tokens: { length: 8 }, frames: [], predicates: [] },
    { english: true, frames: expect.arrayContaining([expect.objectContaining({ frame: "Commerce_buy" })]) },
  ]);
  expectSound(document);
});

test("a given target is analysed in any language", async () => {
  const { sentences } = await parser.parse({ text: GERMAN, targets: [{ spans: [{ start: 18, end: 21 }] }] });
  expect(sentences).toMatchObject([{ english: false, frames: [{ target: [{ text: "die" }] }] }]);
});

test("the command says so once, and succeeds", async () => {
  const { stdout, stderr, code } = await framespan(["parse", "--workers", "1", `${GERMAN} ${GERMAN}`]);
  expect(stdout).toContain("(not English)");
  expect(stderr).toBe(
    "warning: 2 sentences are not English, so no frames were looked for in them. The first is in record 1.\n",
  );
  expect(code).toBe(0);
});

test("indexing says so once, and keeps the document", async () => {
  const records = [
    { id: "a", text: "Mia left." },
    { id: "b", text: GERMAN },
  ];
  const { input, store } = project(scratch, {
    "a.jsonl": records.map((record) => JSON.stringify(record)).join("\n"),
  });
  expect(await indexerOf(parser)(input, store)).toMatchObject({
    added: 2,
    notes: ["A sentence of record b is not English, so no frames were looked for in it."],
  });
});
