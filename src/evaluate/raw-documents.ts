import type { MentionDocument } from "../corpora/mentions/document.js";
import { errorOf } from "../errors.js";
import type { Parser } from "../host/parser.js";
import type { Document } from "../parser/document.js";
import type { Offsets } from "../text/span.js";

/** An annotated document with the parse of its raw text. */
export interface RawDocument {
  gold: MentionDocument;
  /** For each gold sentence, where its words stand in the text. */
  places: Offsets[][];
  parsed: Document;
}

/** Parses documents from their raw text, with a line for each sentence. */
export async function parseRawDocuments(
  parser: Pick<Parser, "parseMany">,
  documents: readonly MentionDocument[],
): Promise<RawDocument[]> {
  const texts = documents.map((document) =>
    document.map(({ text, words }) => text ?? words.join(" ")).join("\n"),
  );
  const results: RawDocument[] = [];
  for await (const parsed of parser.parseMany(texts)) {
    if ("error" in parsed) throw errorOf(parsed.error);
    const gold = documents[results.length]!;
    let end = 0;
    const places = gold.map(({ words }) =>
      words.map((word) => {
        // The words of a contraction such as "gonna" may be spelt otherwise than in the text.
        const gap = parsed.text.slice(end, end + word.length + 4).indexOf(word);
        const start = end + Math.max(gap, 0);
        end = gap < 0 ? end : start + word.length;
        return { start, end };
      }),
    );
    results.push({ gold, places, parsed });
  }
  return results;
}
