import { SAME_TEXT_KEY } from "../../parser/document-stage.js";
import { sha256 } from "../../sha256.js";
import type { Entry } from "../write/entry.js";

const digestOf = (...values: unknown[]): string => sha256(JSON.stringify(values)).slice(0, 32);

/**
 * Gives a function that takes the entries of one file in turn, and marks those that are parts of one text. The names
 * in such a part depend on the parts before it, so its content hash takes in theirs.
 */
export function textJoiner(): (entry: Entry) => Entry {
  let last: { name: unknown; entry: Entry } | undefined;
  return (own) => {
    const name: unknown = own.metadata.includes(SAME_TEXT_KEY)
      ? JSON.parse(own.metadata)[SAME_TEXT_KEY]
      : undefined;
    if (name == null) {
      last = undefined;
      return own;
    }
    const before = last?.name === name ? last.entry : undefined;
    const entry = before
      ? {
          ...own,
          contentHash: digestOf(before.contentHash, own.contentHash),
          sameText: { key: before.sameText!.key, place: before.sameText!.place + 1 },
        }
      : { ...own, sameText: { key: digestOf(own.source, name, own.contentHash), place: 0 } };
    last = { name, entry };
    return entry;
  };
}
