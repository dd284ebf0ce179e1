import { realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { FramespanError, messageOf } from "../../errors.js";
import { fileSource, readText } from "../../files/read-text.js";
import { EXTENSIONS, formatOfName } from "../../input/input-format.js";
import { isArrayOfRecords } from "../../input/json/read-json-records.js";
import type { ReadOptions } from "../../input/read-records.js";
import { namesIn } from "../files.js";
import { STORE_FILE } from "../layout.js";

/** A file to read. Its `name` is its path from the folder that was given, or its last part if it was given itself. */
export interface FoundFile {
  path: string;
  name: string;
  /** Its path without symbolic links. A pipe has none. */
  real?: string;
  /** Whether it was found in a folder and is named as prose is, so that no flag for tables applies to it. */
  isProse?: boolean;
}

export interface FindOptions {
  /** With a `format`, a folder's files are all read, whatever their names end in. */
  reading: Omit<ReadOptions, "plainFormat">;
  onSkip(path: string, mayBeFolder: boolean): Promise<void>;
  onError(path: string, error: FramespanError): void;
}

/** How many skipped files are named. */
const MAX_NAMED = 5;

/** What systems and editors leave about, which holds no user's text or only a copy. */
const LITTER = /^(\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$)|~$/i;

/** The files under some paths, in order of name. One that is reached twice, as through a link, comes once. `-` is standard input. */
export async function* findFiles(paths: readonly string[], options: FindOptions): AsyncGenerator<FoundFile> {
  const files = new Set<string>();
  const folders = new Set<string>();
  const takesAll = options.reading.format !== undefined;

  async function* once(file: FoundFile): AsyncGenerator<FoundFile> {
    const real = await realpath(file.path);
    if (files.has(real)) return;
    files.add(real);
    yield { ...file, real };
  }

  async function* walk(folder: string, prefix: string): AsyncGenerator<FoundFile> {
    const real = await realpath(folder);
    if (folders.has(real)) return;
    folders.add(real);
    const names = await namesIn(folder);
    if (names.includes(STORE_FILE)) return;
    for (const name of names) {
      const path = join(folder, name);
      try {
        const kind = LITTER.test(name) ? undefined : await stat(path);
        if (kind?.isDirectory()) yield* walk(path, `${prefix}${name}/`);
        else if (!kind?.isFile() || !(takesAll || (await isOfKnownKind(path, options.reading))))
          await options.onSkip(path, !kind);
        else yield* once({ path, name: prefix + name, isProse: formatOfName(name) === "text" && !takesAll });
      } catch (error) {
        options.onError(path, unreadable(path, error));
      }
    }
  }

  for (const path of paths) {
    const kind = path === "-" ? undefined : await stat(path);
    if (kind?.isDirectory()) yield* walk(path, "");
    else if (kind?.isFile()) yield* once({ path, name: basename(path) });
    else yield { path, name: kind ? basename(path) : "1" };
  }
}

/** A `.json` in a folder is more often about the texts than one of them, so it must be an array of records. */
async function isOfKnownKind(path: string, reading: FindOptions["reading"]): Promise<boolean> {
  const format = formatOfName(path);
  if (format !== "json") return format !== undefined;
  return isArrayOfRecords(() => readText(fileSource(path), reading.encoding), reading);
}

/** Gathers the files that were not read, for one note. */
export class PassedOver {
  readonly #named: string[] = [];
  #count = 0;

  add(path: string): void {
    if (this.#count++ < MAX_NAMED) this.#named.push(path);
  }

  report(onNote: ((message: string) => void) | undefined): void {
    if (this.#count === 0) return;
    const endings = [...EXTENSIONS.keys()].filter((ending) => ending !== "json").join(", .");
    onNote?.(
      `Files that are hidden, or are no JSON array of records and end in none of .${endings}, are passed over (${this.#count}): ${this.#named.join(", ")}${this.#count > MAX_NAMED ? " and more" : ""}. Name such a file itself, or give --input-format, to read it.`,
    );
  }
}

/** A mistyped path is refused before anything is read. */
export async function checkPaths(paths: readonly string[]): Promise<void> {
  for (const path of paths.filter((each) => each !== "-")) {
    await stat(path).catch((error: unknown) => {
      throw unreadable(path, error);
    });
  }
}

function unreadable(path: string, error: unknown): FramespanError {
  if (error instanceof FramespanError) return error;
  return new FramespanError("INVALID_INPUT", `${path} cannot be read: ${messageOf(error)}`);
}
