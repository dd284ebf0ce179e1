import type { FrameDefinitions } from "../../corpora/framenet/read-inventory.js";
import { type Inventory, partOfSpeechOf } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { UNIT_FEATURE_COUNT } from "../../models/encoder-crf/unit-features.js";
import { plainForm } from "../../text/plain-form.js";
import { tokenize } from "../../text/tokenize.js";
import type { WordPieces } from "../../text/word-pieces.js";

/** A frame or a role, as a network's output. */
interface Label {
  /** Its name and definition in word pieces, from which its vector starts. */
  description: number[];
  /** Labels with a trait in common share a part of their vectors. */
  traits: string[];
}

/** The inventory in numbers, for `training/framespan_training/labels.py`. */
export interface Labels {
  frames: (Label & { roleCount: number })[];
  /** The roles of all frames, one frame after another. */
  roles: Label[];
  units: { frame: number; partOfSpeech: string }[];
  unitFeatureCount: number;
}

const FRAME_DESCRIPTION_PIECES = 48;
const ROLE_DESCRIPTION_PIECES = 20;
const SHARING_RELATIONS = [
  "Inheritance",
  "Using",
  "Perspective_on",
  "Subframe",
  "Causative_of",
  "Inchoative_of",
];

export function labelsOf(
  lexicon: Lexicon,
  definitions: FrameDefinitions[],
  wordPieces: WordPieces,
  hierarchy: boolean,
): Labels {
  const { frames, units } = lexicon.inventory;
  const lineageOf = lineages(hierarchy ? lexicon.inventory.relations : []);
  const describe = (text: string, limit: number): number[] => {
    const pieces = tokenize(text.replaceAll("_", " ")).flatMap((token) =>
      wordPieces.of(plainForm(token.text)),
    );
    return [wordPieces.opening, ...pieces.slice(0, limit), wordPieces.closing];
  };
  const lemmasOf = (frame: string): string[] =>
    lexicon.unitsOf(frame).map((unit) => unit.lexemes.map(({ lemma }) => lemma).join(" "));
  return {
    frames: frames.map(({ name, roles }, index) => ({
      description: describe(
        `${name}: ${lemmasOf(name).slice(0, 8).join(", ")}. ${definitions[index]!.frame}`,
        FRAME_DESCRIPTION_PIECES,
      ),
      traits: lineageOf(name),
      roleCount: roles.length,
    })),
    roles: frames.flatMap((frame, index) =>
      frame.roles.map((role, place) => ({
        description: describe(`${role.name}: ${definitions[index]!.roles[place]}`, ROLE_DESCRIPTION_PIECES),
        traits: [
          ...lineageOf(`${frame.name}.${role.name}`),
          ...role.semanticTypes.map((type) => `type ${type}`),
          `name ${role.name}`,
          `coreness ${role.coreType}`,
          // FrameNet tends to list the subject's role first.
          ...(role.coreType === "Core" ? [`place ${Math.min(place, 3)}`] : []),
        ],
      })),
    ),
    units: units.map((unit) => ({
      frame: lexicon.frameIndex(unit.frame)!,
      partOfSpeech: partOfSpeechOf(unit),
    })),
    unitFeatureCount: UNIT_FEATURE_COUNT,
  };
}

/** Gives a frame, or a `Frame.Role`, together with all that it descends from. */
function lineages(relations: Inventory["relations"]): (name: string) => string[] {
  const parents = new Map<string, string[]>();
  const link = (parent: string, child: string): void => {
    parents.set(child, [...(parents.get(child) ?? []), parent]);
  };
  for (const { type, parent, child, roles } of relations) {
    if (!SHARING_RELATIONS.includes(type)) continue;
    link(parent, child);
    for (const [above, below] of roles) link(`${parent}.${above}`, `${child}.${below}`);
  }
  return (name) => {
    const lineage = new Set([name]);
    for (const member of lineage) for (const parent of parents.get(member) ?? []) lineage.add(parent);
    return [...lineage];
  };
}
