import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { start } from "../../support/cli.js";

const PATIENCE_MS = 30_000;

export const executablePath =
  process.env.FRAMESPAN_CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
// Where there is no GPU, Chromium would emulate one, which is slower than drawing without it.
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
afterAll(() => browser.close());

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** Serves until the file's tests end, and gives the explorer's address. Call it at the top of the file. */
export async function serve(...flags: string[]): Promise<string> {
  const server = start(["serve", "--port", "0", "--workers", "1", "--log-level", "silent", ...flags]);
  afterAll(() => server.kill());
  const said = String(await once(server.stderr, "data"));
  expect(said).toContain("http:");
  return /http:\/\/[^/]+\//.exec(said)![0];
}

interface Options extends BrowserContextOptions {
  /** Whether the test makes requests fail, which Chromium logs. */
  failing?: boolean;
  /** The origin that the page may call besides its own. */
  api?: string;
}

/** A page in a fresh profile. Its test fails on any warning, error, dialog or request to another origin. */
export async function open(url: string, { failing, api = url, ...options }: Options = {}): Promise<Page> {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  const problems: string[] = [];
  const origins = [url, api].map((address) => new URL(address).origin);
  await context.route(
    ({ origin }) => !origins.includes(origin),
    (route) => {
      problems.push(`A request to ${route.request().url()}`);
      return route.abort();
    },
  );
  context.on("weberror", (thrown) => problems.push(String(thrown.error())));
  context.on("dialog", (dialog) => {
    problems.push(`A dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  context.on("console", (message) => {
    // Chromium warns when a page asks whether there is a GPU, and there is none.
    if (/^(No available adapters|Failed to create WebGPU Context Provider)/.test(message.text())) return;
    const expected = failing && message.text().startsWith("Failed to load resource");
    if (["warning", "error"].includes(message.type()) && !expected) problems.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: PATIENCE_MS });

export const textsOf = (locator: Locator) => eventually(() => locator.allTextContents());

/** Presses Tab until the keyboard is on the element. */
export async function tabTo(locator: Locator): Promise<void> {
  await locator.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    await locator.page().keyboard.press("Tab");
    if (await locator.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab does not reach ${locator}.`);
}

export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()!.width);
}

/** Waits until no answer is on its way, and nothing is fading. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () =>
      !document.querySelector("[aria-busy=true], #root:empty") &&
      document.getAnimations().every((animation) => !(animation instanceof CSSTransition)),
  );
}

/** Leaves the page's requests to the API unanswered, as a hung server would, until the function that it gives is called. */
export async function hang(page: Page): Promise<() => Promise<void>> {
  await page.route("**/graphql", () => {});
  return () => page.unroute("**/graphql");
}
