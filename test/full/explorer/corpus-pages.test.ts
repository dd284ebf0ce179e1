import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "./accessibility.js";
import { eventually, expectNoSidewaysScroll, open, PHONE, serve, tabTo, textsOf } from "./browser.js";
import { chips, download, link, region, sentences } from "./corpus-support.js";
import { index, store } from "./store.js";

const DEALS = [
  "Alder Corp bought a mill for $45 million.",
  "A farm was bought by Dunmore Group for $9 million.",
  "Kestrel Airways did not buy a plane.",
];
await index("news", [
  { id: "a", text: `${"It rained. ".repeat(70)}${DEALS[0]} Alder Corp sold a factory.` },
  { id: "b", text: DEALS[1]! },
  { id: "c", text: DEALS[2]! },
]);
await index(
  "speeches",
  Array.from({ length: 18 }, (_, at) => ({
    ...{ id: `s${at}`, party: at < 10 ? "Red" : "Blue", year: 1970 + at },
    text:
      at < 10
        ? "The government raises taxes. The government is big."
        : "The government builds schools. Voters trust the government.",
  })),
);
const home = `${await serve("--no-framenet", "--store", store)}#/corpus`;

const cells = (page: Page, column: string) => textsOf(page.locator(`td[data-column="${column}"]`));
const word = (page: Page, name: string) =>
  page.getByRole("toolbar").getByRole("button", { name, exact: true });

test("the box finds a word's uses and a name's mentions, and a sentence leads to its place in its document", async () => {
  const page = await open(`${home}?name=news`);
  await link(region(page, "Names"), "Alder Corp: 2 mentions").click();
  await sentences(page).toEqual([DEALS[0], "Alder Corp sold a factory."]);
  await expectAccessible(page);

  await page.getByRole("searchbox").fill("airw");
  await page.keyboard.press("Enter");
  await textsOf(region(page, "Names").locator("bdi")).toEqual(["Kestrel Airways"]);
  await page.getByRole("searchbox").fill("buy.");
  await page.keyboard.press("Enter");
  await sentences(page).toEqual(DEALS);
  expect((await download(page, "Sentences")).map((row) => row.sentence_text)).toEqual(DEALS);
  expect(await download(page, "Meanings")).toContainEqual(
    expect.objectContaining({ sense: "buy.01", filler: "mill", count: "1" }),
  );
  await link(region(page, "Meanings"), "mill 1").click();
  await sentences(page).toEqual([DEALS[0]]);
  await expectAccessible(page);

  await link(page, "Document a").click();
  await eventually(() => page.locator("li:focus").textContent()).toContain(`71${DEALS[0]}`);
  const { y } = (await page.locator("li:focus").boundingBox())!;
  expect(y > 0 && y < page.viewportSize()!.height).toBe(true);
  await expectAccessible(page);
  await link(page, "Earlier sentences").click();
  await textsOf(page.locator(".document li").first()).toEqual(["1It rained."]);
});

test("a typed sentence is marked by keyboard, and its table sorts, sums and downloads as shown", async () => {
  const page = await open(`${home}?name=news&page=events`);
  await page.getByLabel("An example sentence").fill("Mia bought a bike for $5.");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Mark the phrases of “bought”" }).waitFor();
  await word(page, "Mia").focus();
  const [on, mark] = ["ArrowRight", "Enter"];
  for (const key of [mark, mark, on, on, mark, on, mark, "End", " ", " "]) await page.keyboard.press(key);
  await textsOf(page.getByRole("button", { pressed: true })).toEqual(["Mia", "a", "bike", "$5"]);
  await tabTo(page.getByLabel("Column for “$5” in example 1"));
  await page.keyboard.type("price\n");
  await cells(page, "price").toEqual(["$45 million", "$9 million", ""]);
  await cells(page, "buyer").toEqual(["Alder Corp", "Dunmore Group", "Kestrel Airways"]);
  await textsOf(page.locator(".reality")).toEqual(["happened", "happened", "did not happen: “not”"]);
  await expectAccessible(page);

  await link(page, "price: 54,000,000 USD in 2 events").click();
  await link(page, "price").click();
  await link(page, "price").click();
  await cells(page, "buyer").toEqual(["Dunmore Group", "Alder Corp"]);
  expect((await download(page, "Events")).map((row) => row.buyer)).toEqual(["Dunmore Group", "Alder Corp"]);
  expect(await download(page, "Events", "Download totals")).toMatchObject([
    { column: "price", total: "54000000" },
  ]);

  await page.getByLabel("Column for “$5” in example 1").fill("cost");
  await page.keyboard.press("Enter");
  await cells(page, "cost").toEqual(["$9 million", "$45 million"]);
  await chips(page).toEqual(["cost in USD"]);
});

