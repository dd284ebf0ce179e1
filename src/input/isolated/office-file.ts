import { text } from "node:stream/consumers";
import yauzl from "yauzl";
import { FramespanError } from "../../errors.js";
import { megabytes } from "../../files/expansion.js";

/** A Word or Excel file, which is a zip archive of XML files and pictures. */
export interface OfficeFile {
  /** Of its XML files. */
  paths: string[];
  text(path: string): Promise<string | undefined>;
}

/** How Office's older formats begin, and also any file that it has encrypted. */
const COMPOUND_FILE = Buffer.from("d0cf11e0a1b11ae1", "hex");

/**
 * Opens one, and refuses it if its XML expands to more than `maxXml` bytes. It inflates all of that once, since an
 * archive may understate its sizes, and only yauzl checks them.
 */
export async function openOfficeFile(bytes: Buffer, name: string, maxXml: number): Promise<OfficeFile> {
  if (bytes.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE)) {
    const problem = bytes.includes("EncryptedPackage", 0, "utf16le")
      ? "is encrypted. Save it without its password."
      : "is in the format of Office 2003. Save it in today's.";
    throw new FramespanError("INVALID_INPUT", `${name} ${problem}`);
  }
  const zip = await yauzl.fromBufferPromise(bytes).catch(() => {
    throw new Error("it is not a whole zip archive");
  });
  const entries = new Map<string, yauzl.Entry>();
  let expanded = 0;
  for await (const entry of zip.eachEntry()) {
    if (!/\.(xml|rels)$/i.test(entry.fileName)) continue;
    entries.set(entry.fileName, entry);
    expanded += entry.uncompressedSize;
    if (expanded > maxXml) {
      throw new FramespanError(
        "INPUT_TOO_LARGE",
        `${name} expands to more than ${megabytes(maxXml)} without its pictures, which is the limit. Split it, or save it as plain text or CSV.`,
      );
    }
  }
  for (const entry of entries.values()) for await (const _ of await zip.openReadStreamPromise(entry));
  return {
    paths: [...entries.keys()],
    text: async (path) =>
      entries.has(path) ? text(await zip.openReadStreamPromise(entries.get(path)!)) : undefined,
  };
}
