// The files that bench/file-readers.js reads.
import { buffer } from "node:stream/consumers";
import { constants, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";

const SENTENCE = "The council met on Monday and agreed to pay for the new bridge.";

/** @param {number} count @param {(number: number) => string} item */
const each = (count, item) => Array.from({ length: count }, (_, at) => item(at + 1)).join("");

/** @param {Record<string, string | Buffer>} files */
async function zip(files) {
  // @ts-expect-error It has no types.
  const archive = new (await import("yazl")).ZipFile();
  for (const [path, content] of Object.entries(files))
    archive.addBuffer(Buffer.from(content), path, { compressionLevel: 1 });
  archive.end();
  return buffer(archive.outputStream);
}

/** @param {string} body */
const docx = (body) =>
  zip({
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });

/** @param {string} address @param {string} text */
const cell = (address, text) => `<c r="${address}" t="inlineStr"><is><t>${text}</t></is></c>`;

/** @param {string} rows */
const xlsx = (rows) =>
  zip({
    "xl/workbook.xml": '<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels":
      '<Relationships><Relationship Id="a" Target="worksheets/a.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>',
    "xl/worksheets/a.xml": `<worksheet><sheetData><row r="1">${cell("A1", "text")}${cell("B1", "n")}</row>${rows}</sheetData></worksheet>`,
  });

/** Pages that all have one deflated stream. It has no table of its objects, which PDF.js then finds. @param {number} pages @param {Buffer} stream */
const pdf = (pages, stream) =>
  Buffer.from(
    `%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Count ${pages}/Kids[${each(pages, (n) => `${n + 3} 0 R `)}]>> endobj
3 0 obj <</Length ${stream.length}/Filter/FlateDecode>> stream\n${stream.toString("latin1")}\nendstream endobj
${each(pages, (n) => `${n + 3} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 3 0 R/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n`)}trailer <</Root 1 0 R>>\n%%EOF`,
    "latin1",
  );

const PAGE = deflateSync(`BT /F 10 Tf 12 TL 72 720 Td ${`(${SENTENCE}) ' `.repeat(40)} ET`);

/** @param {string} query @param {string} path */
async function parquet(query, path) {
  await (await (await DuckDBInstance.create()).connect()).run(
    `COPY (${query}) TO '${path}' (COMPRESSION zstd)`,
  );
}

/** @param {string} megabyte @param {number} count */
const gzip = (megabyte, count) =>
  Buffer.concat([gzipSync("id,text\n"), ...Array(count).fill(gzipSync(megabyte))]);

/** Files of `count` sentences. @type {Record<string, (count: number, path: string) => unknown>} */
export const GROWING = {
  "a.html": (count) => `<p>${SENTENCE} <a href="/">More</a></p>\n`.repeat(count),
  "a.md": (count) => `${SENTENCE} *More*\n\n`.repeat(count),
  "a.docx": (count) => docx(`<w:p><w:r><w:t>${SENTENCE}</w:t></w:r></w:p>`.repeat(count)),
  "a.pdf": (count) => pdf(Math.ceil(count / 40), PAGE),
  "a.eml": (count) => `Subject: A\n\n${`${SENTENCE}\n> Why?\n`.repeat(count)}`,
  "a.srt": (count) => each(count, (n) => `${n}\n00:00:01,000 --> 00:00:02,000\n${SENTENCE}\n\n`),
  "a.csv": (count) => `text,n\n${each(count, (n) => `"${SENTENCE}",${n}.50\n`)}`,
  "a.json": (count) => `[${each(count, (n) => `{"n": ${n}, "text": "${SENTENCE}"},`)}"End"]`,
  "a.xlsx": (count) =>
    xlsx(
      each(
        count,
        (n) => `<row r="${n + 1}">${cell(`A${n + 1}`, SENTENCE)}<c r="B${n + 1}"><v>${n}</v></c></row>`,
      ),
    ),
  "a.parquet": (count, path) =>
    parquet(`SELECT '${SENTENCE}' AS text, range AS n FROM range(${count})`, path),
};

/** @type {Record<string, (path: string) => unknown>} */
export const OVER_LIMITS = {
  "cell.csv": () => `id,text\n1,"${"word ".repeat(6e6)}"\n2,Fine\n`,
  "cell-of-lines.csv": () => `id,text\n1,"${`${SENTENCE}\n`.repeat(470_000)}"\n2,Fine\n`,
  "rows.csv.gz": () => gzip("1,Go.\n".repeat(170_000), 2000),
  "item.json": () => `[{"text": "${"a".repeat(51e6)}"}]`,
  "size.html": () => "<p>Go.".repeat(9e6),
  "elements.html": () => "<p>Go.".repeat(8e6),
  "text.html": () => `<p>${SENTENCE.repeat(10)}`.repeat(70_000),
  "elements.md": () => "- a\n".repeat(2.4e6),
  "marks.md": () => "*a* ".repeat(2.4e6),
  "attributes.html": () => `<p ${each(4e6, (n) => `a${n} `)}>Go.`,
  "text.eml": () => `Subject: A\n\n${`${SENTENCE}\n`.repeat(700_000)}`,
  "xml.docx": () => docx("<w:p/>".repeat(4e6)),
  "elements.docx": () => docx("<w:p/>".repeat(3e6)),
  "notes.docx": () =>
    zip({
      "word/document.xml": "<w:document/>",
      "word/footnotes.xml": `<w:footnotes xmlns:w="w">${"<w:p/>".repeat(3e6)}</w:footnotes>`,
    }),
  "text.docx": () => docx(`<w:p><w:r><w:t>${SENTENCE.repeat(10)}</w:t></w:r></w:p>`.repeat(17_000)),
  "xml.xlsx": () => xlsx(" ".repeat(101e6)),
  "sparse.xlsx": () => xlsx(`<row r="1048576">${cell("XFD1048576", "a")}</row>`),
  "pages.pdf": () => pdf(5001, PAGE),
  "text.pdf": () => pdf(4500, PAGE),
  "stream.pdf": () => {
    const megabyte = deflateRawSync(Buffer.alloc(1e6, " "), { finishFlush: constants.Z_FULL_FLUSH });
    return pdf(
      1,
      Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array(2000).fill(megabyte), deflateRawSync("")]),
    );
  },
  "rows.parquet": (path) => parquet("SELECT 'Go.' AS text FROM range(30000000)", path),
  "texts.parquet": (path) => parquet("SELECT repeat('a', 100000) AS text FROM range(4000)", path),
};
