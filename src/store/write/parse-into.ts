import { addForeign, type ForeignSentences, foreignNote } from "../../parser/foreign-note.js";
import type { IndexOptions } from "../indexing/options.js";
import { Committer } from "./committer.js";
import type { Engine } from "./engine.js";
import type { Entry, SentenceMode } from "./entry.js";
import type { ParseEvent } from "./parse-entries.js";
import type { CorpusWriter } from "./staging.js";

/** The entries that a run must parse. */
export interface Workload {
  /** The length of all their texts. */
  characters: number;
  /** A parser takes one mode at a time. */
  entries(mode: SentenceMode): AsyncIterable<Entry>;
  onFailure(failure: Extract<ParseEvent, { kind: "failure" }>): Promise<void> | void;
}

/** Parses entries and commits them to a corpus as it goes. Gives how many sentences were parsed. */
export async function parseInto(
  writer: CorpusWriter,
  engine: Engine,
  work: Workload,
  options: IndexOptions,
): Promise<number> {
  const progress = { characters: 0, totalCharacters: work.characters, sentences: 0 };
  options.onProgress?.({ ...progress });
  const committer = new Committer(writer);
  let foreign: ForeignSentences | undefined;
  try {
    for (const sentences of ["find", "given"] as const) {
      for await (const event of engine.parse(work.entries(sentences), writer, { ...options, sentences })) {
        if (event.kind === "shard") await committer.add(event.shard);
        else if (event.kind === "failure") await work.onFailure(event);
        else {
          progress.characters += event.characters;
          progress.sentences += event.sentences;
          foreign = addForeign(foreign, event.foreign);
          options.onProgress?.({ ...progress });
        }
      }
    }
  } finally {
    await committer.finish();
  }
  if (foreign) options.onNote?.(foreignNote(foreign));
  return progress.sentences;
}
