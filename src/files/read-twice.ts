import { randomUUID } from "node:crypto";
import { type FileHandle, open, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readText, type Source } from "./read-text.js";

/** Gives a text from its start, each time it is called. */
export type Rereadable = () => AsyncIterable<string>;

/**
 * Lets a reader pass over a text several times. A file is opened again, and a pipe is copied to one first.
 *
 * @param chunks The source's text, of which a pipe has no second copy.
 */
export async function* readTwice<Item>(
  source: Source,
  encoding: string | undefined,
  chunks: AsyncIterable<string>,
  read: (text: Rereadable) => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  if (source.path && (await stat(source.path)).isFile()) return yield* read(() => readText(source, encoding));
  const path = join(tmpdir(), `framespan-${randomUUID()}`);
  const copy = await open(path, "wx+", 0o600);
  try {
    // With no name, the copy goes when the process does, however that ends.
    await rm(path);
    await writeFile(copy, chunks);
    yield* read(() => readText({ name: source.name, open: () => bytesOf(copy) }));
  } finally {
    await copy.close();
  }
}

/** A stream would close the file when its reader stops early. */
async function* bytesOf(file: FileHandle): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read({ position });
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
