import type { Parser } from "../../host/parser.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import { PIPELINE_VERSION } from "../../parser/pipeline-version.js";
import type { IndexOptions } from "../indexing/options.js";
import type { Parsing, Provenance } from "../manifest.js";
import { lexiconName } from "../stored-lexicon.js";
import { FORMAT_VERSION } from "../tables.js";
import type { Entry } from "./entry.js";
import { type ParseEvent, parseEntries } from "./parse-entries.js";
import type { Staging } from "./staging.js";

export const SHARD_SECONDS = 20;

/** What turns entries into staged shards: this machine's parser, or the workers of a queue. */
export interface Engine {
  parsing: Parsing;
  lexicon: Lexicon;
  parse(entries: AsyncIterable<Entry>, staging: Staging, options: IndexOptions): AsyncIterable<ParseEvent>;
}

export function localEngine(parser: Parser): Engine {
  return {
    parsing: { model: parser.model, decoder: parser.decoder },
    lexicon: parser.lexicon,
    parse: (entries, staging, { sentences, shardSeconds = SHARD_SECONDS }) =>
      parseEntries(parser, entries, staging, { sentences, shardSeconds }),
  };
}

/** The provenance of the shards that an engine makes. */
export function provenanceBy({ parsing, lexicon }: Pick<Engine, "parsing" | "lexicon">): Provenance {
  return {
    formatVersion: FORMAT_VERSION,
    ...parsing,
    pipeline: PIPELINE_VERSION,
    lexicon: lexiconName(lexicon),
  };
}
