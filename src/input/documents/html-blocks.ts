// The readable text of HTML, which is also how Markdown, Word files and emails are read.
import { beginsOtherNumber, isFlexOrGrid, isStyledAsBlock, styleOf } from "./html-layout.js";
import { type HtmlElement, type HtmlNode, isElement, labelsOf, textContent } from "./html-tree.js";
import { isProse } from "./prose.js";
import { RAISED_CONTEXT, raisedText } from "./raised-text.js";
import { tidy } from "./readable-document.js";

const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

const BLOCKS =
  names(`address article aside blockquote body caption center dd details dialog div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary
  table td th tr ul`);

/** Scripts, controls, struck text, and what stands in for a picture or a player. `head` is not among them, since it may be left open. */
export const UNREAD =
  names(`script style noscript template title xml svg canvas iframe noframes object audio video
  button select textarea datalist rt rp annotation annotation-xml del s strike nav dialog`);

const UNREAD_ROLES = names("navigation search menu menubar dialog alertdialog doc-noteref doc-backlink");

/** Classes for what only a screen reader says, and for the links that sites put beside a heading. */
const UNREAD_LABEL =
  /^(sr-only|visually-?hidden|screen-reader-text|headerlink|mw-editsection|mw-cite-backlink)$/;

/** Stands for `<br>` until white space has been tidied. No text has this character. */
const BREAK = "\0";

/**
 * The paragraphs, headings, list items and cells of some nodes, in order. One `<br>` is a line break, and two end a block.
 *
 * @param isLeftOut Names more elements that are not read.
 */
export function blocksOf(
  nodes: readonly HtmlNode[],
  isLeftOut?: (element: HtmlElement) => boolean,
): string[] {
  const blocks: string[] = [];
  let open = "";
  // The end of `open`. To take it from there each time would copy all of a long block.
  let tail = "";
  function write(text: string): void {
    open += text;
    tail = (tail + text).slice(-RAISED_CONTEXT);
  }
  function endBlock(): void {
    if (open === "") return;
    const lines = open.split(BREAK).map(tidy).join("\n");
    for (const block of lines.trim().split(/\n{2,}/)) if (block !== "") blocks.push(block);
    open = tail = "";
  }
  function visit(node: HtmlNode, keepsLines: boolean): void {
    if (node.type === "text") write(keepsLines ? node.data.replace(/\r\n?|\n/g, BREAK) : node.data);
    if (!isElement(node)) return;
    if (node.name === "br") write(BREAK);
    const isRead = !isUnread(node) && !isLeftOut?.(node);
    const isBlock = BLOCKS.has(node.name) || (isRead && isStyledAsBlock(node));
    const raised = isRead && node.name === "sup" ? superscriptOf(node, tail) : undefined;
    // A space would not part two numbers, since "500 200" may be one.
    if (isBlock || (isRead && raised === undefined && beginsOtherNumber(node, tail))) endBlock();
    if (raised !== undefined) write(raised);
    else if (isRead) visitChildren(node, keepsLines || node.name === "pre");
    if (isBlock) endBlock();
  }
  function visitChildren(parent: HtmlElement, keepsLines: boolean): void {
    // Bare words beside the elements show a sentence, which is laid out so only to align an icon with it.
    const hasBoxes = isFlexOrGrid(parent) && !parent.children.some(isBareWords);
    for (const child of parent.children) {
      const isBox = hasBoxes && isElement(child);
      if (isBox) endBlock();
      visit(child, keepsLines);
      if (isBox) endBlock();
    }
  }
  for (const node of nodes) visit(node, false);
  endBlock();
  return blocks;
}

function isBareWords(node: HtmlNode): boolean {
  return node.type === "text" && /\p{L}/u.test(node.data);
}

/** How a `<sup>` is written after some text, or undefined if it is read as any other text. */
function superscriptOf(sup: HtmlElement, before: string): string | undefined {
  const text = textContent(sup);
  const after = sup.next?.type === "text" ? sup.next.data : "";
  // The 1 of a fraction, as in 3 1/2, and the 14 of an isotope.
  if (/^[/⁄](\d|$)/.test(after)) return ` ${text}`;
  const isIsotope = /\p{L} $/u.test(before) && /^\p{Lu}\p{Ll}?\b/u.test(after);
  if (isIsotope || sup.children.some((child) => isElement(child) && isUnread(child))) return undefined;
  const raised = raisedText(text, before);
  return raised !== undefined && text !== text.trimEnd() ? `${raised} ` : raised;
}

export function isUnread(element: HtmlElement): boolean {
  const { name, attribs } = element;
  // A page that hides all of itself does so only until its script has run.
  if (name === "html" || name === "body") return false;
  return (
    UNREAD.has(name) ||
    (name === "pre" && isCode(element)) ||
    UNREAD_ROLES.has(attribs.role ?? "") ||
    (attribs.hidden !== undefined && attribs.hidden !== "until-found") ||
    /display\s*:\s*none|visibility\s*:\s*hidden|mso-list\s*:\s*ignore/i.test(attribs.style ?? "") ||
    ["text-decoration", "text-decoration-line"].some((each) =>
      styleOf(element, each).includes("line-through"),
    ) ||
    labelsOf(element).some((label) => UNREAD_LABEL.test(label)) ||
    isNoteLink(element)
  );
}

/** Whether a `<pre>` is marked as code, or does not read as prose. */
function isCode(pre: HtmlElement): boolean {
  if (pre.children.some((child) => isElement(child) && /^(code|samp|pre)$/.test(child.name))) return true;
  const wrappers = [pre, pre.parent].filter((node) => node !== null && isElement(node));
  if (wrappers.flatMap(labelsOf).some((label) => /highlight|code|^lang/i.test(label))) return true;
  return !isProse(textContent(pre));
}

/** A footnote's mark, which is a raised link within the page, or the arrow that leads back from the note. */
function isNoteLink({ name, attribs, children, parent }: HtmlElement): boolean {
  if (name !== "a" || !attribs.href?.startsWith("#")) return false;
  const [child] = children;
  return (
    (parent !== null && "name" in parent && parent.name === "sup") ||
    (children.length === 1 && isElement(child!) && child.name === "sup") ||
    (child?.type === "text" && /^\s*[↑↩^¶#]\p{M}?\s*$/u.test(child.data))
  );
}

/** The text of the first heading of the top level. */
export function headlineOf(elements: readonly HtmlElement[]): string | undefined {
  const heading = elements.find(({ name }) => name === "h1");
  return heading && blocksOf([heading]).join(" ");
}
