import { SaxesParser } from "saxes";

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
  parent: XmlElement | undefined;
}

/**
 * Streams the elements of one name out of an XML file, each whole. Only one chunk's elements are in memory at
 * a time: their ancestors keep attributes, and no children.
 */
export async function* elementsIn(chunks: AsyncIterable<string>, name: string): AsyncGenerator<XmlElement> {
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
  for await (const chunk of chunks) {
    parser.write(chunk);
    yield* finished.splice(0);
  }
  parser.close();
}

export function childrenOf(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter((child) => child.name === name);
}
