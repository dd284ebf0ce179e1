import type { Source } from "../../src/files/read-text.js";

export async function* chunksOf(text: string): AsyncGenerator<string> {
  yield text;
}

/** Hands the bytes over `step` at a time, as a pipe may. */
export function sourceOf(name: string, content: string | Buffer, step = 65_536): Source {
  async function* open() {
    const bytes = Buffer.from(content);
    for (let start = 0; start < bytes.length; start += step) yield bytes.subarray(start, start + step);
  }
  return { name, open };
}
