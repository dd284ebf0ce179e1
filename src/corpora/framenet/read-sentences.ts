import { basename } from "node:path";
import { byPosition, type Offsets } from "../../text/span.js";
import type {
  AnnotatedArgument,
  AnnotatedInstance,
  AnnotatedSentence,
  FullTextSentence,
} from "../annotation.js";
import { childrenOf, type XmlElement } from "../xml.js";
import type { Release } from "./release.js";
import { attributeOf, elementsOf, parentOf, wholeNumberOf } from "./xml.js";

/** Streams the sentences of one file of `fulltext/`, annotated or not. */
export async function* readDocument(release: Release, path: string): AsyncGenerator<FullTextSentence> {
  const document = basename(path, ".xml");
  for await (const element of elementsOf(release, path, "sentence")) {
    const sentence = sentenceOf(element, ({ attributes }) => [attributes.frameName, attributes.luName]);
    yield { ...sentence, document };
  }
}

/**
 * Streams every annotated entry of `lu/`. These hold dev and test sentences too: train only on what
 * `readTrainingSentences` lets through.
 */
export async function* readExemplars(release: Release): AsyncGenerator<AnnotatedSentence> {
  for (const path of release.list("lu")) yield* readUnitFile(release, path);
}

/** Streams the annotated entries of one file of `lu/`. */
export async function* readUnitFile(release: Release, path: string): AsyncGenerator<AnnotatedSentence> {
  for await (const element of elementsOf(release, path, "sentence")) {
    const unit = parentOf(parentOf(element));
    const sentence = sentenceOf(element, () => [attributeOf(unit, "frame"), attributeOf(unit, "name")]);
    if (sentence.frames.length > 0) yield sentence;
  }
}

type NamesOf = (annotationSet: XmlElement) => [frame: string | undefined, lexicalUnit: string | undefined];

function sentenceOf(element: XmlElement, namesOf: NamesOf): AnnotatedSentence {
  const frames = childrenOf(element, "annotationSet").flatMap((set): AnnotatedInstance[] => {
    const [frame, lexicalUnit] = namesOf(set);
    const target = labelsOf(set, "Target").map(offsetsOf).sort(byPosition);
    if (frame === undefined || target.length === 0) return [];
    const instance = { frame, lexicalUnit, target, arguments: argumentsOf(set) };
    const isUnfinished = set.attributes.status === "UNANN" && instance.arguments.length === 0;
    return [isUnfinished ? { ...instance, unfinished: true } : instance];
  });
  return { id: attributeOf(element, "ID"), text: childrenOf(element, "text")[0]?.text ?? "", frames };
}

function argumentsOf(annotationSet: XmlElement): AnnotatedArgument[] {
  const spansByRole = new Map<string, Offsets[]>();
  for (const label of labelsOf(annotationSet, "FE")) {
    const role = attributeOf(label, "name");
    spansByRole.set(role, [...(spansByRole.get(role) ?? []), offsetsOf(label)]);
  }
  return Array.from(spansByRole, ([role, spans]) => ({ role, spans: spans.sort(byPosition) }));
}

/** Layers of a higher rank are secondary, and a label without offsets marks an unexpressed role. */
function labelsOf(annotationSet: XmlElement, layerName: string): XmlElement[] {
  return childrenOf(annotationSet, "layer")
    .filter(({ attributes }) => attributes.name === layerName && (attributes.rank ?? "1") === "1")
    .flatMap((layer) => childrenOf(layer, "label"))
    .filter(({ attributes }) => attributes.start !== undefined && attributes.end !== undefined);
}

/** FrameNet's ends are inclusive. */
function offsetsOf(label: XmlElement): Offsets {
  return { start: wholeNumberOf(label, "start"), end: wholeNumberOf(label, "end") + 1 };
}
