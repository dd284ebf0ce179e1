import { messageOf } from "../../errors.js";
import { elementsIn, type XmlElement } from "../xml.js";
import { type Release, unreadable } from "./release.js";

/** Streams the elements of one name out of a release's file. */
export async function* elementsOf(release: Release, path: string, name: string): AsyncGenerator<XmlElement> {
  try {
    yield* elementsIn((await release.open(path)).setEncoding("utf8"), name);
  } catch (error) {
    throw unreadable(`FrameNet's ${path} cannot be read: ${messageOf(error)}`);
  }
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
