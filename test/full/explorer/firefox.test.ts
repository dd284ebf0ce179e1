import { expect, test } from "vitest";
import { deleteCorpus } from "../../../src/store/index.js";
import { serve } from "../../support/server.js";
import { downloaded, eventually, open } from "./firefox.js";
import { index, store } from "./store.js";

const DEALS = ["Mia bought a bike.", "Zoë bought a car."];
await index("orders", [
  { id: "a", price: 900, text: DEALS[0]! },
  { id: "b", price: 1200, text: DEALS[1]! },
]);
const home = new URL("/", (await serve(["--no-framenet", "--store", store])).url).href;

test("Back and a reload keep the selection, the place and the focus, and tabs keep what was typed", async () => {
  const text = `${"Tom left. ".repeat(12)}Mia bought a bike. Tom left.`;
  const page = await open(`${home}#/parse?${new URLSearchParams({ text })}`);
  await page.locator("button[aria-label^='Commerce buy. ']").click();
  await (await page.waitForSelector(".instance-details a"))!.focus();
  const state = () => ({
    selected: [...document.querySelectorAll(".instance-details td:nth-child(2)")].map(
      (cell) => cell.textContent,
    ),
    focus: document.activeElement!.textContent,
    place: Math.round(scrollY),
  });
  const before = await page.evaluate(state);
  expect(before).toMatchObject({ selected: ["bought", "Mia", "a bike"], focus: "About Commerce buy" });
  expect(before.place).toBeGreaterThan(1000);

  await page.keyboard.press("Enter");
  await eventually(page, () => [document.title, scrollY]).toEqual(["Commerce buy · framespan", 0]);
  await page.evaluate(() => history.back());
  await eventually(page, state).toEqual(before);
  await page.reload();
  await eventually(page, state).toEqual(before);

  const typed = () => document.querySelector<HTMLInputElement>("textarea, [type=search]")?.value;
  await page.locator("nav a[href^='#/lexicon']").click();
  await (await page.waitForSelector("[type=search]"))!.type("sold");
  await page.click("nav a[href^='#/parse']");
  await eventually(page, typed).toBe(text);
  await page.evaluate(() => history.back());
  await eventually(page, typed).toBe("sold");
});

test("tables download as shown and leave the page as it is, Back undoes a filter, and a failure gets a word", async () => {
  const page = await open(`${home}#/corpus?frame=Commerce_buy&count=Buyer`);
  const sentences = () => [...document.querySelectorAll(".highlighted")].map((line) => line.textContent);
  const download = (card: string) => page.locator(`[aria-label=${card}] .download`).click();
  await eventually(page, sentences).toEqual(DEALS);
  // A short table is saved from memory, and a list of sentences by a link.
  await download("Counts");
  await downloaded("orders-fillerCounts.csv").toMatchObject([{ filler: "Mia" }, { filler: "Zoë" }]);
  await page.type("[aria-label='price from']", "1,000");
  await download("Sentences");
  await downloaded("orders-instances.csv").toMatchObject([{ document_id: "b" }]);
  await eventually(page, sentences).toEqual([DEALS[1]]);

  await page.evaluate(() => history.back());
  await eventually(page, sentences).toEqual(DEALS);
  await eventually(page, () => document.querySelector(".waiting, [aria-busy=true]") === null).toBe(true);
  await deleteCorpus(store, "orders");
  await download("Sentences");
  await eventually(page, () => document.querySelector(".problem")?.textContent).toMatch(
    /^The download failed.*no corpus named "orders"/,
  );
});