test("a found sentence is marked by touch, and an example that is not understood says why", async () => {
  const page = await open(`${home}?name=news&q=mill`, PHONE);
  await link(page, "Make a table like this").tap();
  await page.getByRole("button", { name: "Mark the phrases of “bought”" }).tap();
  await cells(page, "buyer").toEqual(["Alder Corp", "Dunmore Group", "Kestrel Airways"]);
  await expectNoSidewaysScroll(page);
  await word(page, "Corp").tap();
  await cells(page, "buyer").toEqual([]);
  await word(page, "bought").tap();
  await word(page, "Alder").tap();
  await textsOf(page.getByRole("alert")).toEqual([expect.stringContaining("is not understood")]);
});

test("each number of a profile leads to just that many sentences", async () => {
  const page = await open(`${home}?name=speeches&q=government`);
  await link(page, "Profile of “government” →").click();
  await link(region(page, "Does"), "raise: 10").click();
  await page.getByRole("heading", { name: "Does “raise”: 10 times in 10 documents" }).waitFor();
  await expectAccessible(page);
  await link(region(page, "Undergoes"), "voter 8").click();
  await sentences(page).toEqual(Array(8).fill("Voters trust the government."));
  await link(region(page, "Is said to be"), "big: 10").click();
  await sentences(page).toEqual(Array(10).fill("The government is big."));
  expect(await download(page, "Profile")).toContainEqual(
    expect.objectContaining({ relation: "does", lemma: "build", count: "8" }),
  );
  await page.setViewportSize(PHONE.viewport);
  await eventually(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(
    PHONE.viewport.width,
  );
});

test("a filter does not change which groups are compared by default", async () => {
  const page = await open(`${home}?name=speeches&page=compare`);
  await page.getByRole("heading", { name: "Red against Blue" }).waitFor();
  await page.waitForURL(/a=Red/);
  const shared = await open(`${page.url()}&min.year=1978`);
  await shared.getByRole("heading", { name: "Red against Blue" }).waitFor();
});

test("a comparison draws each interval on its group's side, and says when the groups are too small", async () => {
  const page = await open(`${home}?name=speeches&page=profile&who=government`);
  await link(page, "Compare groups").click();
  await page.getByLabel("First group", { exact: true }).selectOption("Blue");
  await page.getByRole("heading", { name: "Blue against Red" }).waitFor();
  await page.getByText("2 differences are unlikely to be chance").waitFor();
  const sideOf = async (item: string) => {
    const row = page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: item }) });
    const at = async (mark: string, end: string) => Number(await row.locator(mark).getAttribute(end));
    const [low, middle, high] = [
      await at(".interval", "x1"),
      await at("circle", "cx"),
      await at(".interval", "x2"),
    ];
    expect(low > middle && middle > high).toBe(true);
    return middle < (await at(".equal", "x1")) ? "Blue" : "Red";
  };
  expect([await sideOf("build"), await sideOf("raise")]).toEqual(["Blue", "Red"]);
  await textsOf(page.getByRole("rowheader")).toEqual(
    (await download(page, "Differences")).map((row) => row.item),
  );
  await link(page, "build in Blue: 8").click();
  await sentences(page).toEqual(Array(8).fill("The government builds schools."));
  await expectAccessible(page);

  await page.getByLabel("Compare", { exact: true }).selectOption("words");
  await page.getByLabel("Between groups of").selectOption("decade of year");
  await link(page, "tax in 1970s: 10").click();
  await sentences(page).toEqual(Array(10).fill("The government raises taxes."));
  await page.getByLabel("Treat as independent").selectOption("party");
  await page.getByText("too small to tell any difference from chance").waitFor();
});
