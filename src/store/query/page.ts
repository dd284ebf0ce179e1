import { z } from "zod";
import { quoted } from "../../fields/options.js";
import { invalidQuestion } from "./arguments.js";

/** Some items of a list. A cursor is given as `after` for what follows its item. */
export interface Page<Node> {
  edges: { cursor: string; node: Node }[];
  hasNextPage: boolean;
}

export function cursorOf(place: unknown): string {
  return Buffer.from(JSON.stringify(place)).toString("base64url");
}

export function readCursor<Place>(schema: z.ZodType<Place>, cursor: string): Place {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw invalidQuestion(`expected "after" to be a cursor of this list, but it is ${quoted(cursor)}`);
  }
}

/** How many items of a ranked list come before a page. The cursor of such an item is its rank. */
export function skippedBy(after: string | undefined): number {
  return after === undefined ? 0 : readCursor(z.int32().min(0), after);
}
