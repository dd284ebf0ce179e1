import type { Output } from "./output.js";
import { pretty, printable } from "./pretty.js";

/**
 * Writes results for a person to read. Each record is headed by its id, except a first record with the
 * default id. Errors are left to standard error.
 */
export function terminalOutput(colour: boolean): Output {
  let count = 0;
  return {
    write(part) {
      count++;
      if ("error" in part) return [];
      const isNamed = part.opens && (count > 1 || part.record.id !== "1");
      return [(isNamed ? `# ${printable(part.record.id)}\n` : "") + pretty(part.sentences, colour)];
    },
  };
}
