import { FramespanError } from "../../errors.js";
import { WHOLE_FORMATS, type WholeFormat } from "./task.js";

/** Gathers a file in memory, and stops as soon as it is past the limit of its format. */
export async function readWhole(
  format: WholeFormat,
  chunks: AsyncIterable<string | Uint8Array>,
  name: string,
): Promise<Uint8Array> {
  const { kind, maxMegabytes } = WHOLE_FORMATS[format];
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    parts.push(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
    length += parts.at(-1)!.length;
    if (length > maxMegabytes * 1e6) {
      throw new FramespanError(
        "INPUT_TOO_LARGE",
        `${name} has more than ${maxMegabytes} MB, which is the limit for ${kind}. Split it into several files.`,
      );
    }
  }
  // Unlike a Buffer from Node's pool, this has its memory to itself, and so can be handed to another thread.
  const whole = new Uint8Array(length);
  parts.reduce((start, part) => {
    whole.set(part, start);
    return start + part.length;
  }, 0);
  return whole;
}
