// Word formats text in runs. A run takes each property from itself, or else from its style or its paragraph's.
import { DomUtils, parseDocument } from "htmlparser2";
import { elementsIn, type HtmlElement, type HtmlNode, isElement } from "./html-tree.js";

/** Struck through once, struck through twice, and hidden. */
const HIDING = ["w:strike", "w:dstrike", "w:vanish"];

/** How many styles may be based on one another. A damaged file may have a circle of them. */
const MAX_STYLE_DEPTH = 20;

const AS_WRITTEN = { xmlMode: true, decodeEntities: false };

/** Whether each of `HIDING` is turned on or off, where it is set at all. */
type Settings = Record<string, boolean>;

/** Gives the function that empties the struck and hidden runs in a part of a Word file. */
export function hiddenRunRemover(stylesXml: string): (xml: string) => string {
  const styles = settingsOfStyles(stylesXml);
  const styleIn = (properties: HtmlElement | undefined, tag: string): Settings | undefined =>
    styles.get(valueIn(properties, tag));

  function visit(node: HtmlNode, outer: Settings | undefined): void {
    if (!isElement(node)) return;
    const inherited = node.name === "w:p" ? styleIn(childOf(node, "w:pPr"), "w:pStyle") : outer;
    if (node.name === "w:r") {
      const settings = { ...inherited, ...styleIn(childOf(node, "w:rPr"), "w:rStyle"), ...settingsOf(node) };
      // A field may begin in a hidden run and end in another, so its marks stay.
      if (isHiding(settings))
        node.children = node.children.filter((child) => isElement(child) && child.name === "w:fldChar");
    }
    for (const child of node.children) visit(child, inherited);
  }

  const hasHidingStyle = [...styles.values()].some(isHiding);
  return (xml) => {
    if (!hasHidingStyle && !HIDING.some((tag) => xml.includes(`<${tag}`))) return xml;
    const document = parseDocument(xml, AS_WRITTEN);
    for (const node of document.children) visit(node, undefined);
    return DomUtils.getOuterHTML(document, AS_WRITTEN);
  };
}

/** The settings of each style, by its id, with those of the styles that it is based on. */
function settingsOfStyles(xml: string): Map<string | undefined, Settings> {
  const styles = new Map<string | undefined, { base: string | undefined; own: Settings }>();
  for (const style of elementsIn(parseDocument(xml, AS_WRITTEN).children)) {
    const id = style.attribs["w:styleId"];
    if (id) styles.set(id, { base: valueIn(style, "w:basedOn"), own: settingsOf(style) });
  }
  function resolved(id: string | undefined, depth: number): Settings {
    const style = styles.get(id);
    return style && depth < MAX_STYLE_DEPTH ? { ...resolved(style.base, depth + 1), ...style.own } : {};
  }
  return new Map([...styles.keys()].map((id) => [id, resolved(id, 0)]));
}

/** What a run or a style sets itself. A property with no value is on. */
function settingsOf(owner: HtmlElement): Settings {
  const set = (childOf(owner, "w:rPr")?.children ?? []).filter(isElement);
  return Object.fromEntries(
    set
      .filter(({ name }) => HIDING.includes(name))
      .map(({ name, attribs }) => [name, !/^(0|false|off)$/.test(attribs["w:val"] ?? "")]),
  );
}

function isHiding(settings: Settings): boolean {
  return Object.values(settings).includes(true);
}

function childOf(parent: HtmlElement | undefined, tag: string): HtmlElement | undefined {
  return parent?.children.filter(isElement).find(({ name }) => name === tag);
}

function valueIn(parent: HtmlElement | undefined, tag: string): string | undefined {
  return childOf(parent, tag)?.attribs["w:val"];
}
