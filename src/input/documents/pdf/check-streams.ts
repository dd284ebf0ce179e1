import { inflateSync } from "node:zlib";
import { FramespanError } from "../../../errors.js";
import { FREE_EXPANSION, megabytes } from "../../../files/expansion.js";

/** No deflated data expands to more than this many times its size. */
const DEFLATE_RATIO = 1032;

/** How far before a stream its dictionary is looked for, in bytes. */
const DICTIONARY_LENGTH = 2000;

/**
 * Refuses a PDF in which one stream expands past the limit, which PDF.js would inflate whole. Pictures and attached
 * files do not count, since they are not read. What this cannot see is left to the limit on memory.
 */
export function checkStreams(bytes: Buffer, name: string): void {
  for (let at = bytes.indexOf("stream"); at >= 0; ) {
    const end = bytes.indexOf("endstream", at);
    if (end < 0) return;
    const start = bytes.indexOf("\n", at) + 1;
    const dictionary = (): string =>
      bytes
        .toString("latin1", Math.max(0, at - DICTIONARY_LENGTH), at)
        .split("endobj")
        .at(-1)!;
    if (
      (end - start) * DEFLATE_RATIO > FREE_EXPANSION &&
      !/\/(Image|EmbeddedFile)\b/.test(dictionary()) &&
      isPastLimit(bytes.subarray(start, end))
    ) {
      throw new FramespanError(
        "INPUT_TOO_LARGE",
        `${name} has a part that expands to more than ${megabytes(FREE_EXPANSION)}, which is the limit.`,
      );
    }
    at = bytes.indexOf("stream", end + "endstream".length);
  }
}

function isPastLimit(stream: Buffer): boolean {
  try {
    inflateSync(stream, { maxOutputLength: FREE_EXPANSION, chunkSize: 1 << 20 });
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
  }
}
