import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { FramespanError, messageOf } from "../../errors.js";
import { fileSource, readText } from "../../files/read-text.js";
import { NUMBERED_ROLES, type Roleset } from "../../lexicon/rolesets.js";
import { childrenOf, elementsIn, type XmlElement } from "../xml.js";
import { type RolesetExample, rolesetExampleOf } from "./roleset-example.js";

/** A roleset, with the parts of its frame file that only training reads. */
export interface RolesetEntry {
  roleset: Roleset;
  /** VerbNet's classes for it. */
  classes: string[];
  /** For each numbered role, its function tag (`PAG`) and VerbNet's names for it (`Agent`). */
  roleKinds: Record<string, string[]>;
  examples: RolesetExample[];
}

/** Reads the rolesets of verbs and nouns from PropBank's frame files: a folder of XML files, or its parent. */
export async function readRolesets(folder: string): Promise<RolesetEntry[]> {
  const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".xml"));
  const entries = new Map<string, RolesetEntry>();
  for (const name of names.sort()) {
    const path = join(folder, name);
    try {
      for await (const element of elementsIn(readText(fileSource(path)), "roleset")) {
        const entry = entryOf(element);
        if (entry.roleset.aliases.length > 0) entries.set(entry.roleset.id, entry);
      }
    } catch (error) {
      throw new FramespanError("INVALID_INPUT", `${path} is not a PropBank frame file: ${messageOf(error)}`);
    }
  }
  if (entries.size === 0) {
    throw new FramespanError(
      "INVALID_INPUT",
      `Expected PropBank's frame files in ${folder}, but found no roleset.`,
    );
  }
  return [...entries.values()];
}

function entryOf(element: XmlElement): RolesetEntry {
  const { id, name = "" } = element.attributes;
  if (!id) throw new Error('a <roleset> lacks its "id".');
  const within = (group: string, tag: string): XmlElement[] =>
    childrenOf(element, group).flatMap((parent) => childrenOf(parent, tag));
  const aliases = within("aliases", "alias").filter(({ attributes }) => /^[vn]$/.test(attributes.pos ?? ""));
  const verbs = aliases.filter(({ attributes }) => attributes.pos === "v");
  const frames = distinct(
    verbs.flatMap(({ attributes }) => attributes.framenet?.match(/[A-Z][\w-]*/g) ?? []),
  );
  const roles = NUMBERED_ROLES.flatMap((label) => {
    const role = within("roles", "role").find(({ attributes }) => `ARG${attributes.n}` === label);
    return role ? { label, role, links: childrenOf(role, "vnrole").map(({ attributes }) => attributes) } : [];
  });
  return {
    roleset: {
      id,
      name: name.trim(),
      aliases: distinct(
        aliases.map(({ text, attributes }) => `${text.trim().toLowerCase()}.${attributes.pos}`),
      ),
      roles: Object.fromEntries(roles.map(({ label, role }) => [label, role.attributes.descr?.trim() ?? ""])),
      ...(frames.length > 0 && { frames }),
    },
    classes: distinct(roles.flatMap(({ links }) => links.map(({ vncls }) => vncls?.split("-")[0]))),
    roleKinds: Object.fromEntries(
      roles.map(({ label, role, links }) => [
        label,
        distinct(
          [role.attributes.f, ...links.map(({ vntheta }) => vntheta)].map((kind) => kind?.toLowerCase()),
        ),
      ]),
    ),
    examples: childrenOf(element, "example").flatMap((example) => rolesetExampleOf(example, id) ?? []),
  };
}

function distinct(values: readonly (string | undefined)[]): string[] {
  return [...new Set(values)].flatMap((value) => value || []);
}
