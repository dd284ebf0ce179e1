import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import yauzl from "yauzl";
import { FramespanError, messageOf } from "../../errors.js";

export type ReleaseVersion = "1.5" | "1.7";

/** The files of a folder or a zip, by their paths with forward slashes. */
interface Archive {
  paths: string[];
  open(path: string): Promise<Readable>;
  close(): void;
}

/** A FrameNet release on disk. */
export interface Release {
  version: ReleaseVersion;
  /** The XML files of one of the release's folders, in order of name. */
  list(folder: "frame" | "fulltext" | "lu"): string[];
  open(path: string): Promise<Readable>;
}

export interface OpenRelease extends Release {
  has(path: string): boolean;
  close(): void;
}

const RELATIONS_FILE = "frRelation.xml";

/** Opens a release, as a folder or a zip, for as long as `use` runs. */
export async function withRelease<T>(path: string, use: (release: Release) => Promise<T>): Promise<T> {
  const release = await openRelease(path);
  try {
    return await use(release);
  } finally {
    release.close();
  }
}

/** Opens a release, as a folder or a zip, until the caller closes it. */
export async function openRelease(path: string): Promise<OpenRelease> {
  const archive = await openArchive(path).catch((error: unknown) => {
    throw unreadable(`Expected a FrameNet folder or zip at ${path}, but: ${messageOf(error)}`);
  });
  try {
    return await releaseIn(archive, path);
  } catch (error) {
    archive.close();
    throw error;
  }
}

async function releaseIn(archive: Archive, path: string): Promise<OpenRelease> {
  const marks = archive.paths.filter((file) => `/${file}`.endsWith(`/${RELATIONS_FILE}`));
  if (marks.length !== 1) {
    const found = marks.length === 0 ? `no ${RELATIONS_FILE}` : marks.join(" and ");
    throw unreadable(`Expected one FrameNet release in ${path}, but it holds ${found}.`);
  }
  const root = marks[0]!.slice(0, -RELATIONS_FILE.length);
  const paths = archive.paths.filter((file) => file.startsWith(root)).map((file) => file.slice(root.length));
  const open = (file: string): Promise<Readable> => archive.open(root + file);
  const readme = paths.includes("README.txt") ? await text(await open("README.txt")) : "";
  const version = /Release (\d\.\d)/.exec(readme)?.[1];
  if (version !== "1.5" && version !== "1.7") {
    throw unreadable(
      `Expected README.txt in ${path} to name release 1.5 or 1.7, but it names ${version ?? "none"}.`,
    );
  }
  const known = new Set(paths);
  return {
    version,
    open,
    has: (file) => known.has(file),
    close: archive.close,
    list(folder) {
      const files = paths.filter((file) => new RegExp(`^${folder}/[^./][^/]*\\.xml$`).test(file));
      if (files.length === 0) throw unreadable(`The FrameNet release in ${path} has no files in ${folder}/.`);
      return files.sort();
    },
  };
}

async function openArchive(path: string): Promise<Archive> {
  return (await stat(path)).isDirectory() ? openFolder(path) : openZip(path);
}

async function openFolder(folder: string): Promise<Archive> {
  const paths = await readdir(folder, { recursive: true });
  return {
    paths: paths.map((path) => path.replaceAll(sep, "/")),
    open: async (path) => createReadStream(join(folder, path)),
    close() {},
  };
}

async function openZip(path: string): Promise<Archive> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  const entries = new Map<string, yauzl.Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
  return {
    paths: [...entries.keys()],
    open: (name) => zip.openReadStreamPromise(entries.get(name)!),
    close: () => zip.close(),
  };
}

export function unreadable(message: string): FramespanError {
  return new FramespanError("FRAMENET_UNREADABLE", message);
}
