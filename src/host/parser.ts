import { setMaxListeners } from "node:events";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { Analysis, SentenceJob } from "../parser/analysis.js";
import type { Document, FailedRecord } from "../parser/document.js";
import type { Input } from "../parser/input.js";
import { checkParserOptions, type ParseOptions, type ParserOptions } from "../parser/options.js";
import type { Part } from "../parser/parts.js";
import { Pipeline, type Sharing } from "../parser/pipeline.js";
import { loadLinker } from "../references/linker.js";
import { referenceStage } from "../references/stage.js";
import { readerOf, readLexicon } from "./bundle-files.js";
import { chooseDecoder, decoderIdOf } from "./decoder-module.js";
import type { FailoverPool } from "./failover-pool.js";
import { openBundle } from "./open-bundle.js";
import { startWorkers } from "./start-workers.js";
import type { PoolStatus } from "./worker-pool.js";

/** Parses English text into frames, in worker processes. One parser serves any number of calls at once. */
export class Parser {
  private constructor(
    /** The bundle, as `<name>@<hash>`. */
    readonly model: string,
    /** What chooses frames and arguments together. A module is `<file name>@<hash>`. */
    readonly decoder: string,
    /** @internal */
    readonly lexicon: Lexicon,
    private readonly pool: FailoverPool,
    private readonly pipeline: Pipeline,
  ) {}

  static load(options: ParserOptions = {}): Promise<Parser> {
    return Parser.loadFor(0, options);
  }

  /**
   * As `load`, for a caller that knows how many bytes it is about to parse.
   * @internal
   */
  static async loadFor(expectedBytes: number, options: ParserOptions): Promise<Parser> {
    const {
      model,
      workers,
      device: choice,
      decoder: named,
      onWarning = console.warn,
    } = checkParserOptions(options);
    // The workers' processes start while the bundle's checksums are being verified.
    const setup = openBundle(model).then((bundle) => ({
      bundle,
      decoder: chooseDecoder(bundle.manifest, named),
    }));
    const [pool, [lexicon, linker]] = await Promise.all([
      startWorkers(setup, { choice, workers, expectedBytes }, onWarning),
      setup.then(({ bundle }) => Promise.all([readLexicon(bundle), loadLinker(bundle, readerOf(bundle))])),
    ]);
    const { bundle, decoder } = await setup;
    const pipeline = new Pipeline({
      bundle,
      lexicon,
      documentStage: referenceStage(linker),
      capacity: pool.capacity,
      runJobs(jobs, signal, caller) {
        // Each part that waits for a worker listens to its call's signal, and Node warns at more than ten.
        setMaxListeners(0, signal);
        return pool.map(jobs, signal, caller);
      },
    });
    return new Parser(bundle.id, decoderIdOf(decoder), lexicon, pool, pipeline);
  }

  /** Where the networks run. It becomes `cpu` if a GPU fails. */
  get device(): "cpu" | "cuda" | "webgpu" {
    return this.pool.device.provider;
  }

  /** Parses a text or a record. It rejects with a `FramespanError` if the input is not valid. */
  parse(input: Input, options: ParseOptions = {}): Promise<Document> {
    return this.pipeline.parse(input, options);
  }

  /**
   * Parses a stream on all the workers, and yields one result for each input, in order. An input that cannot
   * be parsed gives a `FailedRecord`, and the rest go on. One with no id has its number, from 1.
   */
  parseMany(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options: ParseOptions = {},
  ): AsyncGenerator<Document | FailedRecord> {
    return this.pipeline.parseMany(inputs, options);
  }

  /** @internal */
  get workers(): PoolStatus {
    return this.pool.status;
  }

  /**
   * The workers' own answers for some sentences, for scoring and training the layers that Documents do not show.
   * @internal
   */
  analyse(jobs: readonly SentenceJob[]): Promise<Analysis[]> {
    const { signal } = new AbortController();
    setMaxListeners(0, signal);
    return this.pool.map(jobs, signal, { fillsGroups: true });
  }

  /** Ends the worker processes. Calls still under way are rejected. */
  close(): Promise<void> {
    this.pipeline.close();
    return this.pool.close();
  }

  /**
   * As `parseMany`, in memory that does not grow with the length of a record's result.
   * @internal
   */
  parseInParts(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options: ParseOptions,
    sharing?: Sharing,
  ): AsyncGenerator<Part | FailedRecord> {
    return this.pipeline.parseInParts(inputs, options, sharing);
  }
}
