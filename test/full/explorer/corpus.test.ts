import { expect, test } from "vitest";
import { eventually, expectNoSidewaysScroll, open, PHONE, serve, tabTo, textsOf } from "./browser.js";
import { bars, download, sentences } from "./corpus-support.js";
import { index, store } from "./store.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const RECORDS = [
  { id: "a", date: "2019-03-01", shop: "North", text: "Mia bought a bike. Tom bought a car." },
  { id: "b", date: "2020-06-01", shop: "South", text: "Mia bought a house. Tom did not buy a bike." },
  { id: "c", date: "2022-09-01", shop: MARKUP, text: "Mia bought a bike. <b>Sold</b> out." },
  { id: "d", date: "2022-12-01", text: "Rebels attacked the town. ".repeat(22) },
];

await index("notes", RECORDS);
const home = await serve("--no-framenet", "--store", store);

test("bars and columns lead to just their sentences, by pointer or keyboard, and Back undoes it", async () => {
  const page = await open(`${home}#/corpus?measure=count`);
  await page.getByRole("link", { name: "Commerce buy: 5" }).click();
  await bars(page, "Counts").toEqual(["Mia: 3", "Tom: 2"]);
  await bars(page, "Trend").toEqual(["2019: 2", "2020: 2", "2022: 1"]);
  expect(await page.locator("li[data-empty=true]").count()).toBe(1);

  await page.getByRole("link", { name: "Tom: 2" }).click();
  await sentences(page).toEqual(["Tom bought a car.", "Tom did not buy a bike."]);
  await textsOf(page.locator("mark[data-role=Goods]")).toEqual(["a car", "a bike"]);
  await tabTo(page.getByRole("link", { name: "2019: 1" }));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await sentences(page).toEqual(["Tom did not buy a bike."]);
  await page.reload();
  await sentences(page).toEqual(["Tom did not buy a bike."]);

  await page.goBack();
  await page.getByRole("link", { name: "Remove Buyer: Tom" }).click();
  await page.getByLabel("Role to pair it with").selectOption("Goods");
  await page.getByRole("link", { name: "Mia → bike: 2" }).click();
  await sentences(page).toEqual(["Mia bought a bike.", "Mia bought a bike."]);

  expect((await download(page, "Sentences")).map((row) => row.document_id)).toEqual(["a", "c"]);
});

test("filters narrow the sentences on a phone, and markup in a corpus stays text", async () => {
  const page = await open(`${home}#/corpus?name=notes&by=shop`, { ...PHONE, colorScheme: "dark" });
  await page.getByText("Filters", { exact: true }).tap();
  await page.getByLabel("Frame to add").fill("commerce buy");
  await page.keyboard.press("Enter");
  await page.getByLabel("Role to test").selectOption("Goods");
  await page.getByLabel("Words of the role").fill("BIKE");
  await page.keyboard.press("Enter");
  await page.getByLabel("Negation", { exact: true }).selectOption("Not negated");
  await page.getByRole("heading", { name: "2 instances in 2 documents" }).waitFor();
  await page.getByLabel("date from", { exact: true }).fill("2020");
  await page.keyboard.press("Enter");
  await textsOf(page.locator(".metadata", { hasText: "shop" })).toEqual([`shop: ${MARKUP}`]);
  expect(await page.locator("main img").count()).toBe(0);
  await expectNoSidewaysScroll(page);

  await page.getByLabel("shop", { exact: true }).selectOption("North");
  await page.getByText("No sentence matches").waitFor();
});

test("pages through sentences, draws a sample, and names a corpus that is not there", async () => {
  const page = await open(`${home}#/corpus?frame=Attack&by=shop&measure=count`);
  const lines = () => eventually(() => page.locator(".highlighted").count());
  await page.getByRole("link", { name: "No shop: 22" }).click();
  await page.getByRole("link", { name: "Remove No shop" }).waitFor();
  await page.getByRole("link", { name: "Next page" }).click();
  await lines().toBe(2);
  await page.getByRole("link", { name: "Random sample" }).click();
  await lines().toBe(20);
  const ids = async () => (await download(page, "Sentences")).map((row) => row.sentence);
  const shown = () =>
    page
      .getByRole("link", { name: "Document d" })
      .evaluateAll((links) => links.map((link) => /at=(\d+)/.exec(link.getAttribute("href")!)![1]));
  expect(await ids()).toEqual(await shown());

  await page.goto(`${home}#/corpus?name=nothing`);
  await textsOf(page.getByRole("alert")).toEqual([expect.stringContaining("nothing")]);
  await page.getByLabel("Corpus", { exact: true }).selectOption("notes");
  await page.getByText("4 documents, 28 sentences").waitFor();
});
