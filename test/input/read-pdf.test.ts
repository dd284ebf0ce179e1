import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { sourceOf } from "../support/chunks.js";
import { pdfBlocks as blocks, column, type PdfLine, pdfOf, readAll } from "../support/files.js";

const read = (pages: PdfLine[][], trailer?: string) => readAll(sourceOf("a.pdf", pdfOf(pages, trailer)));

const FULL = "The council met on Monday and agreed to pay for";

test("a short line ends a paragraph, and a full one goes on even before a name", async () => {
  const lines = column(
    72,
    100,
    "Council meets",
    FULL,
    "the bridge, which was first proposed by Mayor",
    "Hale.",
    "It opens in May",
  );
  expect(await blocks(lines)).toEqual([
    "Council meets",
    `${FULL} the bridge, which was first proposed by Mayor Hale.`,
    "It opens in May",
  ]);
});

test.each([
  ["govern-", "ment", "government"],
  ["well-", "known", "well-known"],
  ["Birch-", "way and Birchway", "Birchway and Birchway"],
  ["re-", "sign or re-sign", "re-sign or re-sign"],
  ["anti-", "American", "anti-American"],
  ["pre-", "and post-war", "pre- and post-war"],
  ["decontami-", "nation", "decontamination"],
])("%s at a line's end and %s are %s", async (first, second, joined) => {
  expect(await blocks(column(72, 100, `${FULL} ${first}`, second))).toEqual([`${FULL} ${joined}`]);
});

test("a typewriter's font is code beside other text, and text on a page of its own, as OCR leaves it", async () => {
  const mixed: PdfLine[] = [
    [72, 100, `${FULL} it.`],
    [72, 200, "x = 1", 10, "Courier"],
  ];
  expect(await blocks(mixed, [[72, 300, "Dear Mia, I agree.", 10, "Courier"]])).toEqual([
    `${FULL} it.`,
    "Dear Mia, I agree.",
  ]);
});

test("sentences in a typewriter's font are kept beside other text, and a comment in code is not", async () => {
  const finding = "He paid $40,000 (see Exhibit 4).";
  const prose = `${FULL} the bridge, and for the roads that lead to it.`;
  const page: PdfLine[] = [
    [72, 100, prose],
    [72, 150, "The court finds", 10, "Courier"],
    [72, 200, finding, 10, "Courier"],
    [72, 250, prose],
    [72, 300, "# Add one to it.", 10, "Courier"],
    [72, 350, "x = f(x) + 1;", 10, "Courier"],
  ];
  expect(await blocks(page)).toEqual([prose, "The court finds", finding, prose]);
});

test("the cells of a tight table stand alone, whichever way they are aligned", async () => {
  // Each digit is 5.6 points wide, so the gutter is 12.
  const lines: PdfLine[] = [
    [72, 100, "$100"],
    [111.8, 100, "200"],
    [72, 118, "$107"],
    [106.2, 118, "1201"],
  ];
  expect(await blocks(lines)).toEqual(["$100", "200", "$107", "1201"]);
});

test("a row's last cell does not go on in the next page's first", async () => {
  const cells = (name: string) => [
    `${name} Holdings International Ltd`,
    `Fined by the regulator over ${name}`,
  ];
  const row = (name: string): PdfLine[] => cells(name).map((text, at) => [72 + 200 * at, 300, text]);
  expect(await blocks(row("Alder"), row("Birch"))).toEqual([...cells("Alder"), ...cells("Birch")]);
});

test("wide spaces after sentences part nothing, though they line up", async () => {
  const lines: PdfLine[] = [
    [72, 100, "They sat."],
    [124, 100, FULL],
    [72, 112, "the seats."],
    [124, 112, "No one left."],
  ];
  expect(await blocks(lines)).toEqual([`They sat. ${FULL} the seats. No one left.`]);
});

