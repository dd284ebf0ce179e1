import type { FrameDefinitions } from "../../corpora/framenet/read-inventory.js";
import type { RolesetEntry } from "../../corpora/propbank/read-rolesets.js";
import { type Inventory, partOfSpeechOf } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { NUMBERED_ROLES, ROLE_LABELS, SHARED_ROLES } from "../../lexicon/rolesets.js";
import { ROLESET_FEATURE_COUNT } from "../../models/encoder-crf/roleset-features.js";
import { UNIT_FEATURE_COUNT } from "../../models/encoder-crf/unit-features.js";
import { plainForm } from "../../text/plain-form.js";
import { tokenize } from "../../text/tokenize.js";
import type { WordPieces } from "../../text/word-pieces.js";

/** A frame, a roleset or a role, as a network's output. */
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
  /** Absent for a network without predicates. */
  propbank?: PropBankLabels | undefined;
  hasFactuality: boolean;
  /** It is 0 for a network without mentions. */
  mentionTypeCount: number;
}

export type FrameLabels = Pick<Labels, "frames" | "roles" | "units" | "unitFeatureCount">;

interface PropBankLabels {
  /** `roles` has an entry for each of `ROLE_LABELS`: its place in the list below, or -1 if the roleset lacks it. */
  rolesets: (Label & { roles: number[] })[];
  /** The roles that all rolesets share, and then the numbered ones of each. `label` is a place in `ROLE_LABELS`. */
  roles: (Label & { label: number })[];
  featureCount: number;
}

const FRAME_DESCRIPTION_PIECES = 48;
const ROLE_DESCRIPTION_PIECES = 20;
const ROLESET_DESCRIPTION_PIECES = 20;
const NUMBERED_ROLE_DESCRIPTION_PIECES = 8;
const SHARING_RELATIONS = [
  "Inheritance",
  "Using",
  "Perspective_on",
  "Subframe",
  "Causative_of",
  "Inchoative_of",
];

export function frameLabelsOf(
  lexicon: Lexicon,
  definitions: FrameDefinitions[],
  wordPieces: WordPieces,
  hierarchy: boolean,
): FrameLabels {
  const { frames, units } = lexicon.inventory;
  const lineageOf = lineages(hierarchy ? lexicon.inventory.relations : []);
  const describe = describer(wordPieces);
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

export function propBankLabelsOf(entries: readonly RolesetEntry[], wordPieces: WordPieces): PropBankLabels {
  const describe = describer(wordPieces);
  const roles: PropBankLabels["roles"] = [];
  const addRole = (label: string, description: string, kinds: readonly string[] = []): number =>
    roles.push({
      label: ROLE_LABELS.indexOf(label),
      description: describe(description, NUMBERED_ROLE_DESCRIPTION_PIECES),
      traits: [
        `${label} described as ${description}`,
        ...kinds.flatMap((kind) => [kind, `${label} ${kind}`]),
      ],
    }) - 1;
  const shared = Object.entries(SHARED_ROLES).map(([label, description]) => addRole(label, description));
  const rolesets = entries.map(({ roleset, classes, roleKinds }) => ({
    description: describe(`${roleset.id.replace(/\.\w+$/, "")}: ${roleset.name}`, ROLESET_DESCRIPTION_PIECES),
    traits: [roleset.id, `roles ${Object.keys(roleset.roles)}`, ...classes, ...(roleset.frames ?? [])],
    roles: [
      ...NUMBERED_ROLES.map((label) =>
        label in roleset.roles ? addRole(label, roleset.roles[label]!, roleKinds[label]) : -1,
      ),
      ...shared,
    ],
  }));
  return { rolesets, roles, featureCount: ROLESET_FEATURE_COUNT };
}

/** Gives a function that turns a description into word pieces, up to a limit. */
function describer(wordPieces: WordPieces): (text: string, limit: number) => number[] {
  return (text, limit) => {
    const pieces = tokenize(text.replaceAll("_", " ")).flatMap((token) =>
      wordPieces.of(plainForm(token.text)),
    );
    return [wordPieces.opening, ...pieces.slice(0, limit), wordPieces.closing];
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
