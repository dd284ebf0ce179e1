import type { ErrorReport } from "../../errors.js";
import type { Parser } from "../../host/parser.js";
import { SAME_TEXT_KEY } from "../../parser/document-stage.js";
import { type ForeignSentences, foreignAmong } from "../../parser/foreign-note.js";
import type { ParseOptions } from "../../parser/options.js";
import type { Shard } from "../manifest.js";
import { framesByName } from "../stored-lexicon.js";
import { type Entry, entryRows } from "./entry.js";
import { ParseRows } from "./parse-rows.js";
import { ShardDraft } from "./shard-draft.js";
import type { Staging } from "./staging.js";

/** What becomes of entries. `characters` of their texts have been dealt with. */
export type ParseEvent =
  | { kind: "progress"; characters: number; sentences: number; foreign?: ForeignSentences | undefined }
  | { kind: "failure"; id: string; place: string; error: ErrorReport }
  | { kind: "shard"; shard: Shard };

export interface ShardingOptions extends Pick<ParseOptions, "sentences"> {
  /** A shard ends with the first document that ends after this long. It is the most work that a crash loses. */
  shardSeconds: number;
}

/** Parses entries into shards in a staging folder. A document that fails leaves no row. */
export async function* parseEntries(
  parser: Parser,
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  staging: Staging,
  { shardSeconds, ...options }: ShardingOptions,
): AsyncGenerator<ParseEvent> {
  const frameNumbers = new Map(
    framesByName(parser.lexicon.inventory).map(({ name }, number) => [name, number]),
  );
  const underWay: Entry[] = [];
  async function* inputs() {
    for await (const entry of entries) {
      underWay.push(entry);
      yield { ...entry.input, [SAME_TEXT_KEY]: entry.sameText?.key };
    }
  }
  const isDue = ({ began }: { began: number }): boolean => performance.now() - began >= shardSeconds * 1000;
  let shard: { draft: ShardDraft; began: number } | undefined;
  let document: { rows: ParseRows; reached: number } | undefined;
  for await (const part of parser.parseInParts(inputs(), options)) {
    const entry = underWay[0]!;
    const { id, place, input } = entry;
    if (shard && !document && !entry.sameText?.place && isDue(shard)) {
      yield await sealed(shard.draft);
      shard = undefined;
    }
    shard ??= { draft: new ShardDraft(staging), began: performance.now() };
    document ??= { rows: new ParseRows(id, input.text, frameNumbers), reached: 0 };
    const sentences = "error" in part ? [] : part.sentences;
    for (const sentence of sentences) await shard.draft.add(document.rows.ofSentence(sentence));
    const isOver = "error" in part || part.closes;
    const reached = isOver ? input.text.length : sentences.at(-1)!.end;
    yield {
      kind: "progress",
      characters: reached - document.reached,
      sentences: sentences.length,
      foreign: foreignAmong(sentences, id),
    };
    document.reached = reached;
    if (!isOver) continue;

    if ("error" in part) yield { kind: "failure", id, place, error: part.error };
    else {
      for (const [number, entity] of part.ending!.entities.entries())
        await shard.draft.add(document.rows.ofEntity(entity, number));
      await shard.draft.add(entryRows(entry, parser, document.rows.counts));
    }
    underWay.shift();
    document = undefined;
    // The parts of one text are committed together, and only the next entry shows whether it has ended.
    if (!entry.sameText && isDue(shard)) {
      yield await sealed(shard.draft);
      shard = undefined;
    }
  }
  if (shard) yield await sealed(shard.draft);
}

async function sealed(draft: ShardDraft): Promise<ParseEvent> {
  return { kind: "shard", shard: await draft.seal().finally(() => draft.remove()) };
}
