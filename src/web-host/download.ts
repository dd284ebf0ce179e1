import { FramespanError, messageOf } from "../errors.js";

export function downloadFailed(url: string, cause: unknown): FramespanError {
  const file = url.replace(/\?.*/, "");
  return new FramespanError(
    "DOWNLOAD_FAILED",
    `${file} could not be downloaded (${messageOf(cause)}). Check the connection and try again.`,
    { cause },
  );
}

/**
 * Downloads a file that should have `size` bytes. One that turns out to be longer is given up, and comes back
 * cut short after one byte too many.
 *
 * @param onBytes Called with the length of each piece that arrives.
 */
export async function download(
  url: string,
  size: number,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const content = new Uint8Array(size + 1);
  let length = 0;
  try {
    // The file goes into Cache Storage, so the HTTP cache need not hold a second copy.
    const response = await fetch(url, { cache: "no-store" });
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    const reader = response.body!.getReader();
    while (length <= size) {
      const { value } = await reader.read();
      if (!value) break;
      const piece = value.subarray(0, content.length - length);
      content.set(piece, length);
      length += piece.length;
      if (length <= size) onBytes(piece.length);
      else await reader.cancel();
    }
  } catch (error) {
    throw downloadFailed(url, error);
  }
  return content.subarray(0, length);
}
