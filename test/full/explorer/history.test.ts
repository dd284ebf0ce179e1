import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "./accessibility.js";
import { eventually, expectNoSidewaysScroll, open, PHONE, serve, tabTo, textsOf } from "./browser.js";

const home = await serve("--no-framenet");
const linkTo = (text: string) => `${home}#/parse?${new URLSearchParams({ text })}`;
const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name });

const SIMPLE = "Mia bought a bike.";

/** What has the focus, and whether it can be seen. */
const focusOf = (page: Page) =>
  eventually(() =>
    page.evaluate(() => {
      const active = document.activeElement!;
      const { top, bottom } = active.getBoundingClientRect();
      return { name: active.ariaLabel ?? active.textContent, isSeen: bottom > 0 && top < innerHeight };
    }),
  );

test("Back, a reload, a turned phone and a shared link keep the selection, the place and the focus", async () => {
  const page = await open(linkTo(`${"Tom left. ".repeat(21)}${SIMPLE} Tom left. Tom left.`), PHONE);
  await page.getByRole("button", { name: "Show more (4 left)" }).last().tap();
  await page.getByRole("button", { name: "Commerce buy. " }).first().tap();
  const selected = ["bought", "Mia", "a bike"];
  const details = (page: Page) => textsOf(page.locator(".instance-details td:nth-child(2)"));
  await details(page).toEqual(selected);
  const about = page.getByRole("link", { name: "About Commerce buy" });
  await tabTo(about);
  const place = await page.evaluate(() => scrollY);
  expect(place).toBeGreaterThan(2000);

  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Roles", exact: true }).waitFor();
  expect(await page.title()).toBe("Commerce buy · framespan");
  expect(await page.evaluate(() => [scrollY, document.activeElement!.tagName])).toEqual([0, "MAIN"]);

  const onLink = { name: "About Commerce buy", isSeen: true };
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await details(page).toEqual(selected);
    await focusOf(page).toEqual(onLink);
    await eventually(() => page.evaluate(() => scrollY)).toBe(place);
  }
  await page.setViewportSize({ width: 740, height: 360 });
  await eventually(() => page.evaluate(() => scrollY)).not.toBe(place);
  await focusOf(page).toEqual(onLink);
  await details(page).toEqual(selected);

  const shared = await open(page.url());
  await details(shared).toEqual(selected);
  await focusOf(shared).toEqual({ name: expect.stringContaining("Commerce buy. "), isSeen: true });
});

test("tabs keep what was typed, even at once, and links act on it", async () => {
  const page = await open(home);
  const text = page.getByLabel("Text to parse");
  const search = page.getByLabel("Search the lexicon");
  await text.waitFor();
  // The clock stands still, so no draft takes effect by a pause.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const click = (name: string) => tab(page, name).click({ force: true });
  await text.fill(SIMPLE);
  await click("Lexicon");
  await search.fill("attack");
  await click("Parse");
  expect(await text.inputValue()).toBe(SIMPLE);
  await text.fill("Tom left.");
  await page.goBack();
  await eventually(() => search.inputValue()).toBe("attack");
  await page.goForward();
  await eventually(() => text.inputValue()).toBe("Tom left.");
  await click("Lexicon");
  expect(await search.inputValue()).toBe("attack");

  await search.fill("sold");
  await page.getByRole("link", { name: "Open in GraphiQL" }).click({ force: true });
  await page.waitForURL(/graphiql.*sold/);
  await page.clock.resume();
  await page.getByRole("link", { name: "framespan" }).click();
  expect(await text.inputValue()).toBe("Tom left.");
});

test("GraphiQL is loaded only when asked for, runs the view's subscription, and its address follows edits", async () => {
  const page = await open(linkTo(SIMPLE), PHONE);
  await page.locator(".wording").waitFor();
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.filter((name) => /graphiql|codemirror/.test(name))).toEqual([]);

  await page.getByRole("link", { name: "Open in GraphiQL" }).click();
  const run = () => page.getByRole("button", { name: /^Execute query/ }).click();
  await page.getByText(`"${SIMPLE}"`, { exact: true }).waitFor();
  await run();
  await page.locator(".result-window").getByText(`"${SIMPLE}"`).waitFor();
  for (const editor of [".graphiql-query-editor", ".result-window"])
    expect((await page.locator(`${editor} .CodeMirror`).boundingBox())!.width).toBeGreaterThan(260);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await page.locator(".graphiql-query-editor .CodeMirror").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText("{ service { release } }");
  await page.waitForURL(/query=%7B\+service/);
  await page.goto(`${home}graphiql.html#/?query={__typename}`);
  await page.locator(".graphiql-query-editor").getByText("__typename").waitFor();
  await run();
  await page.locator(".result-window").getByText('"Query"').waitFor();
  await page.getByRole("button", { name: "Show Documentation Explorer" }).click();
  await page.getByRole("link", { name: "Subscription", exact: true }).waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Open settings dialog" }).click();
  await page.getByRole("dialog").waitFor();
});
