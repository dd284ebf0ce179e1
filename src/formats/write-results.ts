import type { FailedRecord } from "../parser/document.js";
import type { Part } from "../parser/parts.js";
import { codePointsIn, type OffsetUnit } from "./code-points.js";
import { pretty, printable } from "./pretty.js";

/** Turns each part of a stream of results into text. It may remember the parts before. */
export type Writer = (part: Part | FailedRecord) => string;

/** One line for each record. If one fails after some of it is written, its line ends with the error. */
export function jsonLinesWriter(offsets: OffsetUnit): Writer {
  let isOpen = false;
  let replacer: ReturnType<typeof codePointsIn>;
  return (part) => {
    const wasOpen = isOpen;
    isOpen = "closes" in part && !part.closes;
    if ("error" in part)
      return wasOpen ? `],"error":${JSON.stringify(part.error)}}\n` : `${JSON.stringify(part)}\n`;
    if (part.opens && offsets === "codepoints") replacer = codePointsIn(part.record.text);
    const before = part.opens ? `${JSON.stringify(part.record).slice(0, -1)},"sentences":[` : ",";
    return before + JSON.stringify(part.sentences, replacer).slice(1, -1) + (part.closes ? "]}\n" : "");
  };
}

/** A record is named unless it is the first and has no name of its own. Errors are left to standard error. */
export function prettyWriter(colour: boolean): Writer {
  let count = 0;
  return (part) => {
    count++;
    if ("error" in part) return "";
    const isNamed = part.opens && (count > 1 || part.record.id !== "1");
    return (isNamed ? `# ${printable(part.record.id)}\n` : "") + pretty(part.sentences, colour);
  };
}
