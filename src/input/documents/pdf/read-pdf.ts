import { getDocumentProxy } from "unpdf";
import { FramespanError } from "../../../errors.js";
import { MAX_TEXT_LENGTH } from "../../../parser/input.js";
import { propertiesOf, type ReadableDocument, tooMuchText } from "../readable-document.js";
import { checkStreams } from "./check-streams.js";
import { withoutCode } from "./code.js";
import { isEnglishWord } from "./english-words.js";
import { joinLines } from "./join-lines.js";
import { withoutLetterSpacing } from "./letter-spacing.js";
import type { Line } from "./line.js";
import { linesOf } from "./lines.js";
import { paragraphsOf } from "./paragraphs.js";
import { type Pdf, piecesOf } from "./pieces.js";
import { withoutRunningLines } from "./running-lines.js";

/** About as many as the longest text fills. */
const MAX_PAGES = 5000;

/** How many pages of a long PDF are read to judge its length. */
const SAMPLE = 20;

/** How far from its end a whole PDF has its closing mark, at most. Some programs pad a file after it. */
const MAX_PADDING = 65_536;

const OPTIONS = { verbosity: 1, stopAtErrors: true };

/** Reads the text of a PDF. It draws nothing, runs no script and loads no font from outside the file. */
export async function readPdf(
  bytes: Buffer,
  name: string,
  onNote: (message: string) => void,
): Promise<ReadableDocument> {
  if (!bytes.subarray(0, 1024).includes("%PDF-")) throw new Error("it does not begin as one");
  // PDF.js would give what it can find of such a file, and not say that the rest is missing.
  if (!bytes.subarray(-MAX_PADDING).includes("%%EOF")) throw new Error("it is cut short");
  checkStreams(bytes, name, onNote);
  // PDF.js leaves out the text of a font that it cannot load, and tells only the console, which is this thread's own.
  let hasLostFont = false;
  console.warn = (message: unknown) => {
    hasLostFont ||= /loadFont.*failed/.test(String(message));
  };
  const pdf = await getDocumentProxy(new Uint8Array(bytes.buffer), OPTIONS).catch((error: Error) => {
    if (error.name !== "PasswordException") throw error;
    throw new FramespanError("INVALID_INPUT", `${name} is encrypted. Save it without its password.`);
  });
  try {
    const pages = await pagesOf(pdf, name);
    const lines = withoutRunningLines(pages);
    const blank = pages.flatMap((own, at) => (own.length === 0 ? at + 1 : []));
    if (lines.length === 0 && blank.length === 0)
      lines.push(...pages.flat().filter(({ text }) => /\p{L}{5}/u.test(text)));
    if (hasLostFont && lines.length === 0) throw new Error("its fonts cannot be read");
    if (hasLostFont) onNote(`A font of ${name} cannot be read, so the text in it is missing.`);
    if (lines.length === 0) {
      throw new FramespanError(
        "INVALID_INPUT",
        `${name} has no text, so it is probably scanned. Run it through OCR first, as with ocrmypdf.`,
      );
    }
    if (blank.length > 0)
      onNote(`Page ${blank[0]} of ${name} has no text, and may be scanned (such pages: ${blank.length}).`);
    return { ...(await propertiesIn(pdf)), ...joinLines(withoutCode(paragraphsOf(lines)), isEnglishWord) };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function pagesOf(pdf: Pdf, name: string): Promise<Line[][]> {
  if (pdf.numPages > MAX_PAGES) {
    throw new FramespanError(
      "INPUT_TOO_LARGE",
      `${name} has more than ${MAX_PAGES.toLocaleString("en")} pages, which is the limit. Split it into several files.`,
    );
  }
  if (pdf.numPages > 10 * SAMPLE && (await likelyLength(pdf)) > MAX_TEXT_LENGTH) throw tooMuchText(name);
  const pages: Line[][] = [];
  let length = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const pieces = await piecesOf(page);
    for (const { str } of pieces) length += str.length;
    if (length > MAX_TEXT_LENGTH) throw tooMuchText(name);
    pages.push(linesOf(withoutLetterSpacing(pieces, isEnglishWord), number, page.view));
    page.cleanup();
  }
  return pages;
}

/** How many characters it has, going by a sample of its pages. Reading as far as the limit would take half a minute. */
async function likelyLength(pdf: Pdf): Promise<number> {
  const lengths: number[] = [];
  for (let at = 0; at < SAMPLE; at++) {
    const pieces = await piecesOf(await pdf.getPage(Math.ceil(((at + 0.5) * pdf.numPages) / SAMPLE)));
    lengths.push(pieces.reduce((sum, { str }) => sum + str.length, 0));
  }
  // The median, since one dense page says little of the others.
  return lengths.sort((one, other) => one - other)[SAMPLE / 2 - 1]! * pdf.numPages;
}

async function propertiesIn(pdf: Pdf) {
  const info = (await pdf.getMetadata()).info as Record<string, unknown>;
  const [title, author, created] = [info.Title, info.Author, info.CreationDate].map((value) =>
    typeof value === "string" ? value : "",
  );
  const [, year, month, day, hours, minutes, seconds = "00", zone = ""] =
    /^(?:D:)?(\d{4})(\d\d)?(\d\d)?(?:(\d\d)(\d\d)(\d\d)?(Z|[+-]\d\d'\d\d)?)?/.exec(created!) ?? [];
  const time = hours ? `T${hours}:${minutes}:${seconds}${zone.replace("'", ":")}` : "";
  return propertiesOf({ title, author, date: [year, month, day].filter(Boolean).join("-") + time });
}
