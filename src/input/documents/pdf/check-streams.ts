import { inflateSync } from "node:zlib";
import { FramespanError, messageOf } from "../../../errors.js";
import { checkExpansion, FREE_EXPANSION, megabytes } from "../../../files/expansion.js";

/** How far before a stream its dictionary is looked for, in bytes. */
const DICTIONARY_LENGTH = 2000;

/**
 * Inflates a PDF's streams before PDF.js does, since that sets no limit, and passes over damage in silence. Streams
 * that are encrypted, or compressed in another way, are left to the limit on memory.
 */
export function checkStreams(bytes: Buffer, name: string, onNote: (message: string) => void): void {
  if (bytes.includes("/Encrypt")) return;
  let expanded = 0;
  let hasWrongSum = false;
  for (const stream of deflatedStreams(bytes)) {
    try {
      expanded += inflateSync(stream, { maxOutputLength: FREE_EXPANSION }).length;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ERR_BUFFER_TOO_LARGE") {
        const message = `${name} has a part that expands to more than ${megabytes(FREE_EXPANSION)}, which is the limit.`;
        throw new FramespanError("INPUT_TOO_LARGE", message);
      }
      // Some programs write a wrong checksum after sound data, or none.
      if (messageOf(error) === "incorrect data check") hasWrongSum = true;
      else if (code === "Z_DATA_ERROR") throw error;
    }
    checkExpansion(name, bytes.length, expanded);
  }
  if (hasWrongSum)
    onNote(`A part of ${name} fails its checksum, so some of its text may be wrong or missing.`);
}

/** Pictures and attached files are not among them, since they are not read. */
function* deflatedStreams(bytes: Buffer): Generator<Buffer> {
  for (let at = bytes.indexOf("stream"); at >= 0; ) {
    const end = bytes.indexOf("endstream", at);
    if (end < 0) return;
    const before = bytes.toString("latin1", Math.max(0, at - DICTIONARY_LENGTH), at);
    const dictionary = before.slice(before.lastIndexOf("endobj") + 1);
    const [keyword] = /^stream\r?\n/.exec(bytes.toString("latin1", at, at + 8)) ?? [];
    if (
      keyword &&
      /\/Filter\s*\[?\s*\/FlateDecode/.test(dictionary) &&
      !/\/(Image|EmbeddedFile)\b/.test(dictionary)
    )
      yield bytes.subarray(at + keyword.length, end);
    at = bytes.indexOf("stream", end + "endstream".length);
  }
}
