import { readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { z } from "zod";
import { FramespanError, messageOf } from "../errors.js";
import type { Inventory } from "../lexicon/inventory.js";
import { Lexicon } from "../lexicon/lexicon.js";
import { sha256 } from "../sha256.js";
import { validate } from "../validate.js";
import {
  BUNDLE_FORMAT,
  BUNDLE_FORMAT_VERSION,
  CARD_FILE,
  INVENTORY_FILE,
  MANIFEST_FILE,
  type Manifest,
  manifestSchema,
  STAGES,
  type Stage,
} from "./manifest.js";
import { modelCard } from "./model-card.js";

export const DEFAULT_BUNDLE = fileURLToPath(new URL("../../models/default", import.meta.url));

/** A model on disk whose files have been checked against its manifest. */
export interface Bundle {
  folder: string;
  manifest: Manifest;
  /** The bundles that provide the stages that its system lacks. */
  lenders: Partial<Record<Stage, Bundle>>;
  /** `<name>@<hash>`. The hash covers all that can change a result: the files, the settings and the lenders. */
  id: string;
  /** Its id with the lenders that its manifest names, whatever stands in for them. Borrowers know it by this. */
  sealedId: string;
}

export function openBundle(path: string = DEFAULT_BUNDLE): Promise<Bundle> {
  return openWithLenders(resolve(path), []);
}

/** @param borrowers The folders of the bundles that are waiting for this one. */
async function openWithLenders(folder: string, borrowers: readonly string[]): Promise<Bundle> {
  const manifest = await readManifest(folder);
  for (const [name, expected] of Object.entries(manifest.files)) {
    const content = await readFile(join(folder, name)).catch((error: unknown) => {
      throw damaged(folder, `its file ${name} cannot be read (${messageOf(error)})`);
    });
    if (sha256(content) !== expected)
      throw damaged(folder, `${name} does not have the SHA-256 in its manifest`);
  }
  const lenders: Bundle["lenders"] = {};
  for (const stage of STAGES) {
    const id = manifest.lenders?.[stage];
    if (id === undefined) continue;
    lenders[stage] =
      Object.values(lenders).find((lender) => lender.sealedId === id) ??
      (await findLender(id, [folder, ...borrowers])) ??
      (await standIn(id, stage, folder, lenders));
  }
  const sealedLenders = STAGES.flatMap((stage) => manifest.lenders?.[stage] ?? []);
  const foundLenders = Object.values(lenders).map((lender) => lender.id);
  return {
    folder,
    manifest,
    lenders,
    id: idOf(manifest, foundLenders),
    sealedId: idOf(manifest, sealedLenders),
  };
}

/** Stores and borrowers keep ids, so a manifest must always give the same one, in whatever order its keys stand. */
function idOf({ name, system, files, decoding, calibration, settings }: Manifest, lenders: string[]): string {
  const sorted = (record: object): object =>
    Object.fromEntries(Object.entries(record).sort(([left], [right]) => (left < right ? -1 : 1)));
  // The schema gives `decoding` and `calibration` their order.
  const hash = sha256(
    JSON.stringify([system, sorted(files), decoding, calibration, sorted(settings), ...lenders]),
  );
  return `${name}@${hash.slice(0, 12)}`;
}

function nameIn(id: string): string {
  return id.slice(0, id.lastIndexOf("@"));
}

/** Looks in the folders beside the borrower. */
async function findLender(id: string, borrowers: readonly string[]): Promise<Bundle | undefined> {
  const parent = dirname(borrowers[0]!);
  for (const entry of (await readdir(parent)).sort()) {
    const folder = join(parent, entry);
    if (
      borrowers.includes(folder) ||
      (await readManifest(folder).catch(() => undefined))?.name !== nameIn(id)
    )
      continue;
    const bundle = await openWithLenders(folder, borrowers);
    if (bundle.sealedId === id) return bundle;
  }
  return undefined;
}

/** The shipped bundle stands in for any earlier one of its name, so that a borrower still opens after an upgrade. */
async function standIn(
  id: string,
  stage: Stage,
  borrower: string,
  found: Bundle["lenders"],
): Promise<Bundle> {
  if (nameIn(id) === basename(DEFAULT_BUNDLE) && stage !== "guide") {
    const shipped =
      Object.values(found).find(({ folder }) => folder === DEFAULT_BUNDLE) ?? (await openBundle());
    // Frames and lexical units are lent by their numbers.
    if (stage !== "frames" || (await numberingIn(shipped.folder)) === (await numberingIn(borrower)))
      return shipped;
  }
  throw new FramespanError(
    "BUNDLE_MISSING",
    `The bundle at ${borrower} takes its ${stage} from the bundle ${id}. Put that bundle's folder beside it, in ${dirname(borrower)}.`,
  );
}

async function numberingIn(folder: string): Promise<string> {
  const { frames, units }: Inventory = JSON.parse(await readFile(join(folder, INVENTORY_FILE), "utf8"));
  return [...frames, ...units].map(({ name }) => name).join();
}

/** The path of a file that the bundle must have. */
export function pathIn({ folder, manifest }: Bundle, name: string): string {
  if (!Object.hasOwn(manifest.files, name)) throw damaged(folder, `its manifest does not list ${name}`);
  return join(folder, name);
}

/** Reads one of the bundle's JSON files. Its checksum vouches for its shape. */
export async function readJson<Content>(bundle: Bundle, name: string): Promise<Content> {
  return JSON.parse(await readFile(pathIn(bundle, name), "utf8"));
}

export function settingsOf<Settings>({ folder, manifest }: Bundle, schema: z.ZodType<Settings>): Settings {
  return validate(schema, manifest.settings, (problem) => damaged(folder, `in its settings, ${problem}`));
}

export async function readLexicon(bundle: Bundle): Promise<Lexicon> {
  return new Lexicon(await readJson<Inventory>(bundle, INVENTORY_FILE));
}

/** Makes a folder of files into a bundle, by writing its manifest and its model card. */
export async function sealBundle(
  folder: string,
  description: Omit<Manifest, "format" | "formatVersion" | "files">,
): Promise<void> {
  const files: Manifest["files"] = {};
  for (const name of (await readdir(folder)).sort()) {
    if (name !== MANIFEST_FILE && name !== CARD_FILE)
      files[name] = sha256(await readFile(join(folder, name)));
  }
  const manifest: Manifest = {
    format: BUNDLE_FORMAT,
    formatVersion: BUNDLE_FORMAT_VERSION,
    ...description,
    files,
  };
  await writeFile(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  await writeFile(join(folder, CARD_FILE), modelCard(manifest));
}

async function readManifest(folder: string): Promise<Manifest> {
  const content = await readFile(join(folder, MANIFEST_FILE)).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" || error.code === "ENOTDIR" ? "there is none" : error.message;
    throw new FramespanError(
      "BUNDLE_MISSING",
      `Expected a bundle (a folder with a ${MANIFEST_FILE}) at ${folder}, but ${cause}.`,
    );
  });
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
