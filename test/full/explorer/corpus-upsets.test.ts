// The corpus view when things do not go straight: the user leaves, the corpus changes, the input is odd or the server fails.
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { deleteCorpus, deleteDocuments } from "../../../src/store/index.js";
import { FORMAT_1_STORE } from "../../support/store.js";
import { expectAccessible } from "./accessibility.js";
import { eventually, expectNoSidewaysScroll, hang, open, PHONE, serve, settled, textsOf } from "./browser.js";
import { bars, chips, download, leftOf, link, region, sentences } from "./corpus-support.js";
import { index, store } from "./store.js";

const [REGION, CHANNEL] = ["customer_satisfaction_survey_region", "customer_satisfaction_survey_channel"];
const FILLING = { a1: "x", a2: "x", a3: "x", a4: "x", [CHANNEL]: "web" };
const ORDERS = [
  { id: "a", date: "2024-03-01", price: 900, [REGION]: "North", text: "Mia bought a bike." },
  { id: "b", date: "2024-03-02", price: 1200, [REGION]: "North", text: "Tom bought a car." },
  { id: "c", date: "2024-03-04", price: 1500.5, [REGION]: "תל אביב", text: "Mia bought a house." },
  { id: "d", date: "9999-12-31", price: 20, text: "Tom bought a bike. Rebels attacked the town." },
].map((order) => ({ ...order, ...FILLING }));

mkdirSync(store);
const home = `${await serve("--no-framenet", "--store", store)}#/corpus`;
const BUYING = `${home}?name=orders&frame=Commerce_buy&measure=count`;
const box = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true }).waitFor();

/** The page looks for a newer version when it gets the focus, which is quicker than waiting for its timer. */
const comeBack = (page: Page) => page.evaluate(() => dispatchEvent(new Event("focus")));

test("a server starts on an empty folder, and shows the first corpus when it is there", async () => {
  const page = await open(home);
  await page.getByText("The store has no corpus yet").waitFor();
  await index("orders", ORDERS);
  await page.getByRole("button", { name: "Look again" }).click();
  await page.getByText("4 documents, 5 sentences").waitFor();
});

test("Back, a reload and the tabs keep the choice, the place, the focus and what was typed", async () => {
  const page = await open(`${home}?name=orders&q=bought`, { viewport: { width: 1000, height: 400 } });
  await link(page, "buy: 4 times").click();
  await heading(page, "“buy”: 4 times in 4 documents");
  await settled(page);
  await link(page, "Document d").focus();
  const place = () => page.evaluate(() => [scrollY, document.activeElement!.textContent]);
  const before = await place();
  expect(before[0]).toBeGreaterThan(0);
  await page.keyboard.press("Enter");
  await region(page, "Document").waitFor();
  await page.goBack();
  await eventually(place).toEqual(before);
  await page.reload();
  await eventually(place).toEqual(before);

  await box(page, "price to").fill("1000");
  await link(page, "Events").click();
  await box(page, "An example sentence").fill("Mia sold a car.");
  await link(page, "Lexicon").click();
  await link(page, "Corpus").click();
  await textsOf(page.getByRole("toolbar")).toEqual(["Mia sold a car."]);
  await link(page, "Search").click();
  await heading(page, "“buy”: 2 times in 2 documents");
});

test("all that is shown is of one version, the page tells of a newer one, and an emptied page leads back", async () => {
  const attacks = (year: number, times: number) => ({
    id: String(year),
    year,
    text: "Rebels attacked the town. ".repeat(times),
  });
  await index("wars", [attacks(2001, 1), attacks(2002, 19), attacks(2003, 2)]);
  const page = await open(`${home}?name=wars&frame=Attack&measure=count`);
  await heading(page, "22 instances in 3 documents");
  await index("wars", [attacks(2000, 1)]);
  await link(page, "Random sample").click();
  await settled(page);
  await heading(page, "22 instances in 3 documents");
  expect(await download(page, "Trend")).toHaveLength(3);
  await page.getByText("There is a newer version of this corpus, with 4 documents.").waitFor();
  await page.getByRole("button", { name: "Show it" }).click();
  await page.getByText("4 documents, 23 sentences").waitFor();
  await bars(page, "Trend").toEqual(["2000: 1", "2001: 1", "2002: 19", "2003: 2"]);

  await link(page, "In order").click();
  await link(page, "Next page").waitFor();
  await deleteDocuments(store, "wars", ["2002", "2003"]);
  await link(page, "Next page").click();
  await page.getByText("The corpus has changed. Everything here is from its new version.").waitFor();
  await page.getByText("2 documents, 2 sentences").waitFor();
  await bars(page, "Trend").toEqual(["2000: 1", "2001: 1"]);
  await page.getByText("This page is past the end of the list").waitFor();
  await link(page, "First page").click();
  await sentences(page).toHaveLength(2);
});