test("a sentence goes on in the next column, and on the next page past running lines and a footnote", async () => {
  const running = (page: number): PdfLine[] => [
    [72, 40, `Annual report 2024, page ${page}`],
    [300, 760, `- ${page} -`],
  ];
  const { text, pageSpans } = (
    await read([
      [
        ...running(1),
        ...column(72, 100, FULL, ...Array(6).fill("and for the roads, and for the schools, and for")),
        ...column(320, 100, "the bridge. The mayor then told the members that"),
        [72, 700, "See the minutes.", 8],
      ],
      [...running(2), ...column(72, 100, "he would resign.")],
    ])
  ).records[0]!;
  expect(text).toMatch(
    /^The council met [^\n]* for the bridge\. .* that he would resign\.\n\nSee the minutes\.$/,
  );
  const spans = pageSpans as { start: number; end: number; page: number }[];
  expect(spans.slice(1).map(({ start, end, page }) => [text.slice(start, end), page])).toEqual([
    ["he would resign.", 2],
    ["See the minutes.", 1],
  ]);
});

test("cells and list items stand alone, without bullets or footnote marks", async () => {
  const row = (y: number, first: string, second: string): PdfLine[] => [
    [72, y, first],
    [164, y, second],
  ];
  const lines: PdfLine[] = [
    ...row(100, "Project", "Outcome"),
    ...row(112, "The bridge opened", "It closed"),
    ...column(72, 140, "\\225 roads", "\\225 schools"),
    [72, 180, "It fell."],
    [97, 176, "12", 6],
  ];
  expect(await blocks(lines)).toEqual([
    "Project",
    "Outcome",
    "The bridge opened",
    "It closed",
    "roads",
    "schools",
    "It fell.",
  ]);
});

test("a letter-spaced heading is closed up, and other single letters are not", async () => {
  const lines: PdfLine[] = [
    [72, 100, "R E P O R T", 20],
    [72, 200, "A B C D E"],
  ];
  expect(await blocks(lines)).toEqual(["REPORT", "A B C D E"]);
});

test.each([
  ["untitled", "anonymous", undefined, undefined],
  ["(anonymous)", "(anonymous)", undefined, undefined],
  ["unspecified", "Unknown", undefined, undefined],
  ["Untitled works", "Mia Hale", "Untitled works", "Mia Hale"],
])("the title %s and the author %s are %s and %s", async (givenTitle, givenAuthor, title, author) => {
  const pdf = pdfOf([column(72, 100, "Hi")], "", `/Title(${givenTitle})/Author(${givenAuthor})`);
  const record = (await readAll(sourceOf("a.pdf", pdf))).records[0]!;
  expect(record).toEqual({ id: "a.pdf", text: "Hi", pageSpans: expect.anything(), title, author });
});

test("damage within a page's stream is an error, and a wrong checksum is told of", async () => {
  const stream = deflateSync("BT /F 10 Tf 72 700 Td (Hi) Tj ET");
  const damaged = (at: number) => sourceOf("a.pdf", pdfOf([Buffer.from(stream).fill(255, at, at + 1)]));
  await expect(readAll(damaged(2))).rejects.toThrow("a.pdf is damaged");
  expect(await readAll(damaged(stream.length - 1))).toMatchObject({
    records: [{ text: "Hi" }],
    notes: [expect.stringContaining("fails its checksum")],
  });
});

test("text that is lost with its font is not taken for a scan", async () => {
  const pdf = pdfOf([column(72, 100, "Hi")])
    .toString("latin1")
    .replace("Type1", "Type0");
  await expect(readAll(sourceOf("a.pdf", pdf))).rejects.toThrow("its fonts cannot be read");
});

test("a scanned or encrypted PDF is refused, and a scanned page is told of", async () => {
  await expect(read([[], [[300, 760, "2"]]])).rejects.toThrow(/a.pdf has no text, so it is probably scanned/);
  expect((await read([column(72, 100, "Hi"), []])).notes).toEqual([
    expect.stringMatching(/^Page 2 of a.pdf has no text/),
  ]);
  const key = `<${"ab".repeat(32)}>`;
  const encryption = `/Encrypt<</Filter/Standard/V 1/R 2/O${key}/U${key}/P -4>>/ID[<00><00>]`;
  await expect(read([column(72, 100, "Hi")], encryption)).rejects.toThrow("a.pdf is encrypted");
});
