import type { Token } from "../../parser/document.js";
import type { OffsetUnit } from "../../text/code-points.js";
import type { Span } from "../../text/span.js";
import type { StoredSpan } from "../tables.js";
import { type DetailOptions, type Place, rowsAt, SPAN_COLUMNS, spanIn } from "./details.js";
import { type CorpusDocument, documentsById } from "./documents.js";
import type { Reader } from "./snapshot.js";

export interface CorpusSentence extends Span {
  documentId: string;
  index: number;
  /** The page on which it begins, if its document has pages. */
  page?: number;
}

export type SentencePlace = Pick<CorpusSentence, "documentId" | "index">;

/** Where something stands in a corpus. */
export interface Setting {
  sentence: CorpusSentence;
  document: CorpusDocument;
}

export function placeOf({ documentId, index }: SentencePlace): Place<"sentence"> {
  return { document_id: documentId, sentence: index };
}

/** The sentence at each place, or undefined past the end of its document. */
export async function sentencesAt(
  reader: Reader,
  places: readonly Place<"sentence">[],
  unit?: OffsetUnit,
): Promise<(CorpusSentence | undefined)[]> {
  const at = await rowsAt<StoredSpan & { page: number | null }, "sentence">(
    reader,
    "sentences",
    ["sentence", places],
    `${SPAN_COLUMNS}, page`,
  );
  return places.map((place) => {
    const [row] = at(place);
    return (
      row && {
        documentId: place.document_id,
        index: place.sentence,
        ...spanIn(unit, row),
        ...(row.page !== null && { page: row.page }),
      }
    );
  });
}

export async function settingsAt(
  reader: Reader,
  places: readonly Place<"sentence">[],
  options: DetailOptions,
): Promise<Setting[]> {
  const { offsets, metadata } = options;
  if (places.length === 0) return [];
  const ids = places.map((place) => place.document_id);
  const [sentences, documents] = await Promise.all([
    sentencesAt(reader, places, offsets),
    documentsById(reader, ids, metadata),
  ]);
  return ids.map((id, index) => ({ document: documents.get(id)!, sentence: sentences[index]! }));
}

/** The tokens of each of some sentences. */
export async function tokensAt(
  reader: Reader,
  places: readonly Place<"sentence">[],
  unit?: OffsetUnit,
): Promise<Token[][]> {
  const columns = `${SPAN_COLUMNS}, lemma, tag, head, relation`;
  const at = await rowsAt<StoredSpan & Token, "sentence">(
    reader,
    "tokens",
    ["sentence", places],
    columns,
    "token",
  );
  return places.map((place) =>
    at(place).map(({ lemma, tag, head, relation, ...row }) => ({
      ...spanIn(unit, row),
      lemma,
      tag,
      head,
      relation,
    })),
  );
}
