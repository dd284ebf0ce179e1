// What is on a page besides its text: footnotes and their marks, captions, headers and footers.
import { expect, test } from "vitest";
import { sourceOf } from "../support/chunks.js";
import { pdfBlocks as blocks, column, type PdfLine, pdfOf, readAll } from "../support/files.js";

const FULL = "The council met on Monday and agreed to pay for";
const MORE = "the roads, and for the schools, and then also for";

test("a paragraph goes on over three pages, and their footnotes follow it one by one", async () => {
  const note = "1 The clerk took the minutes, which were read out and";
  const pdf = pdfOf([
    [
      ...column(72, 600, FULL, MORE),
      [72, 690, note, 8],
      [72, 700, "signed by the mayor and by all of the other members.", 8],
      [72, 710, "2 See the budget.", 8],
    ],
    [...column(72, 100, MORE, MORE), [72, 700, "3 See the map.", 8]],
    column(72, 100, MORE, "the bridge."),
  ]);
  const { text, pageSpans } = (await readAll(sourceOf("a.pdf", pdf))).records[0]!;
  const notes = `${note} signed by the mayor and by all of the other members.\n\n2 See the budget.`;
  expect(text).toBe(`${FULL} ${`${MORE} `.repeat(4)}the bridge.\n\n${notes}\n\n3 See the map.`);
  const spans = pageSpans as { start: number; end: number; page: number }[];
  expect(spans.map(({ start, end, page }) => [text.slice(start, end).trim(), page])).toEqual([
    [`${FULL} ${MORE}`, 1],
    [`${MORE} ${MORE}`, 2],
    [`${MORE} the bridge.`, 3],
    [notes, 1],
    ["3 See the map.", 2],
  ]);
});

test("a paragraph goes on in the next column past a footnote", async () => {
  const page: PdfLine[] = [
    ...column(72, 600, FULL, MORE),
    [72, 700, "1 See the map.", 8],
    ...column(320, 100, MORE, "the bridge."),
  ];
  expect(await blocks(page)).toEqual([`${FULL} ${MORE} ${MORE} the bridge.`, "1 See the map."]);
});

test("a footnote goes on under the next page's text", async () => {
  const first: PdfLine[] = [...column(72, 600, FULL, MORE), [72, 700, "1 The clerk took the minutes and", 8]];
  const second: PdfLine[] = [...column(72, 100, MORE, "the bridge."), [72, 700, "signed them.", 8]];
  expect(await blocks(first, second)).toEqual([
    `${FULL} ${MORE} ${MORE} the bridge.`,
    "1 The clerk took the minutes and signed them.",
  ]);
});

test.each([8, 10])("a paragraph goes on past a table with a caption of %i points", async (size) => {
  const caption = "Table 1: What the council paid for the roads";
  const second: PdfLine[] = [
    [72, 100, caption, size],
    [72, 120, "Roads"],
    ...column(72, 160, MORE, "the bridge."),
  ];
  expect(await blocks(column(72, 600, FULL, MORE), second)).toEqual([
    `${FULL} ${MORE} ${MORE} the bridge.`,
    caption,
    "Roads",
  ]);
});

test.each([
  ["for $900", "2", "for $900"],
  ["in 2023", "4", "in 2023"],
  ["for $10", "2", "for $10"],
  ["for $4.5m", "2", "for $4.5m"],
  ["for $45", "(1)", "for $45"],
  ["for $5", "b", "for $5"],
  ["for 120", "3-5", "for 120"],
  ["the UK", "1,2", "the UK"],
  ["500 m", "2", "500 m²"],
  ["9km", "3", "9km³"],
  ["3 x 10", "6", "3 x 10⁶"],
  ["3 x 10", "-12", "3 x 10⁻¹²"],
  ["the 21", "st", "the 21st"],
])("%s with a raised %s is %s", async (before, raised, read) => {
  // Each of Courier's characters is 0.6 of its size wide.
  const end = 72 + 6 * before.length;
  const line: PdfLine[] = [
    [72, 100, before, 10, "Courier"],
    [end, 96, raised, 5, "Courier"],
    [end + 3 * raised.length + 6, 100, "or so", 10, "Courier"],
  ];
  expect(await blocks(line)).toEqual([`${read} or so`]);
});

test.each([
  ["at the top", 40, 64],
  ["under a header", 90, 114],
  ["in the middle", 300, 276],
  ["at the foot", 715, 691],
])("a sentence that every page has %s is kept", async (_, y, otherY) => {
  const page = (name: string, number: number): PdfLine[] => [
    [72, 20, "Minutes of the council", 8],
    [72, y, `The council passed motion ${number}.`],
    [72, otherY, `${name} spoke.`],
    [300, 770, `Page ${number} of 2`, 8],
  ];
  expect(await blocks(page("Mia", 1), page("Tom", 2))).toEqual([
    "The council passed motion 1.",
    "Mia spoke.",
    "The council passed motion 2.",
    "Tom spoke.",
  ]);
});

test.each([
  ["a sentence in the margin", 760, "This paper is confidential.", 10],
  ["a title in a wide margin", 95, "Hale Holdings Inc.", 10],
  ["small type in a wide margin", 680, "This paper is confidential.", 8],
])("%s of every page is left out", async (_, y, text, size) => {
  const page = (body: string): PdfLine[] => [
    [72, y, text, size],
    [72, 300, body],
  ];
  expect(await blocks(page(`${FULL} it.`), page("It opens in May."))).toEqual([
    `${FULL} it.`,
    "It opens in May.",
  ]);
});

test("a header is left out although its chapter has only one page", async () => {
  const page = (header: string, body: string): PdfLine[] => [
    [72, 40, header],
    [72, 100, body],
  ];
  expect(
    await blocks(
      page("Chapter 1: Roads", FULL),
      page("Chapter 1: Roads", MORE),
      page("Chapter 2: Bridges", "the bridge."),
    ),
  ).toEqual([`${FULL} ${MORE} the bridge.`]);
});

test("a number that ends a short page is no page number", async () => {
  expect(
    await blocks([
      [72, 100, "Total"],
      [72, 300, "120"],
    ]),
  ).toEqual(["Total", "120"]);
});

test.each<[string, (page: number) => PdfLine[]]>([
  [
    "a header of two lines",
    () => [
      [72, 60, "Acme Annual Report"],
      [72, 74, "Finance Department"],
    ],
  ],
  [
    "a footer above the page's number",
    (page) => [
      [72, 705, "Acme Annual Report"],
      [300, 717, `${page}`],
    ],
  ],
])("%s is left out, though it is in the text's type", async (_, running) => {
  const pages = [FULL, MORE, "the bridge."].map((body, at): PdfLine[] => [
    ...running(at + 1),
    [72, 300, body],
  ]);
  expect(await blocks(...pages)).toEqual([`${FULL} ${MORE} the bridge.`]);
});

test("a line that only begins as the header does is kept", async () => {
  const pages = ["The Report", "The Report", "The Report", "The mayor resigned"].map((top): PdfLine[] => [
    [72, 50, top],
    [72, 300, "It rained."],
  ]);
  expect((await blocks(...pages)).filter((block) => block !== "It rained.")).toEqual(["The mayor resigned"]);
});
