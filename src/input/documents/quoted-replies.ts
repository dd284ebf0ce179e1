// How mail programs quote the message that is answered.
import { type HtmlElement, isElement, labelsOf, textContent } from "./html-tree.js";

const QUOTE_LABEL = /^(gmail_attr|yahoo_quoted|protonmail_quote)$/;

/** "On 5 March, Mia wrote:", which a plain text may wrap once. It has a date or an address, unlike a sentence of prose. */
const ATTRIBUTION =
  /^On (?=.{0,200}(?:\n.{0,200})?[\d@]).{1,200}?(?:\n.{0,200}?)?\bwrote: *$(?=\n{1,3}>|\s*(?![\s\S]))/gm;

/** Outlook puts the earlier message last, unmarked, under a rule or a copy of its headers. */
const EARLIER_MESSAGE =
  /^ ?-{2,20} ?Original Message ?-{2,20}|^(?:_{10,200}\s{1,9})?\*?From:.{1,300}\n{1,2}(?:\*?To:.{1,1000}\n{1,2})?\*?(?:Sent|Date):.{1,200}\n{1,2}\*?(?:To|Cc|Subject):/im;

/** A line that begins like ">50%" says "more than", unless it follows "wrote:" or stands among quoted lines. */
const QUOTED_LINE = /^(?!(?<!^ ?>.*\n|(?:wrote|writes): ?\n{1,3}) ?>[=\d\p{Sc}].*$(?!\n ?>)) ?>.*/gmu;

export function isQuotedReply(element: HtmlElement): boolean {
  const labels = labelsOf(element);
  if (labels.some((label) => QUOTE_LABEL.test(label))) return true;
  // Gmail wraps its quotations together with any answers between them.
  if (labels.includes("gmail_quote"))
    return (
      element.name === "blockquote" ||
      !element.children.some((child) => isElement(child) && child.name === "blockquote")
    );
  // Thunderbird's "Tom wrote:", in any language. It often gives the answer the same class.
  if (labels.includes("moz-cite-prefix")) return /^[^!?]{1,150}:$/.test(textContent(element).trim());
  if (element.name !== "blockquote") return false;
  const before =
    element.prev?.type === "text" && element.prev.data.trim() === "" ? element.prev.prev : element.prev;
  return element.attribs.type === "cite" || (before !== null && /\bwrote:$/.test(textContent(before).trim()));
}

/** For a forwarded message, whose quoted text is what was sent. */
export function withoutQuoteMarks(text: string): string {
  return text.replace(QUOTED_LINE, (line) => line.replace(/^ ?(> ?)+/, ""));
}

/** A blank line takes the place of each quotation, so that answers between them stay apart. */
export function withoutQuotedReplies(text: string): string {
  const end = text.search(EARLIER_MESSAGE);
  return (
    text
      .slice(0, end < 0 ? undefined : end)
      // A mailbox puts ">" before a line of the sender's own that begins with "From".
      .replace(/(?<!^>.*\n)^>(From .*\n)(?!>)/gm, "$1")
      .replace(QUOTED_LINE, ">")
      .replace(ATTRIBUTION, "")
      .replace(/^.{1,200} (?:wrote|writes): *(?=\n{1,3}>$)/gm, "")
      .replace(/^(>|-- ?)$/gm, "")
  );
}
