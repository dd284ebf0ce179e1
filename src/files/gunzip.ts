import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { checkExpansion, MAX_RATIO } from "./expansion.js";

/**
 * Streams a gzipped file. Bytes are held back while it expands faster than real data does, so a file that is
 * past the limit is refused at the speed of inflating, before a slower reader has seen any of it.
 */
export async function* gunzip(path: string): AsyncGenerator<Uint8Array> {
  const inflater = createGunzip({ chunkSize: 65_536 });
  // An error of either stream is thrown by the loop.
  pipeline(createReadStream(path), inflater, () => {});
  const held: Uint8Array[] = [];
  let expanded = 0;
  for await (const bytes of inflater) {
    held.push(bytes);
    expanded += bytes.length;
    checkExpansion(path, inflater.bytesWritten, expanded);
    if (expanded <= MAX_RATIO * inflater.bytesWritten) yield* held.splice(0);
  }
  yield* held;
}
