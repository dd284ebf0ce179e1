import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "./accessibility.js";
import { eventually, expectNoSidewaysScroll, hang, open, PHONE, serve, textsOf } from "./browser.js";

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

test("statements call things by name, show their cues and mark what did not happen, and a name lights up its mentions", async () => {
  const page = await open(
    linkTo("Alder Corp said it bought Birchway. Alder did not sell the plant. Mia is rich."),
  );
  await textsOf(page.locator(".wording")).toEqual([
    "Alder Corp said\u00a0…",
    "Alder Corp\u00a0(it) bought Birchway",
    "Alder Corp did not sell the plant",
    "Mia is rich",
  ]);
  expect(await page.locator(".tag").allTextContents()).toEqual(["“said”", "did not happen", "“not”"]);
  expect((await drawn(page, "be")).map((bar) => bar.split(": ")[1])).toEqual(["is", "Mia", "rich"]);

  await page.locator(".statement").getByRole("button", { name: "Alder Corp" }).first().hover();
  await textsOf(page.locator(".source-text [data-lit=true]")).toEqual(["Alder Corp", "it", "Alder"]);
  expect(await page.locator(".words mark").allTextContents()).toEqual(["Alder", "Corp", "it", "Alder"]);
  await page.locator(".statement").getByRole("button", { name: "Mia" }).click();
  await lane(page, "Commerce buy").click();
  await textsOf(page.locator(".words mark")).toEqual(["Mia"]);
  await expectAccessible(page);
});

test("a dropped file is parsed, one that is not text is refused by name, and Back returns to what was typed", async () => {
  const page = await open(linkTo(SIMPLE));
  const box = page.getByLabel("Text to parse");
  const drop = async (name: string, type: string, content: Buffer) => {
    const dataTransfer = await page.evaluateHandle(
      ({ name, type, bytes }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name, { type }));
        return transfer;
      },
      { name, type, bytes: [...content] },
    );
    await page.getByRole("heading", { level: 1 }).dispatchEvent("drop", { dataTransfer });
  };
  // The heading is drawn a moment before the page listens for drops.
  await lane(page, "Commerce buy").waitFor();
  await drop("report.pdf", "application/pdf", Buffer.from("%PDF-1.7"));
  await textsOf(page.getByRole("alert")).toEqual([expect.stringContaining("report.pdf is not plain text")]);
  expect(await box.inputValue()).toBe(SIMPLE);
  await drop("notes.txt", "text/plain", Buffer.from("\ufeffZoë sold a lamp.\r\nTom left."));
  await textsOf(page.locator(".wording")).toEqual(["Zoë sold a lamp", "Tom left"]);
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.goBack();
  await eventually(() => box.inputValue()).toBe(SIMPLE);
});

test("a phrase in a right-to-left script keeps its order", async () => {
  const page = await open(linkTo("Mia bought the book שלום עולם טוב yesterday."));
  await lane(page, "Commerce buy").first().waitFor();
  const lefts = await page.locator(".sentence").evaluate((sentence) =>
    ["שלום", "עולם", "טוב"].map((word) => {
      const node = [...sentence.querySelectorAll(".words span")].find((span) =>
        span.textContent!.includes(word),
      )!.firstChild!;
      const range = document.createRange();
      range.setStart(node, node.textContent!.indexOf(word));
      range.setEnd(node, range.startOffset + word.length);
      return range.getBoundingClientRect().left;
    }),
  );
  expect(lefts).toEqual(lefts.toSorted((left, right) => right - left));
});

test("a long text shows its first sentences while the rest are parsed, and can be stopped", async () => {
  const page = await open(linkTo(`${SIMPLE} `.repeat(10_000)));
  await page.getByText(/Still parsing: [\d,]+ sentences, \d+% of the text/).waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByText("The answer had not all come.").waitFor();
  await page.getByText(/frames in the first [\d,]+ sentences/).waitFor();
  expect(await page.locator(".wording").first().textContent()).toBe("Mia bought a bike");
  await eventually(async () => (await fetch(`${home}metrics`)).text()).toContain(
    "framespan_queue_requests 0",
  );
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

  const answerAgain = await hang(page);
  await box.fill(SIMPLE);
  await page.getByText("What is shown is an earlier result.").waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await textsOf(page.locator(".sentence")).toEqual([]);
  await answerAgain();
  await page.getByRole("button", { name: "Try again" }).click();
  await lane(page, "Commerce buy").waitFor();

  await box.fill("a ".repeat(130_000));
  await page.getByText("It has 260,000 characters").waitFor();
  await page.reload();
  await page.getByText("It has 260,000 characters").waitFor();
  await page.goto(`${home}#/parse?text=Hmm&minConfidence=7`);
  await textsOf(page.getByRole("alert")).toEqual([expect.stringContaining("minConfidence")]);
  await page.goto(`${home}#/corpus`);
  await page.getByText("framespan serve --store").waitFor();
  await page.goto(`${home}#/nowhere?%`);
  await page.getByText("There is no such page").waitFor();
});
