import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { eventually, expectNoSidewaysScroll, open, PHONE, serve, tabTo, textsOf } from "./browser.js";

const home = await serve("--no-framenet");
const linkTo = (text: string) => `${home}#/parse?${new URLSearchParams({ text })}`;
const lane = (page: Page, frame: string) => page.getByRole("button", { name: `${frame}. ` });

const SIMPLE = "Mia bought a bike.";
const LONG =
  "I think the senator, who had promised to cut taxes before the election, didn't tell reporters that the government " +
  `would sell its weapons next year. Tom gave his car up. See http://example.test/${"long".repeat(60)} today.`;

/** Each bar of a lane, with the words that stand above it on the screen. */
function drawn(page: Page, frame: string) {
  return lane(page, frame).evaluate((track) =>
    [...track.querySelectorAll(".bar")].map((bar) => {
      const { left, right } = bar.getBoundingClientRect();
      const above = [...track.closest(".line")!.querySelectorAll(".words span")].filter((word) => {
        const start = word.getBoundingClientRect().left;
        return start >= left - 0.5 && start < right - 0.5;
      });
      return `${bar.textContent!.replace(/ \d+%/, " N%")}: ${above
        .map((word) => word.textContent)
        .join("")
        .trim()}`;
    }),
  );
}

test("typing draws each role under its words, and the address then shows the same to someone else", async () => {
  const page = await open(home);
  await page.getByLabel("Text to parse").fill(SIMPLE);
  const bars = ["bought: bought", "Buyer N%: Mia", "Goods N%: a bike"];
  await eventually(() => drawn(page, "Commerce buy")).toEqual(bars);
  expect(await drawn(page, "Vehicle")).toEqual(["bike: bike", "Vehicle N%: bike"]);
  expect(page.url()).toBe(linkTo(SIMPLE));
  expect(await drawn(await open(page.url()), "Commerce buy")).toEqual(bars);
});

test.each([
  ["a desktop", {}],
  ["a phone", PHONE],
])("on %s, no label is cut and nothing covers anything", async (_, options) => {
  const page = await open(linkTo(LONG), options);
  await page.locator(".bar[data-cut-after=true]").first().waitFor();
  await page.evaluate(() => document.fonts.ready);
  const faults = () =>
    page.evaluate(() => {
      const boxes = [...document.querySelectorAll(".sentence .bar, .words span, .lane-name a")].map(
        (element) => {
          const range = document.createRange();
          range.selectNodeContents(element.firstElementChild ?? element);
          const ink = range.getBoundingClientRect();
          const box = element.getBoundingClientRect();
          const limit = element.matches(".bar") ? box : element.closest(".sentence")!.getBoundingClientRect();
          return { text: element.textContent, box, cut: ink.right > limit.right };
        },
      );
      const meet = (one: DOMRect, other: DOMRect) =>
        Math.min(one.right, other.right) - Math.max(one.left, other.left) > 0.5 &&
        Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 0.5;
      return boxes
        .filter((one) => one.cut || boxes.some((other) => other !== one && meet(one.box, other.box)))
        .map(({ text }) => text);
    });
  await eventually(faults).toEqual([]);
  await expectNoSidewaysScroll(page);
});

test("the keyboard opens a lane and its frame, and Back returns to the text", async () => {
  const page = await open(linkTo(SIMPLE));
  await tabTo(lane(page, "Commerce buy"));
  await page.keyboard.press("Enter");
  await textsOf(page.locator(".instance-details td:nth-child(2)")).toEqual(["bought", "Mia", "a bike"]);
  await tabTo(page.getByRole("link", { name: "About Commerce buy" }));
  await page.keyboard.press("Enter");
  await page.getByText("framespan data fetch").waitFor();
  expect(await page.title()).toBe("Commerce buy · framespan");
  expect(await page.evaluate(() => document.activeElement!.tagName)).toBe("MAIN");
  await page.goBack();
  expect(await page.getByLabel("Text to parse").inputValue()).toBe(SIMPLE);
});

