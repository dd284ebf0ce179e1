import { randomUUID } from "node:crypto";
import { type FileHandle, open, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readText, type Source } from "./read-text.js";

/** Gives a text from its start, each time it is called. */
export type Rereadable = () => AsyncIterable<string>;

/**
 * Lets `read` pass over a text several times. A file is opened again each time, and a pipe is first copied to
 * a temporary file.
 *
 * @param chunks The source's text, already being read. A pipe cannot be opened a second time.
 */
export async function* readTwice<Item>(
  source: Source,
  encoding: string | undefined,
  chunks: AsyncIterable<string>,
  read: (text: Rereadable) => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  if (await isOnDisk(source)) return yield* read(() => readText(source, encoding));
  yield* readCopy(chunks, (copy) => read(() => readText({ name: source.name, open: () => bytesOf(copy) })));
}

/** Whether a source is a regular file, and not a pipe. */
export async function isOnDisk({ path }: Source): Promise<boolean> {
  return path !== undefined && (await stat(path)).isFile();
}

/** Gives `read` a temporary file with some content. */
export async function* readCopy<Item>(
  content: AsyncIterable<string | Uint8Array>,
  read: (copy: FileHandle) => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  const path = join(tmpdir(), `framespan-${randomUUID()}`);
  const copy = await open(path, "wx+", 0o600);
  try {
    // The file is unlinked while open, so the system removes it however the process ends.
    await rm(path);
    await writeFile(copy, content);
    yield* read(copy);
  } finally {
    await copy.close();
  }
}

/**
 * Reads an open file from its start. A stream will not do, since it closes the file when its reader stops
 * early.
 */
async function* bytesOf(file: FileHandle): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read({ position });
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
