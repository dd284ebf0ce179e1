import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { FramespanError, messageOf } from "../errors.js";
import type { Inventory } from "../lexicon/inventory.js";
import { type Bundle, damaged, parseManifest } from "../models/bundle.js";
import { INVENTORY_FILE, MANIFEST_FILE, type Manifest, STAGES, type Stage } from "../models/manifest.js";
import { sha256 } from "../sha256.js";

export const DEFAULT_BUNDLE = fileURLToPath(new URL("../../models/default", import.meta.url));

/** Opens the bundle in a folder, with its lenders. Every file is checked against the SHA-256 in its manifest. */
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

async function readManifest(folder: string): Promise<Manifest> {
  const content = await readFile(join(folder, MANIFEST_FILE)).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" || error.code === "ENOTDIR" ? "there is none" : error.message;
    throw new FramespanError(
      "BUNDLE_MISSING",
      `Expected a bundle (a folder with a ${MANIFEST_FILE}) at ${folder}, but ${cause}.`,
    );
  });
  return parseManifest(content, folder);
}
