import { type FramedRole, labelOf, lemmaOf, partOfSpeechOf } from "../../lexicon/inventory.js";
import type { SemanticType } from "../../lexicon/semantic-types.js";
import { connectionOf } from "../connection.js";
import type { Context } from "../context.js";
import type { Resolvers } from "../schema.generated.js";
import { checkChoices, checkTypes } from "./choices.js";
import { frameOf } from "./instances.js";

const CORE_TYPES = ["Core", "Core-Unexpressed", "Peripheral", "Extra-Thematic"];

export const frameResolvers: Resolvers = {
  Frame: {
    label: labelOf,
    definition: ({ name }, _, { prose }) => prose?.frames.get(name)?.definition || null,
    roles(frame, { coreTypes }) {
      const wanted = checkChoices("coreTypes", coreTypes, CORE_TYPES);
      return frame.roles.filter((role) => wanted.includes(role.coreType)).map((role) => ({ ...role, frame }));
    },
    role: (frame, { name }, { lexicon }) => lexicon.framedRole(frame.name, name) ?? null,
    semanticTypes: typesOf,
    lexicalUnits: ({ name }, page, context) => connectionOf(context.lexicon.unitsOf(name), page, context),
    relations: ({ name }, { types }, { lexicon }) => lexicon.relations.of(name, checkTypes(types)),
    parents: ({ name }, { types }, { lexicon }) =>
      lexicon.relations.nextTo(name, "parent", checkTypes(types)),
    children: ({ name }, { types }, { lexicon }) =>
      lexicon.relations.nextTo(name, "child", checkTypes(types)),
    ancestors: ({ name }, { types }, { lexicon }) => lexicon.relations.ancestorsOf(name, checkTypes(types)),
    descendants({ name }, { types, ...page }, context) {
      const { lexicon, meter } = context;
      const descendants = lexicon.relations.descendantsOf(name, checkTypes(types));
      meter.charge(descendants.length);
      return connectionOf(descendants, page, context);
    },
  },
  Role: {
    label: labelOf,
    definition: ({ frame, name }, _, { prose }) =>
      prose?.frames.get(frame.name)?.roles.get(name)?.definition || null,
    semanticTypes: typesOf,
    requires: (role, _, context) => partnersOf(role, role.frame.requires, context),
    // Exclusion goes both ways, though FrameNet does not always list both.
    excludes: (role, _, context) =>
      partnersOf(
        role,
        [...role.frame.excludes, ...role.frame.excludes.map((pair) => pair.toReversed())],
        context,
      ),
    parents: (role, { types }, { lexicon }) =>
      lexicon.relations.rolesNextTo(role, "parent", checkTypes(types)),
    children: (role, { types }, { lexicon }) =>
      lexicon.relations.rolesNextTo(role, "child", checkTypes(types)),
  },
  LexicalUnit: {
    lemma: lemmaOf,
    partOfSpeech: partOfSpeechOf,
    definition: ({ frame, name }, _, { prose }) =>
      prose?.frames.get(frame)?.units.get(name)?.definition || null,
    frame: frameOf,
  },
  SemanticType: {
    label: labelOf,
    definition: ({ name }, _, { prose }) => prose?.semanticTypes.get(name) || null,
    frames: ({ frames }, page, context) => connectionOf(frames, page, context),
    roles: ({ roles }, page, context) => connectionOf(roles, page, context),
  },
  FrameRelation: {
    parent: ({ parent }, _, { lexicon }) => lexicon.frame(parent)!,
    child: ({ child }, _, { lexicon }) => lexicon.frame(child)!,
    roleMappings: (relation, _, { lexicon }) => lexicon.relations.mappingsOf(relation),
  },
};

function typesOf(owner: { semanticTypes: string[] }, _: unknown, { semanticTypes }: Context): SemanticType[] {
  return owner.semanticTypes.map((name) => semanticTypes.get(name)!);
}

function partnersOf({ frame, name }: FramedRole, pairs: string[][], { lexicon }: Context): FramedRole[] {
  const names = new Set(pairs.filter(([first]) => first === name).map(([, second]) => second!));
  return [...names].flatMap((other) => lexicon.framedRole(frame.name, other) ?? []);
}
