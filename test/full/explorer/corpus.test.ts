import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { framespan, scratchFolder } from "../../support/cli.js";
import { eventually, expectNoSidewaysScroll, open, PHONE, serve, tabTo, textsOf } from "./browser.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const RECORDS = [
  { id: "a", date: "2019-03-01", shop: "North", text: "Mia bought a bike. Tom bought a car." },
  { id: "b", date: "2020-06-01", shop: "South", text: "Mia bought a house. Tom did not buy a bike." },
  { id: "c", date: "2022-09-01", shop: MARKUP, text: "Mia bought a bike. <b>Sold</b> out." },
  { id: "d", date: "2022-12-01", text: "Rebels attacked the town. ".repeat(22) },
];

const folder = scratchFolder();
const [file, store] = [join(folder, "notes.jsonl"), join(folder, "store")];
writeFileSync(file, RECORDS.map((record) => JSON.stringify(record)).join("\n"));
const indexed = await framespan([
  "index",
  file,
  "--corpus",
  "notes",
  "--store",
  store,
  "--date-field",
  "date",
  "--workers",
  "1",
]);
expect(indexed).toMatchObject({ code: 0 });
const home = await serve("--no-framenet", "--store", store);

const sentences = (page: Page) => textsOf(page.locator(".highlighted"));
const bars = (page: Page, chart: string) =>
  eventually(() =>
    page
      .getByRole("region", { name: chart })
      .locator("ol a")
      .evaluateAll((links) => links.map((link) => link.ariaLabel)),
  );

test("bars and columns lead to just their sentences, by pointer or keyboard, and Back undoes it", async () => {
  const page = await open(`${home}#/corpus?measure=count`);
  await page.getByRole("link", { name: "Commerce buy: 5" }).click();
  await bars(page, "Counts").toEqual(["mia: 3", "tom: 2"]);
  await bars(page, "Trend").toEqual(["2019: 2", "2020: 2", "2021: no documents", "2022: 1"]);

  await page.getByRole("link", { name: "tom: 2" }).click();
  await sentences(page).toEqual(["Tom bought a car.", "Tom did not buy a bike."]);
  await textsOf(page.locator("mark[data-role=Goods]")).toEqual(["a car", "a bike"]);
  await tabTo(page.getByRole("link", { name: "2019: 1" }));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await sentences(page).toEqual(["Tom did not buy a bike."]);
  await page.reload();
  await sentences(page).toEqual(["Tom did not buy a bike."]);

  await page.goBack();
  await page.getByRole("link", { name: "Remove Buyer: tom" }).click();
  await page.getByLabel("Role to pair it with").selectOption("Goods");
  await page.getByRole("link", { name: "mia → bike: 2" }).click();
  await sentences(page).toEqual(["Mia bought a bike.", "Mia bought a bike."]);

  const download = page.waitForEvent("download");
  await page.getByRole("region", { name: "Sentences" }).getByRole("link", { name: "Download CSV" }).click();
  const rows = (await text(await (await download).createReadStream())).trim().split("\n");
  expect(rows.slice(1)).toEqual([
    expect.stringContaining("Mia bought a bike."),
    expect.stringContaining("Mia bought a bike."),
  ]);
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
  await textsOf(page.locator(".source [title=shop]")).toEqual([MARKUP]);
  expect(await page.locator("main img").count()).toBe(0);
  await expectNoSidewaysScroll(page);

  await page.getByLabel("shop", { exact: true }).selectOption("North");
  await page.getByText("No sentence matches").waitFor();
  await page.getByLabel("date to", { exact: true }).fill("soon");
  await page.keyboard.press("Enter");
  await page.getByRole("region", { name: "Sentences" }).getByRole("alert").getByText("soon").waitFor();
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

  await page.goto(`${home}#/corpus?name=nothing`);
  await textsOf(page.getByRole("alert")).toEqual([expect.stringContaining("nothing")]);
  await page.getByLabel("Corpus", { exact: true }).selectOption("notes");
  await page.getByText("4 documents, 28 sentences").waitFor();
});
