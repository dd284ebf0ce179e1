// A definition holds markup of its own, escaped within the XML, and not always well formed.
import type { Offsets } from "../../text/span.js";
import { childrenOf, type XmlElement } from "../xml.js";

/** A sentence from a definition. A role is named as the markup names it, which may be an abbreviation. */
export interface MarkedSentence {
  text: string;
  target: Offsets[];
  roles: (Offsets & { name: string })[];
}

const EXAMPLE = /<ex>(.*?)<\/ex>/gs;

/** Marks a role that the sentence leaves unsaid: a constructional, definite or indefinite null instantiation. */
const UNSAID = /<fex[^>]*>\W*[CDI]NI\W*<\/fex>/g;

function markupOf(element: XmlElement): string {
  return (childrenOf(element, "definition")[0]?.text ?? "").replace(/<!--.*?-->/gs, "");
}

/** An element's definition as plain text, without its examples. */
export function definitionOf(element: XmlElement): string {
  return markupOf(element)
    .replace(EXAMPLE, " ")
    .replace(/<[^>]*>|>/g, "")
    .replaceAll("&amp;", "&")
    .replace(/\s+/g, " ")
    .trim();
}

/** The examples within an element's definition. */
export function markedSentencesOf(element: XmlElement): MarkedSentence[] {
  return Array.from(markupOf(element).matchAll(EXAMPLE), ([, markup]) => readMarked(markup!)).filter(
    ({ text }) => text !== "",
  );
}

function readMarked(markup: string): MarkedSentence {
  const target: Offsets[] = [];
  const roles: MarkedSentence["roles"] = [];
  const open: { name: string | undefined; start: number }[] = [];
  let text = "";
  for (const piece of markup.replace(UNSAID, "").split(/(<[^>]*>)/)) {
    if (!piece.startsWith("<")) {
      text = (text + piece.replaceAll("&amp;", "&")).replace(/\s+/g, " ").trimStart();
    } else if (/^<(fex|t|target)\b/.test(piece)) {
      open.push({ name: /name="(.*?)"/.exec(piece)?.[1], start: text.length });
    } else if (/^<\/(fex|t|target)>/.test(piece) && open.length > 0) {
      const { name, start } = open.pop()!;
      const span = { start: text[start] === " " ? start + 1 : start, end: text.trimEnd().length };
      if (span.start >= span.end) continue;
      if (name !== undefined) roles.push({ ...span, name });
      else if (piece !== "</fex>") target.push(span);
    }
  }
  return { text: text.trimEnd(), target, roles };
}
