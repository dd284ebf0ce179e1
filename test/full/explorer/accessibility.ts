import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { settled } from "./browser.js";

/** Fails on any serious or critical finding of axe-core in the page as it stands. Colours are checked in dark too. */
export async function expectAccessible(page: Page): Promise<void> {
  await settled(page);
  await page.evaluate(axe.source);
  const findings = (options: axe.RunOptions) =>
    page.evaluate(async (options) => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run(options);
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        );
    }, options);
  await page.emulateMedia({ colorScheme: "dark" });
  await settled(page);
  expect(await findings({ runOnly: ["color-contrast"], resultTypes: ["violations"] })).toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
  await settled(page);
  expect(await findings({ resultTypes: ["violations"] })).toEqual([]);
}