test("a long text is drawn in parts, and Back finds the place where one was", async () => {
  const page = await open(linkTo(`${SIMPLE} `.repeat(25)));
  await page.getByRole("button", { name: "Show more (5 left)" }).click();
  await eventually(() => page.locator(".sentence").count()).toBe(25);
  const link = page.getByRole("link", { name: "Commerce buy" }).nth(22);
  await link.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await link.click();
  await page.getByRole("heading", { name: "Roles" }).waitFor();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.goBack();
  await eventually(() => page.evaluate(() => scrollY)).toBe(place);
});

test("markup in the text stays text", async () => {
  const text = `Mia bought <img src=x onerror=alert(1)> a <b>bike</b> &amp; </textarea><script>alert(2)</script> 100% #1`;
  const page = await open(linkTo(text));
  await lane(page, "Commerce buy").first().click();
  const words = await page.locator(".words").allTextContents();
  expect(words.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
  expect(await page.locator("main :is(img, b, script)").count()).toBe(0);
});

test("text stands out from its background, in light and in dark", async () => {
  const page = await open(linkTo(LONG));
  await page.locator(".sentence .bar").first().waitFor();
  const measure = () => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
    const luminance = (colour: string) => {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(
        (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue! + 0.05;
    };
    const behind = (element: Element): number =>
      luminance(getComputedStyle(element.closest(".bar, .card")!).backgroundColor);
    const ratios = [...document.querySelectorAll(".bar, .words span, .lane-name *")].map((element) => {
      const ratio = luminance(getComputedStyle(element).color) / behind(element);
      return Math.max(ratio, 1 / ratio);
    });
    return { dark: behind(document.querySelector(".card")!) < 0.2, contrast: Math.min(...ratios) };
  };
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { dark, contrast } = await page.evaluate(measure);
    expect(dark).toBe(colorScheme === "dark");
    expect(contrast).toBeGreaterThanOrEqual(4.5);
  }
});

test("says when there is nothing to show, when it waits, and when it fails", async () => {
  const page = await open(linkTo(""), { failing: true });
  const box = page.getByLabel("Text to parse");
  await page.getByText("Nothing to parse yet").waitFor();

  const held = new Promise<{ abort(): Promise<void> }>((hold) =>
    page.route("**/graphql", hold, { times: 1 }),
  );
  await box.fill("Hmm.");
  await page.getByRole("status", { name: "Loading" }).waitFor();
  await (await held).abort();
  await textsOf(page.getByRole("alert").locator("strong")).toEqual(["The server does not answer"]);
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByText("No frames in this sentence.").waitFor();

  await box.fill("a ".repeat(130_000));
  await page.getByText("It has 260,000 characters").waitFor();
  await page.goto(`${home}#/parse?text=Hmm&minConfidence=7`);
  await textsOf(page.getByRole("alert")).toEqual([expect.stringContaining("minConfidence")]);
  await page.goto(`${home}#/corpus`);
  await page.getByText("framespan serve --store").waitFor();
  await page.goto(`${home}#/nowhere?%`);
  await page.getByText("There is no such page").waitFor();
});

test("GraphiQL is loaded only when asked for, and runs the view's query", async () => {
  const page = await open(linkTo(SIMPLE));
  await lane(page, "Commerce buy").waitFor();
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.filter((name) => /graphiql|codemirror/.test(name))).toEqual([]);

  await page.getByRole("link", { name: "Open in GraphiQL" }).click();
  await page.getByText(`"${SIMPLE}"`, { exact: true }).waitFor();
  await page.getByRole("button", { name: /^Execute query/ }).click();
  await page.locator(".result-window").getByText('"Commerce_buy"').waitFor();
  await page.getByRole("button", { name: "Show Documentation Explorer" }).click();
  await page.getByRole("link", { name: "FrameInstance", exact: true }).waitFor();
  await page.getByRole("button", { name: "Open settings dialog" }).click();
  await page.getByRole("dialog").waitFor();
});
