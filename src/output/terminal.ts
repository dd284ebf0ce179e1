import type { Output } from "./output.js";
import { pretty, printable } from "./pretty.js";

/** A record is named unless it is the first and has no name of its own. Errors are left to standard error. */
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
