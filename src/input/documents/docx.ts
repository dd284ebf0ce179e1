import { DomUtils, parseDocument } from "htmlparser2";
import mammoth from "mammoth";
import { checkCount } from "../isolated/check-count.js";
import { openOfficeFile } from "../isolated/office-file.js";
import { hiddenRunRemover } from "./hidden-runs.js";
import { blocksOf, headlineOf } from "./html-blocks.js";
import { elementsIn, MAX_ELEMENTS, parseHtml, textContent } from "./html-tree.js";
import { propertiesOf, type ReadableDocument, textOfBlocks } from "./readable-document.js";

/** The most XML in a Word file, in bytes: some thousands of pages. The library needs many times that in memory. */
const MAX_XML = 20_000_000;

/** The styles in which Word, LibreOffice and pandoc set code, and a table of contents. */
const UNREAD_STYLES = [
  "Source Code",
  "HTML Preformatted",
  "Preformatted Text",
  "Code",
  "Code Block",
  "toc 1",
  "toc 2",
  "toc 3",
  "Contents 1",
  "Contents 2",
  "Contents 3",
];

const OPTIONS = {
  styleMap: [
    "p[style-name='Title'] => h1:fresh",
    "br[type='page'] => br",
    "br[type='column'] => br",
    // Struck runs are already empty, and mammoth would take a strike that is "off" for one that is on.
    "strike =>",
    ...UNREAD_STYLES.map((style) => `p[style-name='${style}'] => !`),
  ],
  includeEmbeddedStyleMap: false,
  externalFileAccess: false,
  // Pictures are not read.
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};

/**
 * Reads a Word file as if its tracked changes were accepted, with its footnotes last, and without struck or hidden
 * text, comments, headers or footers.
 */
export async function readDocx(buffer: Buffer, name: string): Promise<ReadableDocument> {
  const file = await openOfficeFile(buffer, name, MAX_XML);
  const parts = await Promise.all(file.paths.map(file.text));
  checkCount(parts.join(""), /<\w/g, MAX_ELEMENTS, "elements", name);
  const withoutHiddenRuns = hiddenRunRemover((await file.text("word/styles.xml")) ?? "");
  // mammoth drops a simple field with the text that it shows, as the "1" of "Table 1". So it gets them unwrapped.
  const unwrapped = {
    exists: (path: string) => file.paths.includes(path),
    read: async (path: string) =>
      withoutHiddenRuns(parts[file.paths.indexOf(path)]!).replace(/<\/?w:fldSimple\b[^>]*>/g, ""),
  };
  // Its types lack this kind of input, which its own browser build uses.
  const input = { file: unwrapped } as unknown as { buffer: Buffer };
  const nodes = parseHtml((await mammoth.convertToHtml(input, OPTIONS)).value, name);
  const core = parseDocument((await file.text("docProps/core.xml")) ?? "", { xmlMode: true });
  const property = (tag: string): string => textContent(DomUtils.getElementsByTagName(tag, core)).trim();
  return {
    ...propertiesOf({
      title: property("dc:title") || headlineOf(elementsIn(nodes)),
      author: property("dc:creator"),
      date: property("dcterms:created"),
    }),
    text: textOfBlocks(blocksOf(nodes)),
  };
}
