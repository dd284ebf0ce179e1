// Where a browser would set text apart, as far as tags and inline styles tell. Style sheets are not read.
import { type HtmlElement, type HtmlNode, isElement, labelsOf } from "./html-tree.js";

/** The classes that editors give to pieces of text, which they split anywhere: `c12`, `TextRun`, `SpellE`. */
const EDITORS_LABEL = /\d|textrun|mso|gmail|apple-|^(x_)?(spelle|grame)$/;

/** The value that an element's own style gives a property, in lower case. The last one counts. */
export function styleOf({ attribs }: HtmlElement, property: string): string {
  const declarations = attribs.style?.toLowerCase().split(";") ?? [];
  const last = declarations.map((each) => each.split(":")).findLast(([name]) => name!.trim() === property);
  return last?.[1]?.trim() ?? "";
}

/** Whether its style makes an element a block. A float is none, since it may be a paragraph's large first letter. */
export function isStyledAsBlock(element: HtmlElement): boolean {
  return (
    /^(block|flex|grid|flow-root|list-item|table)/.test(styleOf(element, "display")) && !isFloat(element)
  );
}

/** Whether an element is a block that sets each of its children in a box of its own. */
export function isFlexOrGrid(element: HtmlElement): boolean {
  return /^(flex|grid)/.test(styleOf(element, "display"));
}

/**
 * Whether an element begins with a number that is not the rest of one in the element just before it. Two elements are
 * one number, as in `<b>20</b><i>24</i>`, unless one is a box or they are named as different things.
 */
export function beginsOtherNumber(element: HtmlElement, textBefore: string): boolean {
  const { prev } = element;
  if (!prev || !isElement(prev) || !/\d$/.test(textBefore)) return false;
  let first: HtmlNode | undefined = element;
  while (first && isElement(first)) first = first.children[0];
  if (first?.type !== "text" || !/^\d/.test(first.data)) return false;
  const isBox = (each: HtmlElement): boolean => isFloat(each) || /^inline-/.test(styleOf(each, "display"));
  const [one, other] = [nameOf(prev), nameOf(element)];
  return isBox(prev) || isBox(element) || (one !== "" && other !== "" && one !== other);
}

function isFloat(element: HtmlElement): boolean {
  return /^(left|right)/.test(styleOf(element, "float"));
}

/** What an element says that it is: a link's target, a time, or classes that its author chose. */
function nameOf(element: HtmlElement): string {
  const { href, datetime } = element.attribs;
  const labels = labelsOf(element);
  return href ?? datetime ?? (labels.some((label) => EDITORS_LABEL.test(label)) ? "" : labels.join(" "));
}
