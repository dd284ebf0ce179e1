import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { sourceOf } from "../support/chunks.js";
import { scratchFolder } from "../support/cli.js";
import { pdfOf, readAll, zipOf } from "../support/files.js";

const scratch = scratchFolder();

const tooLarge = (message: RegExp) => ({ code: "INPUT_TOO_LARGE", message: expect.stringMatching(message) });

test.each([
  ["on one line", "word ".repeat(200)],
  ["on many lines", `${'a, ""b"" '.repeat(111)}\n`],
])("a cell past the limit %s fails alone", async (_, kilobyte) => {
  const { records } = await readAll(sourceOf("a.csv", `id,text\n1,"${kilobyte.repeat(21_000)}"\n2,Fine\n`));
  expect(records).toMatchObject([
    { error: tooLarge(/^Line 2 of a.csv: .* 20 MB/) },
    { id: "2", text: "Fine" },
  ]);
});

test("a stray quote far above the next one loses no other row", async () => {
  const rows = `2,${"a".repeat(10_000)}\n`.repeat(2100);
  const { records } = await readAll(sourceOf("a.csv", `id,text\n1,"Open\n${rows}3,"Last"\n`));
  expect(records).toHaveLength(2102);
  expect([records[0], records.at(-1)]).toMatchObject([
    { error: { code: "INVALID_INPUT" } },
    { text: "Last" },
  ]);
});

test("a gzip that expands past the limit is refused, and a small one is read however well it shrinks", async () => {
  const megabyte = gzipSync(`${"a".repeat(999_999)}\n`);
  const read = (count: number) => {
    const path = join(scratch, `${count}.txt.gz`);
    writeFileSync(path, Buffer.concat(Array(count).fill(megabyte)));
    return readAll(path, { format: "lines" });
  };
  await expect(read(2000)).rejects.toMatchObject(tooLarge(/expands to more than 100 MB/));
  expect((await read(3)).records).toHaveLength(3);
});

test.each([
  ["a.docx", () => zipOf({ "word/document.xml": Buffer.alloc(20_000_001) }), /expands to more than 20 MB/],
  ["a.md", () => "a".repeat(10_000_001), /more than 10 MB/],
  ["b.md", () => "- a\n".repeat(150_001), /more than 150,000 lines/],
  ["c.md", () => "*a* ".repeat(250_001), /more than 500,000 marks/],
  ["c.docx", () => zipOf({ "word/footnotes.xml": "<p/>".repeat(500_001) }), /more than 500,000 elements/],
  ["c.html", () => `<p ${"a ".repeat(100_001)}>`, /more than 100,000 attributes/],
  ["b.docx", () => zipOf({ "word/document.xml": "<p/>".repeat(500_001) }), /more than 500,000 elements/],
  [
    "a.xlsx",
    () => zipOf({ "xl/workbook.xml": "", "xl/worksheets/a.xml": '<c r="AA1000000"><v>1</v></c>' }),
    /1000000 rows and 27 columns/,
  ],
  ["a.html", () => "<div>".repeat(2001), /more than 2,000 deep/],
  [
    "b.pdf",
    () =>
      pdfOf(
        Array(2000).fill(deflateSync(`BT /F 9 Tf 9 TL 9 780 Td ${`(${"a".repeat(90)}) ' `.repeat(60)} ET`)),
      ),
    /10,000,000 characters/,
  ],
  [
    "c.pdf",
    () => pdfOf([deflateSync(Buffer.alloc(101e6), { level: 1 })]),
    /a part that expands to more than 100 MB/,
  ],
  ["a.pdf", () => pdfOf(Array(5001).fill([])), /more than 5,000 pages/],
])("%s past a limit is refused", async (name, content, message) => {
  await expect(readAll(sourceOf(name, await content()))).rejects.toMatchObject(tooLarge(message));
});

test("an archive that understates its size is refused", async () => {
  const zip = await zipOf({ "xl/workbook.xml": Buffer.alloc(1_000_000) });
  zip.writeUInt32LE(100, zip.lastIndexOf("PK\x01\x02") + 24);
  await expect(readAll(sourceOf("a.xlsx", zip))).rejects.toThrow(/is damaged.*too many bytes/);
});
