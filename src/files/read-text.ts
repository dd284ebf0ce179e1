import { createReadStream } from "node:fs";
import { FramespanError, messageOf } from "../errors.js";
import { gunzip } from "./gunzip.js";

/** Where bytes come from, and what to call the place in a message. */
export interface Source {
  name: string;
  /** Where it is on disk, if it is. */
  path?: string;
  open(): AsyncIterable<Uint8Array>;
}

export const STANDARD_INPUT: Source = { name: "standard input", open: () => process.stdin };

export function fileSource(path: string): Source {
  return {
    name: path,
    path,
    open: () => (/\.gz$/i.test(path) ? gunzip(path) : createReadStream(path)),
  };
}

/** Streams the bytes of a source, with an error that names it if they cannot be had. */
export async function* readBytes(source: Source): AsyncGenerator<Uint8Array> {
  try {
    yield* source.open();
  } catch (error) {
    if (error instanceof FramespanError) throw error;
    throw new FramespanError("INVALID_INPUT", `${source.name} cannot be read: ${messageOf(error)}`);
  }
}

/** Streams the text of a source. Bytes that are not of the encoding are an error, never a replacement mark. */
export async function* readText(source: Source, encoding = "utf-8"): AsyncGenerator<string> {
  const decoder = decoderFor(encoding);
  if (/\.(xlsx|docx|pdf|parquet)$/i.test(source.name))
    throw new FramespanError("INVALID_INPUT", `${source.name} is not a text file.`);
  const misread = (): FramespanError =>
    new FramespanError(
      "INVALID_INPUT",
      `${source.name} is not ${decoder.encoding} text. Name its encoding with --encoding (such as windows-1252 or utf-16le), or save it as UTF-8.`,
    );
  try {
    for await (const bytes of readBytes(source)) {
      const text = decoder.decode(bytes, { stream: true });
      if (text.includes("\0")) throw misread();
      yield text;
    }
    yield decoder.decode();
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? misread() : error;
  }
}

export function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new FramespanError(
      "INVALID_OPTION",
      `"${encoding}" is not a known encoding. Try utf-8, utf-16le or windows-1252.`,
    );
  }
}
