import { byPosition } from "../../text/span.js";
import type { AnnotatedArgument, AnnotatedInstance } from "../annotation.js";
import { childrenOf, type XmlElement } from "../xml.js";
import { definitionOf, type MarkedSentence, markedSentencesOf } from "./markup.js";
import { attributeOf } from "./xml.js";

/** A sentence that FrameNet annotated for one frame. */
export interface Example extends AnnotatedInstance {
  text: string;
}

export interface UnitProse {
  definition: string;
  /** The file of its examples, which a release may lack. */
  path: string;
  /** How many examples the frame's file says that it has. */
  annotated: number;
}

/** What a frame's file says in words. Roles and units are by name. */
export interface FrameProse {
  definition: string;
  /** The examples within the frame's own definition. */
  examples: Example[];
  roles: Map<string, { definition: string; examples: Example[] }>;
  units: Map<string, UnitProse>;
}

export function frameProseOf(element: XmlElement): FrameProse {
  const frame = attributeOf(element, "name");
  const roles = childrenOf(element, "FE");
  const spellings = new Map<string | undefined, string>();
  for (const key of ["abbrev", "name"]) {
    for (const role of roles) spellings.set(role.attributes[key]?.toLowerCase(), attributeOf(role, "name"));
  }
  const byName = <Value>(elements: XmlElement[], read: (element: XmlElement) => Value): Map<string, Value> =>
    new Map(elements.map((part) => [attributeOf(part, "name"), read(part)]));
  const explanationOf = (part: XmlElement): Pick<FrameProse, "definition" | "examples"> => ({
    definition: proseOf(part),
    examples: markedSentencesOf(part).map((sentence) => exampleOf(sentence, frame, spellings)),
  });
  return {
    ...explanationOf(element),
    roles: byName(roles, explanationOf),
    units: byName(childrenOf(element, "lexUnit"), (unit) => ({
      definition: proseOf(unit),
      path: `lu/lu${attributeOf(unit, "ID")}.xml`,
      annotated: Number(childrenOf(unit, "sentenceCount")[0]?.attributes.annotated ?? 0),
    })),
  };
}

/** Drops the code of a definition's source: the Concise Oxford Dictionary, FrameNet or WordNet. */
function proseOf(element: XmlElement): string {
  return definitionOf(element).replace(/^((COD|FN|WN)\s*:\s*)+/i, "");
}

/** Some marks name no role of the frame, and are left out. */
function exampleOf(
  { text, target, roles }: MarkedSentence,
  frame: string,
  spellings: ReadonlyMap<string | undefined, string>,
): Example {
  const found = new Map<string, AnnotatedArgument>();
  for (const { name, ...span } of roles.toSorted(byPosition)) {
    const role = spellings.get(name.toLowerCase());
    if (role) found.set(role, { role, spans: [...(found.get(role)?.spans ?? []), span] });
  }
  return { text, frame, target, arguments: [...found.values()] };
}
