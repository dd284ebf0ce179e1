import type { z } from "zod";
import { FramespanError, messageOf } from "../errors.js";
import type { Inventory } from "../lexicon/inventory.js";
import { Lexicon } from "../lexicon/lexicon.js";
import type { Roleset } from "../lexicon/rolesets.js";
import { validate } from "../validate.js";
import {
  BUNDLE_FORMAT,
  BUNDLE_FORMAT_VERSION,
  INVENTORY_FILE,
  MANIFEST_FILE,
  type Manifest,
  manifestSchema,
  ROLESETS_FILE,
  type Stage,
} from "./manifest.js";

/** A model whose files have been checked against its manifest. It is plain data, so it can be sent to a worker. */
export interface Bundle {
  /** Where the files are. Only the host opens them; other code uses this in messages. */
  folder: string;
  manifest: Manifest;
  /** The bundles that provide the stages that its system lacks. */
  lenders: Partial<Record<Stage, Bundle>>;
  /** `<name>@<hash>`. The hash covers all that can change a result: the files, the settings and the lenders. */
  id: string;
  /**
   * The id that the bundle had when it was trained, by which other bundles name it as their lender. It differs
   * from `id` only where a newer shipped bundle has replaced one of its own lenders.
   */
  sealedId: string;
}

/** Reads one file of a bundle, by its name in the manifest. The host provides it. */
export type ReadBytes = (file: string) => Promise<Uint8Array>;

export async function readUtf8(readBytes: ReadBytes, file: string): Promise<string> {
  return new TextDecoder().decode(await readBytes(file));
}

/** Reads one of a bundle's JSON files. Its shape is not validated, since its checksum has been. */
export async function readJson<Content>(readBytes: ReadBytes, file: string): Promise<Content> {
  return JSON.parse(await readUtf8(readBytes, file));
}

export async function loadLexicon({ manifest }: Bundle, readBytes: ReadBytes): Promise<Lexicon> {
  const rolesets = ROLESETS_FILE in manifest.files ? await readJson<Roleset[]>(readBytes, ROLESETS_FILE) : [];
  return new Lexicon(await readJson<Inventory>(readBytes, INVENTORY_FILE), rolesets);
}

/** The manifest's `settings`, validated against the schema of the bundle's system. */
export function settingsOf<Settings>({ folder, manifest }: Bundle, schema: z.ZodType<Settings>): Settings {
  return validate(schema, manifest.settings, (problem) => damaged(folder, `in its settings, ${problem}`));
}

/** Validates the bytes of a manifest. `folder` is for the messages. */
export function parseManifest(content: Uint8Array, folder: string): Manifest {
  let stored: { format?: unknown; formatVersion?: unknown } | null;
  try {
    stored = JSON.parse(new TextDecoder().decode(content));
  } catch (error) {
    throw damaged(folder, `${MANIFEST_FILE} is not JSON (${messageOf(error)})`);
  }
  if (stored?.format !== BUNDLE_FORMAT) {
    throw new FramespanError(
      "BUNDLE_UNSUPPORTED",
      `${folder} is not a framespan bundle: its ${MANIFEST_FILE} does not have the format "${BUNDLE_FORMAT}".`,
    );
  }
  if (typeof stored.formatVersion === "number" && stored.formatVersion > BUNDLE_FORMAT_VERSION) {
    throw new FramespanError(
      "BUNDLE_UNSUPPORTED",
      `The bundle at ${folder} has format version ${stored.formatVersion}, but this framespan reads up to ${BUNDLE_FORMAT_VERSION}. Upgrade framespan.`,
    );
  }
  return validate(manifestSchema, stored, (problem) => damaged(folder, `in ${MANIFEST_FILE}, ${problem}`));
}

export function damaged(folder: string, cause: string): FramespanError {
  return new FramespanError("BUNDLE_DAMAGED", `The bundle at ${folder} is damaged: ${cause}.`);
}

/** The `default` of the id `default@60363f1fecd2`. Versions of one model share their name. */
export function bundleNameIn(id: string): string {
  return id.slice(0, id.lastIndexOf("@"));
}
