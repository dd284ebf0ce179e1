import { Tree } from "../../models/tree.js";
import type { Offsets } from "../../text/span.js";
import type { TokenSyntax } from "../../text/syntax.js";
import type { AnnotatedMention } from "./document.js";

/**
 * Finds a sentence's gold mentions by their head words, since corpora and parsers end a phrase in different places.
 * The lookup takes a phrase's head and its end. "Tom" and "Tom and Mia" have the same head, and the end tells them apart.
 */
export function mentionsByHead(
  syntax: readonly TokenSyntax[],
  mentions: readonly AnnotatedMention[],
): (head: number, phrase: Offsets) => AnnotatedMention | undefined {
  const tree = new Tree(syntax);
  const heads = mentions.map(({ start, end }) =>
    tree.contentHeadOf(Array.from({ length: end - start }, (_, offset) => start + offset)),
  );
  return (head, { start, end }) => {
    const conjunct = tree.dependents[head]!.find((word) => word > head && syntax[word]!.relation === "conj");
    const isGroup = (last: number): boolean => conjunct !== undefined && last > conjunct;
    return (
      mentions.find((gold) => gold.start === start && gold.end === end) ??
      mentions.find((gold, place) => heads[place] === head && isGroup(gold.end) === isGroup(end))
    );
  };
}
