import type { FieldOptions } from "../../fields/options.js";
import type { CheckedRecord } from "../../parser/input.js";
import { PIPELINE_VERSION } from "../../parser/pipeline-version.js";
import { sha256 } from "../../sha256.js";
import type { Parsing } from "../manifest.js";
import { type MetadataRow, metadataRows } from "./metadata-rows.js";

/** Where a document's id comes from: its record, its file's path, or a hash of its text and metadata. */
export type IdOrigin = "given" | "path" | "content";

/** Whether the parser finds a text's sentences, or takes the text as one. */
export type SentenceMode = "find" | "given";

/** A record that is ready to be parsed and stored. It is plain JSON, so that it can wait in a file or a queue. */
export interface Entry {
  id: string;
  idOrigin: IdOrigin;
  /** Its file, from the store's folder. */
  source: string;
  /** Its file and line, for a message. */
  place: string;
  /** Of all that the parser is given. Equal hashes give equal parses. */
  contentHash: string;
  input: Omit<CheckedRecord, "metadata">;
  sentences: SentenceMode;
  /** As JSON. */
  metadata: string;
  fields: MetadataRow[];
  /** The fields that it has from the path of another file or from a table of metadata, which its own path cannot vouch for. */
  keptFields?: string[] | undefined;
  /** The fields that a whole file gave itself, such as the date in its front matter, and so did not come from its path. */
  ownFields?: string[] | undefined;
  /** Where it is one part of a text, as a sentence of CoNLL-U is: what the parts share, and its place among them. */
  sameText?: { key: string; place: number } | undefined;
}

/** What the user gave beside a text and its metadata. With it, a row of `documents` is enough to make all the other rows. */
export interface Given
  extends Partial<Omit<Entry["input"], "text">>,
    Pick<Entry, "keptFields" | "ownFields" | "sameText">,
    Pick<FieldOptions, "dateFields" | "stringFields"> {
  sentences?: SentenceMode | undefined;
}

export function contentHashOf(
  text: string,
  { tokens, targets, sentences = "find", pageSpans }: Given,
): string {
  return sha256(JSON.stringify([text, tokens, targets, sentences, ...(pageSpans ?? [])])).slice(0, 32);
}

/** Takes the rows that an entry gives without being parsed. */
export function entryRows(entry: Entry, { model, decoder }: Parsing, { sentences = 0, words = 0 } = {}) {
  const { id: document_id, idOrigin: id_origin, source, contentHash: content_hash, metadata } = entry;
  const origin = { id_origin, source, content_hash, model, decoder, pipeline: PIPELINE_VERSION };
  const given = JSON.stringify(givenIn(entry));
  const content = { metadata, text: entry.input.text, given: given === "{}" ? null : given };
  return {
    documents: [{ document_id, ...origin, sentence_count: sentences, word_count: words, ...content }],
    metadata: entry.fields.map((row) => ({ document_id, ...row })),
  };
}

function givenIn({
  input: { tokens, targets, pageSpans },
  sentences,
  metadata,
  fields,
  keptFields,
  ownFields,
  sameText,
}: Entry): Given {
  const keyOf = ({ field, type, value }: MetadataRow): string => JSON.stringify([field, type, value]);
  const undeclared = new Set(metadataRows(JSON.parse(metadata), {}).map(keyOf));
  const declaredAs = (type: MetadataRow["type"]): string[] | undefined => {
    const declared = fields.filter((row) => row.type === type && !undeclared.has(keyOf(row)));
    return declared.length > 0 ? [...new Set(declared.map(({ field }) => field))].sort() : undefined;
  };
  return {
    sentences: sentences === "given" ? sentences : undefined,
    tokens,
    targets,
    pageSpans,
    dateFields: declaredAs("date"),
    stringFields: declaredAs("text"),
    keptFields,
    ownFields: ownFields?.length ? ownFields : undefined,
    sameText,
  };
}
