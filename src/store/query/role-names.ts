import { FramespanError } from "../../errors.js";
import type { Frame, FramedRole } from "../../lexicon/inventory.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { ROLE_LABELS } from "../../lexicon/rolesets.js";
import { allOf, isIn, raw, type Sql, sql } from "../sql.js";
import { type Filter, invalidQuestion } from "./arguments.js";
import type { Layer } from "./layers.js";

type Selection = Pick<Filter, "frames" | "includeDescendants">;

/** The frames that a filter selects, or undefined for all. */
export function framesOf(lexicon: Lexicon, { frames, includeDescendants }: Selection): Frame[] | undefined {
  const named = frames && [...new Set(frames)].map((name) => lexicon.expectFrame(name));
  if (!named || !includeDescendants) return named;
  return [...new Set(named.flatMap((frame) => [frame, ...lexicon.relations.descendantsOf(frame.name)]))];
}

/**
 * The roles that some names stand for, in the frames that a filter selects. `Killing.Killer` is one role, and
 * `Assailant` is that role in every frame that has it. With descendants, a role also stands for those that inherit from it.
 */
export function rolesOf(lexicon: Lexicon, selection: Selection, names: readonly string[]): FramedRole[] {
  const frames = framesOf(lexicon, selection) ?? lexicon.inventory.frames;
  if (frames.length === 0) return [];
  const named = framesOf(lexicon, { ...selection, includeDescendants: false }) ?? frames;
  const selected = new Set(frames);
  const all = new Map<string, FramedRole>();
  for (const name of new Set(names)) {
    const [role, frame] = name.split(/\.(.*)/s, 2).reverse() as [string, string?];
    const owner = frame === undefined ? undefined : [lexicon.expectFrame(frame)];
    const rolesIn = (owners: Frame[]): FramedRole[] =>
      owners.flatMap((each) => lexicon.framedRole(each.name, role) ?? []);
    const own = rolesIn(owner ?? named);
    const found = new Map(
      (own.length > 0 || owner ? own : rolesIn(frames)).map((each) => [keyOf(each), each]),
    );
    if (selection.includeDescendants) {
      for (const each of found.values())
        for (const child of lexicon.relations.rolesNextTo(each, "child")) found.set(keyOf(child), child);
    }
    const usable = [...found].filter(([, each]) => selected.has(each.frame));
    if (usable.length === 0) throw unknownRole(name, found.size > 0 ? named : (owner ?? named));
    for (const [key, each] of usable) all.set(key, each);
  }
  return [...all.values()];
}

function keyOf({ frame, name }: FramedRole): string {
  return `${frame.name}.${name}`;
}

const MAX_LISTED_FRAMES = 3;

function unknownRole(name: string, frames: readonly Frame[]): FramespanError {
  const listed = frames.length > MAX_LISTED_FRAMES ? [] : frames;
  const known = listed.map(
    (frame) => ` ${frame.name} has ${frame.roles.map((role) => role.name).join(", ")}.`,
  );
  return new FramespanError(
    "UNKNOWN_ROLE",
    `No frame that is asked for has the role "${name}".${known.join("")}`,
  );
}

/** Whether a row of `arguments` fills one of some roles. */
export function fillsOneOf(roles: readonly FramedRole[]): Sql {
  const names = new Set(roles.map(({ name }) => name));
  const keys = new Set(roles.map(keyOf));
  // Testing roles and frames apart would let `A.x, B.y` match `A.y` too, so such pairs are excluded.
  const namesakes = roles
    .flatMap(({ frame }) => frame.roles.map((role) => ({ ...role, frame })))
    .filter((role) => names.has(role.name) && !keys.has(keyOf(role)));

  return allOf([
    isIn(raw("role"), [...names]),
    isIn(
      raw("frame"),
      roles.map(({ frame }) => frame.name),
    ),
    namesakes.length > 0 && sql`NOT ${isIn(raw("(frame || '.' || role)"), namesakes.map(keyOf))}`,
  ]);
}

/** Whose roles some names are. A bundle of release 1.0 may have PropBank's labels as the roles of its frames. */
export function layerOf(lexicon: Lexicon, names: readonly string[]): Layer {
  const labels = names.filter(
    (name) =>
      ROLE_LABELS.includes(name) && !lexicon.inventory.frames.some((frame) => lexicon.role(frame.name, name)),
  );
  if (labels.length === 0) return "instance";
  if (labels.length === names.length) return "predicate";
  throw invalidQuestion(`${labels[0]} is a role of predicates, and cannot stand with roles of frames`);
}
