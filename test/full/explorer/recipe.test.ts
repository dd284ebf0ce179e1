import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, preview } from "vite";
import { afterAll, expect, test } from "vitest";
import { scratchFolder } from "../../support/cli.js";
import { expectNoSidewaysScroll, open, PHONE, serve, tabTo } from "./browser.js";

const REPOSITORY = fileURLToPath(new URL("../../../", import.meta.url));
const manual = readFileSync(join(REPOSITORY, "docs/explorer.md"), "utf8");

const root = scratchFolder();
mkdirSync(join(root, "node_modules"));
mkdirSync(join(root, "dist"));
symlinkSync(REPOSITORY, join(root, "node_modules/framespan"));
const site = await preview({
  root,
  configFile: false,
  logLevel: "warn",
  preview: { host: "127.0.0.1", port: 0 },
});
afterAll(() => site.close());
const address = site.resolvedUrls!.local[0]!;
const api = await serve("--no-framenet", "--cors", new URL(address).origin);

test("the manual's three files highlight a text on another origin, with tooltips that fit a phone", async () => {
  for (const [, name, content] of manual.matchAll(/^`([\w.]+)`:\n\n```\w+\n(.*?)^```/gms)) {
    writeFileSync(join(root, name!), content!.replace("http://127.0.0.1:4000/", api));
  }
  writeFileSync(join(root, "dist/favicon.ico"), "");
  await build({ root, configFile: false, logLevel: "warn", build: { emptyOutDir: false } });

  const page = await open(address, { api, ...PHONE });
  const tooltipOf = (text: string) =>
    page.getByText(text, { exact: true }).evaluate((mark) => getComputedStyle(mark, "::after").content);
  expect(await tooltipOf("bought")).toBe("none");
  await page.getByText("bought").hover();
  expect(await tooltipOf("bought")).toBe('"Evokes Commerce buy"');
  await tabTo(page.getByText("Mia"));
  expect(await tooltipOf("Mia")).toMatch(/^"Buyer of Commerce buy\\a +Mia"$/);
  await page.getByText("She").hover();
  expect(await tooltipOf("She")).toMatch(/^"Donor of Giving\\a +Mia"$/);
  await page.getByText("give").hover();
  expect(await tooltipOf("give")).toBe('"Evokes Giving, which did not happen"');
  expect(await page.locator("#text").textContent()).toBe("Mia bought a bike. She did not give it to Tom.");

  for (const mark of await page.locator("mark").all()) {
    await mark.focus();
    await expectNoSidewaysScroll(page);
    const left = await mark.evaluate((element) => {
      const { left, width, translate } = getComputedStyle(element, "::after");
      return Number.parseFloat(left) + (Number.parseFloat(width) * Number.parseFloat(translate)) / 100;
    });
    expect(left).toBeGreaterThanOrEqual(0);
  }
});
