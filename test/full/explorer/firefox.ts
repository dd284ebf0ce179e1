// Playwright drives only a Firefox of its own making. Puppeteer drives the one that users have, over WebDriver BiDi.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { launch, type Page } from "puppeteer-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { scratchFolder } from "../../support/cli.js";

const PATIENCE_MS = 30_000;

/** The folder in which Firefox saves what it downloads. */
const downloads = scratchFolder();

const browser = await launch({
  browser: "firefox",
  executablePath: process.env.FRAMESPAN_FIREFOX ?? execFileSync("which", ["firefox-esr"]).toString().trim(),
  timeout: 4 * PATIENCE_MS,
  defaultViewport: { width: 1280, height: 720 },
  extraPrefsFirefox: {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
    // With no names, Firefox cannot call its maker's services.
    "network.dns.disabled": true,
  },
});
afterAll(() => browser.close());

/** A new tab. Its test fails on any error that the page throws. */
export async function open(url: string): Promise<Page> {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const problems: unknown[] = [];
  page.on("pageerror", (error) => problems.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Reads the page until the expectation holds. */
export const eventually = <Value>(page: Page, read: () => Value) =>
  expect.poll(() => page.evaluate(read), { timeout: PATIENCE_MS });

/** Reads a downloaded CSV file until the expectation holds. */
export const downloaded = (name: string) =>
  expect.poll(async () => parse(await readFile(join(downloads, name)), { columns: true, bom: true }), {
    timeout: PATIENCE_MS,
  });
