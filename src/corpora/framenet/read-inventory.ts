import type { CoreType, Frame, FrameRelation, Inventory, LexicalUnit } from "../../lexicon/inventory.js";
import { childrenOf, type XmlElement } from "../xml.js";
import { definitionOf } from "./markup.js";
import type { Release } from "./release.js";
import { attributeOf, elementsOf, parentOf, wholeNumberOf } from "./xml.js";

/** FrameNet's prose for one frame, as plain text without the examples. */
export interface FrameDefinitions {
  frame: string;
  /** In the order of the frame's roles. */
  roles: string[];
}

/** Reads the frames, roles, relations and lexical units. Definitions are in the order of the frames. */
export async function readInventory(
  release: Release,
): Promise<{ inventory: Inventory; definitions: FrameDefinitions[] }> {
  const inventory: Inventory = {
    release: release.version,
    frames: [],
    relations: [],
    units: [],
    wordForms: [],
  };
  const definitions: FrameDefinitions[] = [];
  for (const path of release.list("frame")) {
    for await (const element of elementsOf(release, path, "frame")) {
      inventory.frames.push(frameOf(element));
      inventory.units.push(...childrenOf(element, "lexUnit").map(unitOf));
      definitions.push({ frame: definitionOf(element), roles: childrenOf(element, "FE").map(definitionOf) });
    }
  }
  for await (const element of elementsOf(release, "frRelation.xml", "frameRelation")) {
    inventory.relations.push(relationOf(element));
  }
  return { inventory, definitions };
}

const nameOf = (element: XmlElement): string => attributeOf(element, "name");

function frameOf(element: XmlElement): Frame {
  const roles = childrenOf(element, "FE");
  const pairs = (tag: string): [string, string][] =>
    roles.flatMap((role) =>
      childrenOf(role, tag).map((other): [string, string] => [nameOf(role), nameOf(other)]),
    );
  return {
    name: nameOf(element),
    semanticTypes: childrenOf(element, "semType").map(nameOf),
    roles: roles.map((role) => ({
      name: nameOf(role),
      coreType: attributeOf(role, "coreType") as CoreType,
      semanticTypes: childrenOf(role, "semType").map(nameOf),
    })),
    requires: pairs("requiresFE"),
    excludes: pairs("excludesFE"),
  };
}

function unitOf(element: XmlElement): LexicalUnit {
  const order = (lexeme: XmlElement): number => Number(lexeme.attributes.order ?? 0);
  return {
    id: wholeNumberOf(element, "ID"),
    name: nameOf(element),
    frame: nameOf(parentOf(element)),
    lexemes: childrenOf(element, "lexeme")
      .sort((left, right) => order(left) - order(right))
      .map((lexeme) => ({
        lemma: nameOf(lexeme),
        partOfSpeech: attributeOf(lexeme, "POS").toLowerCase(),
        gapBefore: lexeme.attributes.breakBefore === "true",
      })),
  };
}

function relationOf(element: XmlElement): FrameRelation {
  return {
    type: nameOf(parentOf(element)),
    parent: attributeOf(element, "superFrameName"),
    child: attributeOf(element, "subFrameName"),
    roles: childrenOf(element, "FERelation").map((pair) => [
      attributeOf(pair, "superFEName"),
      attributeOf(pair, "subFEName"),
    ]),
  };
}
