import { buffer } from "node:stream/consumers";
import yazl from "yazl";
import { fileSource, type Source } from "../../src/files/read-text.js";
import { type ReadOptions, readRecords } from "../../src/input/read-records.js";
import type { InputRecord } from "../../src/parser/input.js";
import { sourceOf } from "./chunks.js";
import { collect } from "./cli.js";

/** The records of a file or a source, and the notes. */
export async function readAll(source: string | Source, options: Partial<ReadOptions> = {}) {
  const notes: string[] = [];
  const onNote = (note: string) => notes.push(note);
  const from = typeof source === "string" ? fileSource(source) : source;
  const records = await collect(readRecords(from, { plainFormat: "text", onNote, ...options }));
  return { records: records as InputRecord[], notes };
}

export function zipOf(files: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path);
  zip.end();
  return buffer(zip.outputStream);
}

/** A line of a page: where it begins, from the top left, its text, and the size of its type. */
export type PdfLine = [x: number, y: number, text: string, size?: number, font?: "Helvetica" | "Courier"];

/** Lines one under another, with no space between paragraphs. */
export function column(x: number, top: number, ...lines: string[]): PdfLine[] {
  return lines.map((text, at) => [x, top + 12 * at, text]);
}

/** The paragraphs that are read from a PDF of some pages. */
export async function pdfBlocks(...pages: PdfLine[][]): Promise<string[]> {
  return (await readAll(sourceOf("a.pdf", pdfOf(pages)))).records[0]!.text.split("\n\n");
}

/**
 * A PDF with no tags. A page is its lines, or a deflated stream of its own.
 *
 * @param info The entries of its information dictionary, such as `/Title(Minutes)`.
 */
export function pdfOf(pages: readonly (readonly PdfLine[] | Buffer)[], trailer = "", info = ""): Buffer {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ...pages.flatMap((page, at) => {
      const content = Buffer.isBuffer(page)
        ? page.toString("latin1")
        : page
            .map(
              ([x, y, text, size = 10, font]) =>
                `BT /${font === "Courier" ? "C" : "F"} ${size} Tf ${x} ${792 - y} Td (${text}) Tj ET`,
            )
            .join("\n");
      const filter = Buffer.isBuffer(page) ? "/Filter/FlateDecode" : "";
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R/C<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>/Contents ${5 + 2 * at} 0 R>>`,
        `<</Length ${content.length}${filter}>>stream\n${content}\nendstream`,
      ];
    }),
    `<<${info}>>`,
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R/Info ${objects.length} 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, "latin1");
}
