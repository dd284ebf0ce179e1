import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { FramespanError, messageOf } from "../errors.js";
import { haveSameNumbering, type Inventory } from "../lexicon/inventory.js";
import { type Bundle, bundleNameIn, damaged, parseManifest } from "../models/bundle.js";
import { INVENTORY_FILE, MANIFEST_FILE, type Manifest, STAGES, type Stage } from "../models/manifest.js";
import { sha256 } from "../sha256.js";

export const DEFAULT_BUNDLE = fileURLToPath(new URL("../../models/default", import.meta.url));

/** Opens the bundle in a folder, with its lenders. Every file is checked against the SHA-256 in its manifest. */
export function openBundle(path: string = DEFAULT_BUNDLE): Promise<Bundle> {
  return openWithLenders(resolve(path), []);
}

/** A worker may start long after its bundle was opened, and must not load another that has taken its place. */
export async function expectUnchanged({ folder, manifest, lenders }: Bundle): Promise<void> {
  if (!isDeepStrictEqual((await readManifest(folder)).files, manifest.files))
    throw damaged(folder, "it was replaced while in use");
  await Promise.all(Object.values(lenders).map(expectUnchanged));
}

/**
 * @param borrowers The folders of the bundles that borrow from this one, which cannot be its lenders in turn.
 */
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

/**
 * A bundle's id. Stores and other bundles record it, so a manifest must always give the same one, whatever
 * the order of its keys.
 */
function idOf({ name, system, files, decoding, calibration, settings }: Manifest, lenders: string[]): string {
  const sorted = (record: object): object =>
    Object.fromEntries(Object.entries(record).sort(([left], [right]) => (left < right ? -1 : 1)));
  // `decoding` and `calibration` need no sorting, since validation rebuilds them in the schema's order.
  const hash = sha256(
    JSON.stringify([system, sorted(files), decoding, calibration, sorted(settings), ...lenders]),
  );
  return `${name}@${hash.slice(0, 12)}`;
}

/**
 * Looks for the bundle with this id among the folders beside the borrower, which is the first of `borrowers`.
 */
async function findLender(id: string, borrowers: readonly string[]): Promise<Bundle | undefined> {
  const parent = dirname(borrowers[0]!);
  for (const entry of (await readdir(parent)).sort()) {
    const folder = join(parent, entry);
    if (
      borrowers.includes(folder) ||
      (await readManifest(folder).catch(() => undefined))?.name !== bundleNameIn(id)
    )
      continue;
    const bundle = await openWithLenders(folder, borrowers);
    if (bundle.sealedId === id) return bundle;
  }
  return undefined;
}

/**
 * The lender to use when the one named is not found. The shipped bundle replaces any earlier one of its name,
 * so that a borrower still opens after an upgrade. Any other missing lender is an error.
 */
async function standIn(
  id: string,
  stage: Stage,
  borrower: string,
  found: Bundle["lenders"],
): Promise<Bundle> {
  if (bundleNameIn(id) === basename(DEFAULT_BUNDLE) && stage !== "guide") {
    const shipped =
      Object.values(found).find(({ folder }) => folder === DEFAULT_BUNDLE) ?? (await openBundle());
    if (
      stage !== "frames" ||
      haveSameNumbering(await inventoryIn(shipped.folder), await inventoryIn(borrower))
    )
      return shipped;
  }
  throw new FramespanError(
    "BUNDLE_MISSING",
    `The bundle at ${borrower} takes its ${stage} from the bundle ${id}. Put that bundle's folder beside it, in ${dirname(borrower)}.`,
  );
}

async function inventoryIn(folder: string): Promise<Inventory> {
  return JSON.parse(await readFile(join(folder, INVENTORY_FILE), "utf8"));
}

/** Reads what a bundle says of itself, without checking its files. */
export async function readManifest(folder: string = DEFAULT_BUNDLE): Promise<Manifest> {
  const content = await readFile(join(folder, MANIFEST_FILE)).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" || error.code === "ENOTDIR" ? "there is none" : error.message;
    throw new FramespanError(
      "BUNDLE_MISSING",
      `Expected a bundle (a folder with a ${MANIFEST_FILE}) at ${folder}, but ${cause}.`,
    );
  });
  return parseManifest(content, folder);
}
