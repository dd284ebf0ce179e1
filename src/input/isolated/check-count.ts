import { FramespanError } from "../../errors.js";

/**
 * Refuses a text in which a global pattern matches more than `max` times. A library would take seconds to fill the
 * memory with such a file, and counting takes a moment.
 */
export function checkCount(text: string, pattern: RegExp, max: number, things: string, name: string): void {
  let count = 0;
  for (const _ of text.matchAll(pattern)) {
    if (++count <= max) continue;
    throw new FramespanError(
      "INPUT_TOO_LARGE",
      `${name} has more than ${max.toLocaleString("en")} ${things}, which is the limit. Split it into several files.`,
    );
  }
}
