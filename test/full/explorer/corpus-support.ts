import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import type { Locator, Page } from "playwright-core";
import { eventually, textsOf } from "./browser.js";

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

export const link = (within: Page | Locator, name: string) => within.getByRole("link", { name, exact: true });

export const sentences = (page: Page) => textsOf(page.locator(".highlighted"));

export const chips = (page: Page) => textsOf(page.getByLabel("Filters in force").getByRole("link"));

export const bars = (page: Page, chart: string) =>
  eventually(() =>
    region(page, chart)
      .locator("ol a")
      .evaluateAll((links) => links.map((each) => each.ariaLabel)),
  );

/** The rows of a card's download. */
export async function download(
  page: Page,
  card: string,
  name = "Download CSV",
): Promise<Record<string, string>[]> {
  const [file] = await Promise.all([page.waitForEvent("download"), link(region(page, card), name).click()]);
  return parse(await text(await file.createReadStream()), { columns: true, bom: true });
}

/** Where a word of an element's text is drawn, from the left of the window. */
export function leftOf(element: Locator, word: string): Promise<number> {
  return element.evaluate((root, wanted) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const at = walker.currentNode.textContent!.indexOf(wanted);
      if (at < 0) continue;
      const range = new Range();
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + wanted.length);
      return range.getBoundingClientRect().left;
    }
    throw new Error(`The text lacks ${wanted}.`);
  }, word);
}
