import { createWriteStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileSource, readText, type Source } from "./read-text.js";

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
  const folder = await mkdtemp(join(tmpdir(), "framespan-"));
  try {
    const copy = join(folder, "input");
    await pipeline(chunks, createWriteStream(copy));
    yield* read(() => readText(fileSource(copy)));
  } finally {
    await rm(folder, { recursive: true });
  }
}
