// The parse around a result: the sentences of a document with all their analyses, and its entities.
import { FramespanError } from "../../errors.js";
import { quoted } from "../../fields/options.js";
import type { Entity, Sentence } from "../../parser/document.js";
import type { OffsetUnit } from "../../text/code-points.js";
import { raw, sql } from "../sql.js";
import type { StoredSpan } from "../tables.js";
import type { Checked } from "./arguments.js";
import { type DetailOptions, type Place, rowsAt, SPAN_COLUMNS, spanIn } from "./details.js";
import { documentsById, isOneOfDocuments } from "./documents.js";
import { type Parsed, parsedAt } from "./instance-details.js";
import { type InstanceOptions, textOrderPage } from "./instances.js";
import { LAYERS, type Layer } from "./layers.js";
import type { Page } from "./page.js";
import { type CorpusSentence, placeOf, type SentencePlace, sentencesAt, tokensAt } from "./sentences.js";
import type { Reader } from "./snapshot.js";

export type ParsedSentence = CorpusSentence & Sentence;

/** The instances or the predicates of each of some sentences. */
export async function parsedIn<Name extends Layer>(
  reader: Reader,
  layer: Name,
  sentences: readonly Place<"sentence">[],
  unit?: OffsetUnit,
): Promise<(Parsed[Name] & { index: number })[][]> {
  const keysAt = await rowsAt<Place<Name>, "sentence">(
    reader,
    LAYERS[layer].own,
    ["sentence", sentences],
    layer,
    layer,
  );
  const keys = sentences.flatMap(keysAt);
  const parsed = await parsedAt(reader, layer, keys, unit);
  let at = 0;
  return sentences.map((place) => keysAt(place).map((key) => ({ index: key[layer], ...parsed[at++]! })));
}

export interface SentenceOptions extends InstanceOptions {
  /**
   * With false, `tokens`, `frames` and `predicates` are left empty.
   * @internal
   */
  readsParses?: boolean | undefined;
}

/** A page of one document's sentences, each as a Document has it. */
export async function sentencePage(
  reader: Reader,
  { documentId, from, ...paging }: Checked<"sentences">,
  options: SentenceOptions,
): Promise<Page<ParsedSentence> & { totalCount: number }> {
  const { offsets, readsParses = true } = options;
  const rows = sql`(SELECT document_id, sentence, english IS NOT FALSE AS english FROM ${reader.snapshot.table("sentences")} WHERE document_id = ${documentId} AND sentence >= ${from})`;
  const page = await textOrderPage(
    reader,
    { rows, place: "sentence", isSlow: false },
    paging,
    options,
    async (places: (Place<"sentence"> & { english: boolean })[]) => {
      const parsed = readsParses ? places : [];
      const [sentences, tokens, frames, predicates] = await Promise.all([
        sentencesAt(reader, places, offsets),
        tokensAt(reader, parsed, offsets),
        parsedIn(reader, "instance", parsed, offsets),
        parsedIn(reader, "predicate", parsed, offsets),
      ]);
      return sentences.map((sentence, at) => ({
        ...sentence!,
        english: places[at]!.english,
        tokens: tokens[at] ?? [],
        frames: (frames[at] ?? []).map(({ index: _, ...instance }) => instance),
        predicates: (predicates[at] ?? []).map(({ index: _, ...predicate }) => predicate),
      }));
    },
  );
  if (page.edges.length > 0 || (await documentsById(reader, [documentId], { isRead: false })).size > 0)
    return page;
  throw new FramespanError("INVALID_INPUT", `No document has the id ${quoted(documentId)}.`);
}

/** For each of some sentences, those of its document from `from` to `to` places after it. Either may be negative. */
export async function sentencesNear(
  reader: Reader,
  ranges: readonly (SentencePlace & { from: number; to: number })[],
  { offsets }: DetailOptions,
): Promise<CorpusSentence[][]> {
  const wanted = ranges.map(({ documentId, index, from, to }) => {
    const first = Math.max(0, index + from);
    return Array.from({ length: index + to - first + 1 }, (_, step) =>
      placeOf({ documentId, index: first + step }),
    );
  });
  const found = await sentencesAt(reader, wanted.flat(), offsets);
  let at = 0;
  return wanted.map((places) => places.flatMap(() => found[at++] ?? []));
}

/** The entities of some documents, by id. */
export async function entitiesById(
  { snapshot, all }: Reader,
  ids: readonly string[],
  { offsets }: DetailOptions,
): Promise<Map<string, Entity[]>> {
  const rows = await all<
    StoredSpan & Omit<Entity, "mentions"> & { document_id: string; entity: number; confidence: number }
  >(
    sql`SELECT document_id, entity, name, type, confidence, ${raw(SPAN_COLUMNS)} FROM ${snapshot.table("mentions")}
      WHERE ${isOneOfDocuments(ids)} ORDER BY entity, mention`,
  );
  const entities = new Map<string, Entity[]>(ids.map((id) => [id, []]));
  for (const { document_id, entity, name, type, confidence, ...span } of rows) {
    const own = entities.get(document_id)!;
    own[entity] ??= { name, type, mentions: [] };
    own[entity].mentions.push({ ...spanIn(offsets, span), confidence });
  }
  return entities;
}
