import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { corpus } from "../data.js";
import { expectAccessible } from "./accessibility.js";
import { eventually, expectNoSidewaysScroll, open, PHONE, serve, textsOf } from "./browser.js";

const TOKEN = "a-token-for-this-test";
const home = await serve("--framenet", corpus("framenet_v17"), "--token", TOKEN);

async function enter(page: Page, token = TOKEN): Promise<Page> {
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  return page;
}

test("asks for the token until it is right, and hands it to GraphiQL but not to links", async () => {
  const page = await enter(await open(`${home}#/frame?name=Renting`, { failing: true }), "wrong");
  await page.getByText("The server refused that token").waitFor();
  await (await enter(page)).getByRole("link", { name: "Open in GraphiQL" }).click();
  await page.getByText('"Renting"', { exact: true }).waitFor();
  await page.getByRole("button", { name: /^Execute query/ }).click();
  await page.locator(".result-window").getByText('"Renting"').first().waitFor();
  expect(page.url()).not.toContain(TOKEN);
});

test("a word leads to its frame, with its definition, examples, roles, units and hierarchy", async () => {
  const page = await enter(await open(`${home}#/lexicon`, { failing: true, ...PHONE }));
  const search = page.getByLabel("Search the lexicon");
  await search.fill("qqqq");
  await page.getByText("Nothing in the lexicon matches").waitFor();
  for (const [typed, frame] of [
    ['"attack"', "Attack"],
    ["buy.v", "Commerce buy"],
  ]) {
    await search.fill(typed!);
    await textsOf(page.locator(".frames a").first()).toEqual([frame]);
  }
  await search.fill("“bought.”");
  await page.waitForURL(/bought/);
  await textsOf(page.locator(".units span")).toEqual(["buy.v"]);
  await expectAccessible(page);
  await page.locator(".frames").getByRole("link", { name: "Commerce buy" }).tap();

  await textsOf(page.locator(".tree :is(a, strong)")).toEqual([
    "Event",
    "Getting",
    "Commerce buy",
    "Renting",
  ]);
  await textsOf(page.locator(".role-group").first().locator("dt")).toEqual(["Buyer", "Goods"]);
  await textsOf(page.locator(".unit-list li")).toContain("buy.v");
  await page.getByText("basic commercial transaction").waitFor();
  await page.locator(".highlighted mark[data-role=Buyer]").first().waitFor();
  await page.getByLabel("Roles that correspond in Getting").tap();
  await page.getByText("Buyer → Recipient").waitFor();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await page.reload();
  await page.getByText("Buyer → Recipient").waitFor();

  await page.goBack();
  expect(await search.inputValue()).toBe("“bought.”");
  await page.goto(`${home}#/frame?name=<i>Buying</i>`);
  await page.getByText("There is no frame named “<i>Buying</i>”").waitFor();
});

test("Show more goes on past the largest page that the server gives", async () => {
  const page = await enter(await open(`${home}#/lexicon?search=.v&units=700`, { failing: true }));
  const rows = page.locator(".units li");
  await eventually(() => rows.count()).toBe(700);
  await page.getByRole("button", { name: "Show more" }).last().click();
  await eventually(() => rows.count()).toBe(2100);
  expect(new Set(await rows.allTextContents()).size).toBe(2100);
});

test("GraphiQL asks for the token, and then has the schema", async () => {
  const page = await enter(await open(`${home}graphiql.html`, { failing: true }), "wrong");
  await page.getByText("The server refused that token").waitFor();
  await enter(page);
  await page.getByRole("button", { name: "Show Documentation Explorer" }).click();
  await page.getByRole("link", { name: "FrameInstance", exact: true }).waitFor();
  expect(await page.getByLabel("Token").count()).toBe(0);
});
