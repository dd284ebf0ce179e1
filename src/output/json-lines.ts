import { codePointsIn, type OffsetUnit } from "../text/code-points.js";
import type { Output } from "./output.js";

/** One line for each record. If one fails after some of it is written, its line ends with the error. */
export function jsonLinesOutput(offsets: OffsetUnit): Output {
  let isOpen = false;
  let replacer: ReturnType<typeof codePointsIn>;
  return {
    write(part) {
      const wasOpen = isOpen;
      isOpen = "closes" in part && !part.closes;
      if ("error" in part)
        return [wasOpen ? `],"error":${JSON.stringify(part.error)}}\n` : `${JSON.stringify(part)}\n`];
      if (part.opens && offsets === "codepoints") replacer = codePointsIn(part.record.text);
      const before = part.opens ? `${JSON.stringify(part.record).slice(0, -1)},"sentences":[` : ",";
      const ending = JSON.stringify(part.ending ?? {}, replacer).slice(1, -1);
      const after = part.closes ? `]${ending && `,${ending}`}}\n` : "";
      return [before + JSON.stringify(part.sentences, replacer).slice(1, -1) + after];
    },
  };
}
