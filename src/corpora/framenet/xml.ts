import { SaxesParser } from "saxes";
import { messageOf } from "../../errors.js";
import { type Release, unreadable } from "./release.js";

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
  parent: XmlElement | undefined;
}

/**
 * Streams the elements of one name out of a release's file, each whole. Only one chunk's elements are in
 * memory at a time: their ancestors keep attributes, and no children.
 */
export async function* elementsOf(release: Release, path: string, name: string): AsyncGenerator<XmlElement> {
  const parser = new SaxesParser();
  const finished: XmlElement[] = [];
  let current: XmlElement | undefined;
  let wanted: XmlElement | undefined;
  parser.on("opentag", (tag) => {
    current = { name: tag.name, attributes: tag.attributes, children: [], text: "", parent: current };
    if (wanted) current.parent!.children.push(current);
    else if (tag.name === name) wanted = current;
  });
  parser.on("text", (text) => {
    if (wanted) current!.text += text;
  });
  parser.on("closetag", () => {
    if (current === wanted) {
      finished.push(wanted!);
      wanted = undefined;
    }
    current = current!.parent;
  });
  try {
    for await (const chunk of (await release.open(path)).setEncoding("utf8")) {
      parser.write(chunk);
      yield* finished.splice(0);
    }
    parser.close();
  } catch (error) {
    throw unreadable(`FrameNet's ${path} cannot be read: ${messageOf(error)}`);
  }
}

export function childrenOf(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter((child) => child.name === name);
}

/** An attribute that FrameNet's schema requires. */
export function attributeOf(element: XmlElement, name: string): string {
  const value = element.attributes[name];
  if (value === undefined) throw unreadable(`A FrameNet <${element.name}> lacks its "${name}" attribute.`);
  return value;
}

export function wholeNumberOf(element: XmlElement, name: string): number {
  const value = attributeOf(element, name);
  if (/^\d{1,9}$/.test(value)) return Number(value);
  throw unreadable(
    `A FrameNet <${element.name}> has "${value}" for its "${name}", which is not a whole number.`,
  );
}

export function parentOf({ name, parent }: XmlElement): XmlElement {
  if (!parent) throw unreadable(`A FrameNet <${name}> stands outside the element that should hold it.`);
  return parent;
}
