import { DomHandler, DomUtils, Parser } from "htmlparser2";
import { FramespanError } from "../../errors.js";

export type HtmlNode = DomHandler["dom"][number];

export type HtmlElement = ReturnType<typeof DomUtils.findAll>[number];

/** Some thousands of pages. More would fill the memory before the limit on text was reached. */
export const MAX_ELEMENTS = 500_000;

/** Browsers stop at 512. */
const MAX_DEPTH = 2000;

/** In one element. A stray "<" makes attributes of the words up to the next ">", so this is generous. */
const MAX_ATTRIBUTES = 100_000;

/** Parses HTML as a browser would, and stops as soon as it is past a limit. */
export function parseHtml(html: string, name: string): HtmlNode[] {
  const tooLarge = (problem: string): FramespanError =>
    new FramespanError("INPUT_TOO_LARGE", `${name} ${problem}, which is the limit.`);
  let [count, attributeCount] = [0, 0];
  class LimitedHandler extends DomHandler {
    onattribute(): void {
      if (++attributeCount > MAX_ATTRIBUTES)
        throw tooLarge(`has an element with more than ${MAX_ATTRIBUTES.toLocaleString("en")} attributes`);
    }

    override onopentag(tag: string, attributes: Record<string, string>): void {
      attributeCount = 0;
      if (++count > MAX_ELEMENTS)
        throw tooLarge(`has more than ${MAX_ELEMENTS.toLocaleString("en")} elements`);
      if (this.tagStack.length > MAX_DEPTH)
        throw tooLarge(`nests its elements more than ${MAX_DEPTH.toLocaleString("en")} deep`);
      super.onopentag(tag, attributes);
    }
  }
  const handler = new LimitedHandler();
  new Parser(handler, { recognizeSelfClosing: true }).end(html);
  return handler.dom;
}

export function isElement(node: HtmlNode): node is HtmlElement {
  return "attribs" in node;
}

/** The elements among some nodes and under them, in the order of the text, without those under one that `isOpaque`. */
export function elementsIn(
  nodes: readonly HtmlNode[],
  isOpaque?: (element: HtmlElement) => boolean,
): HtmlElement[] {
  const elements: HtmlElement[] = [];
  function visit(node: HtmlNode): void {
    if (!isElement(node)) return;
    elements.push(node);
    if (!isOpaque?.(node)) node.children.forEach(visit);
  }
  nodes.forEach(visit);
  return elements;
}

/** An element's classes and its id, in lower case. */
export function labelsOf({ attribs }: HtmlElement): string[] {
  return `${attribs.class ?? ""} ${attribs.id ?? ""}`.toLowerCase().match(/\S+/g) ?? [];
}

export const { textContent } = DomUtils;