test("a typed filter joins the click that follows it, and settings never contradict each other", async () => {
  const page = await open(`${BUYING}&by=${REGION}&count=Buyer`);
  await bars(page, "Counts").toEqual(["Mia: 2", "Tom: 2"]);
  await box(page, "price from").fill("1000");
  await link(page, "Mia: 2").click({ delay: 150 });
  await chips(page).toEqual(["Commerce buy", "price from 1000", "Buyer: Mia"]);
  await sentences(page).toEqual(["Mia bought a house."]);

  await page.goto(`${BUYING}&by=${REGION}&count=Buyer`);
  await box(page, "Words of the role").fill("tom");
  expect((await download(page, "Sentences")).map((row) => row.document_id)).toEqual(["b", "d"]);
  await link(page, `No ${REGION}: 1`).click();
  expect(await box(page, REGION).locator(":checked").textContent()).toBe(`No ${REGION}`);
  await box(page, REGION).selectOption("North");
  await sentences(page).toEqual(["Tom bought a car."]);

  await page.goto(`${BUYING}&frame=Attack&role=Goods:name:bike&role=Victim:unsaid&count=Buyer&against=Goods`);
  await box(page, "Role to test").waitFor();
  await box(page, "Role to test").selectOption("Victim");
  await link(page, "Remove Attack").click();
  await chips(page).toEqual(["Commerce buy", "Goods: bike"]);
  await box(page, "What to count").selectOption("Goods");
  await bars(page, "Counts").toEqual(["bike → Mia: 1", "bike → Tom: 1", "car → Tom: 1", "house → Mia: 1"]);
});

test("numbers and dates are read as people write them, and a stray date takes one column", async () => {
  const page = await open(BUYING);
  await bars(page, "Trend").toEqual(["2024-03-01: 1", "2024-03-02: 1", "2024-03-04: 1", "9999-12-31: 1"]);
  expect(await region(page, "Trend").getByRole("listitem").count()).toBe(6);
  const type = async (label: string, text: string) => {
    await box(page, label).fill(text);
    await page.keyboard.press("Enter");
  };
  await type("price from", "1,200.00");
  await type("price to", "€1.500,50");
  await type("date to", "13 March 2024");
  await type("date from", "2024/3");
  await chips(page).toEqual([
    "Commerce buy",
    "price from 1200",
    "price to 1500.5",
    "date to 2024-03-13",
    "date from 2024-03",
  ]);
  await type("date from", "3/4/2024");
  await textsOf(page.getByRole("alert")).toEqual(["Type 2024-04-03 or 2024-03-04, whichever you mean."]);
  expect(await box(page, "date from").getAttribute("aria-invalid")).toBe("true");
  await sentences(page).toEqual(["Tom bought a car.", "Mia bought a house."]);
  await expectAccessible(page);
});

test("a hung server, a changed corpus and a deleted one each get a word", async () => {
  await index("notes", ORDERS.slice(0, 2));
  const page = await open(`${home}?name=notes&q=bought`, { failing: true });
  await sentences(page).toHaveLength(2);
  const release = await hang(page);
  await box(page, "price from").fill("1000");
  await page.keyboard.press("Enter");
  await region(page, "Sentences").getByText("Still waiting for the server").waitFor();
  await release();
  await page.goBack();
  await heading(page, "“bought”: 2 sentences");

  const failureOf = async () => {
    await link(region(page, "Sentences"), "Download CSV").click();
    return textsOf(region(page, "Sentences").getByRole("alert"));
  };
  await eventually(() => page.locator(".waiting").count()).toBe(0);
  await deleteDocuments(store, "notes", ["a"]);
  await (await failureOf()).toEqual([expect.stringMatching(/^The download failed.*has changed/)]);
  await deleteCorpus(store, "notes");
  await (await failureOf()).toEqual([expect.stringMatching(/^The download failed.*no corpus named "notes"/)]);
  await comeBack(page);
  await page.getByText("This corpus has been deleted.").waitFor();
});

test("fields are named in full, those filtered by come first, and right-to-left phrases keep their order", async () => {
  const page = await open(`${BUYING}&is.${REGION}=תל אביב&min.price=1`, PHONE);
  await textsOf(page.locator(".metadata")).toEqual([
    `${REGION}: תל אביב`,
    "price: 1500.5",
    "a1: x",
    "a2: x",
    "a3: x",
  ]);
  await page.getByText("Filters", { exact: true }).tap();
  for (const name of [REGION, CHANNEL])
    expect(
      await page
        .getByText(name, { exact: true })
        .first()
        .evaluate((label) => label.scrollWidth <= label.clientWidth),
    ).toBe(true);
  await expectNoSidewaysScroll(page);

  await page.goto(`${home}?name=orders&page=events&like=Mia bought a house in תל אביב.`);
  expect(await leftOf(page.getByRole("toolbar"), "תל")).toBeGreaterThan(
    await leftOf(page.getByRole("toolbar"), "אביב"),
  );
});

test("a corpus of release 1.0 opens on its frames, and says how to get the rest", async () => {
  cpSync(join(FORMAT_1_STORE, "reports"), join(store, "reports"), { recursive: true });
  const page = await open(`${home}?name=reports`);
  await page.getByText("framespan store reparse").waitFor();
  await page.goto(`${home}?name=reports&frame=Commerce_buy`);
  await region(page, "Counts").getByText(", by head word").waitFor();
  await region(page, "Counts").locator("ol a").first().click();
  await chips(page).toEqual(["Commerce buy", expect.stringMatching(/^Buyer: /)]);
  await settled(page);
  await page.locator(".source a", { hasText: "Document" }).first().click();
  await page.locator("li[data-selected=true]").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});
