import type { CoreType } from "../../lexicon/inventory.js";
import type { FrameInstance, Token } from "../../parser/document.js";
import type { OffsetUnit } from "../../text/code-points.js";
import type { Span } from "../../text/span.js";
import { raw, type Sql, sql, tableOf } from "../sql.js";
import type { StoredSpan, Table } from "../tables.js";
import { type CorpusDocument, documentsById, isOneOfDocuments, type MetadataOptions } from "./documents.js";
import type { Reader } from "./snapshot.js";

/** Where an instance is. Both numbers count from the start of the document. */
export type InstanceKey = { document_id: string; sentence: number; instance: number };

export interface CorpusSentence extends Span {
  documentId: string;
  index: number;
}

export interface CorpusInstance extends FrameInstance {
  /** Its place among the instances of its document. */
  index: number;
  sentence: CorpusSentence;
  document: CorpusDocument;
}

type InstanceRow = InstanceKey &
  Pick<FrameInstance, "frame" | "negated" | "modal" | "voice"> & {
    lexical_unit: string | null;
    frame_confidence: number;
    spans: StoredSpan[];
  };

type ArgumentRow = InstanceKey & {
  role: string;
  core_type: CoreType;
  role_confidence: number;
  head_lemma: string;
  head: StoredSpan;
  spans: StoredSpan[];
};

const SPAN_COLUMNS = "start_utf16, end_utf16, start_codepoint, end_codepoint, text";

function spanIn(unit: OffsetUnit, span: StoredSpan): Span {
  const [start, end] =
    unit === "utf16" ? [span.start_utf16, span.end_utf16] : [span.start_codepoint, span.end_codepoint];
  return { start, end, text: span.text };
}

/** Selects `columns` from the rows of a table that belong to the given sentences or instances. */
function rowsAt<Key extends "sentence" | "instance">(
  { snapshot }: Reader,
  table: Table,
  columns: string,
  key: Key,
  places: readonly Pick<InstanceKey, "document_id" | Key>[],
): Sql {
  const keys = raw(`document_id, ${key}`);
  const near = sql`FROM ${snapshot.table(table)} WHERE ${isOneOfDocuments(places.map((place) => place.document_id))}`;
  return sql`SELECT ${keys}, ${raw(columns)} FROM (${near}) SEMI JOIN ${tableOf(places, ["document_id", key])} USING (${keys})`;
}

/** The instances at some places, with their arguments, sentences and documents. */
export async function instancesAt(
  reader: Reader,
  keys: readonly InstanceKey[],
  unit: OffsetUnit,
  metadata?: MetadataOptions,
): Promise<CorpusInstance[]> {
  if (keys.length === 0) return [];
  const { all } = reader;
  const [instanceRows, argumentRows, sentenceRows, documents] = await Promise.all([
    all<InstanceRow>(
      rowsAt(
        reader,
        "instances",
        "frame, lexical_unit, frame_confidence, negated, modal, voice, spans",
        "instance",
        keys,
      ),
    ),
    all<ArgumentRow>(
      sql`${rowsAt(reader, "arguments", "role, core_type, role_confidence, head_lemma, head, spans", "instance", keys)} ORDER BY argument`,
    ),
    all<InstanceKey & StoredSpan>(rowsAt(reader, "sentences", SPAN_COLUMNS, "sentence", keys)),
    documentsById(
      reader,
      keys.map((key) => key.document_id),
      metadata,
    ),
  ]);
  const spanOf = (span: StoredSpan): Span => spanIn(unit, span);
  const sentences = new Map(sentenceRows.map((row) => [`${row.sentence} ${row.document_id}`, row]));
  const rows = new Map(instanceRows.map((row) => [`${row.instance} ${row.document_id}`, row]));
  const instances = new Map<string, CorpusInstance>();
  for (const { document_id: documentId, sentence, instance: index } of keys) {
    const { frame, lexical_unit, frame_confidence, spans, negated, modal, voice } = rows.get(
      `${index} ${documentId}`,
    )!;
    instances.set(`${index} ${documentId}`, {
      document: documents.get(documentId)!,
      sentence: { documentId, index: sentence, ...spanOf(sentences.get(`${sentence} ${documentId}`)!) },
      ...{ index, frame, lexicalUnit: lexical_unit, confidence: frame_confidence },
      ...{ target: spans.map(spanOf), arguments: [], negated, modal, voice, happened: null, cue: null },
    });
  }
  for (const row of argumentRows) {
    instances.get(`${row.instance} ${row.document_id}`)!.arguments.push({
      role: row.role,
      coreType: row.core_type,
      confidence: row.role_confidence,
      spans: row.spans.map(spanOf),
      head: { ...spanOf(row.head), lemma: row.head_lemma },
      fillers: [],
    });
  }
  return [...instances.values()];
}

/** The tokens of each of some sentences. */
export async function tokensOf(
  reader: Reader,
  sentences: readonly Pick<CorpusSentence, "documentId" | "index">[],
): Promise<Token[][]> {
  if (sentences.length === 0) return [];
  const places = sentences.map(({ documentId, index }) => ({ document_id: documentId, sentence: index }));
  const rows = await reader.all<InstanceKey & StoredSpan & Token>(
    sql`${rowsAt(reader, "tokens", `${SPAN_COLUMNS}, lemma, tag, head, relation`, "sentence", places)} ORDER BY token`,
  );
  const tokens = new Map(places.map((place) => [`${place.sentence} ${place.document_id}`, [] as Token[]]));
  for (const { lemma, tag, head, relation, ...row } of rows)
    tokens
      .get(`${row.sentence} ${row.document_id}`)!
      .push({ ...spanIn("utf16", row), lemma, tag, head, relation });
  return places.map((place) => tokens.get(`${place.sentence} ${place.document_id}`)!);
}
