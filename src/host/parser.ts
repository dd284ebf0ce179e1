import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { Analysis, SentenceJob } from "../parser/analysis.js";
import type { Document, FailedRecord } from "../parser/document.js";
import type { Input } from "../parser/input.js";
import { checkParserOptions, type ParseOptions, type ParserOptions } from "../parser/options.js";
import type { Part } from "../parser/parts.js";
import { Pipeline, type Sharing } from "../parser/pipeline.js";
import { loadLinker } from "../references/linker.js";
import { referenceStage } from "../references/stage.js";
import type { Device } from "../runtime/device.js";
import { readerOf, readLexicon } from "./bundle-files.js";
import { startOn } from "./choose-device.js";
import { chooseDecoder, decoderIdOf } from "./decoder-module.js";
import { openBundle } from "./open-bundle.js";
import type { AnalyserSetup } from "./start-analyser.js";
import { workerLoadOf } from "./worker-load.js";
import { type PoolStatus, WorkerPool } from "./worker-pool.js";

const WORKER_SCRIPT = new URL("../../dist/host/worker.js", import.meta.url);

/** Parses English text into frames, in worker processes. One parser serves any number of calls at once. */
export class Parser {
  private constructor(
    /** The bundle, as `<name>@<hash>`. */
    readonly model: string,
    /** What chooses frames and arguments together. A module is `<file name>@<hash>`. */
    readonly decoder: string,
    /** Where the networks run. */
    readonly device: "cpu" | "cuda",
    /** @internal */
    readonly lexicon: Lexicon,
    private readonly pool: WorkerPool<AnalyserSetup, SentenceJob, Analysis>,
    private readonly pipeline: Pipeline,
  ) {}

  static async load(options: ParserOptions = {}): Promise<Parser> {
    const {
      model,
      workers,
      device: choice,
      decoder: named,
      onWarning = console.warn,
    } = checkParserOptions(options);
    const bundle = await openBundle(model);
    const decoder = chooseDecoder(bundle.manifest, named);
    const start = async (device: Device): Promise<Parser> => {
      const size = workers ?? (device.provider === "cuda" ? 1 : availableParallelism());
      const { depth, sentences, weigh } = workerLoadOf(device);
      const [pool, lexicon, linker] = await Promise.all([
        WorkerPool.start<AnalyserSetup, SentenceJob, Analysis>({
          script: WORKER_SCRIPT,
          setup: { bundle, device, decoder },
          size,
          depth,
          weigh: ({ tokens }) => weigh(tokens.length),
        }),
        readLexicon(bundle),
        loadLinker(bundle, readerOf(bundle)),
      ]);
      const pipeline = new Pipeline({
        bundle,
        lexicon,
        documentStage: referenceStage(linker),
        capacity: size * sentences,
        runJobs(jobs, signal, caller) {
          // Each part that waits for a worker listens to its call's signal, and Node warns at more than ten.
          setMaxListeners(0, signal);
          return pool.map(jobs, signal, caller);
        },
      });
      return new Parser(bundle.id, decoderIdOf(decoder), device.provider, lexicon, pool, pipeline);
    };
    return startOn(choice, start, onWarning);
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
