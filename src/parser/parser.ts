import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { FramespanError, reportOf } from "../errors.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { openBundle, readLexicon } from "../models/bundle.js";
import type { Calibration } from "../models/calibration.js";
import { type Device, startOn } from "../runtime/device.js";
import { WorkerPool } from "../runtime/worker-pool.js";
import type { Analysis, SentenceJob } from "./analysis.js";
import { annotate } from "./annotate.js";
import type { Document, FailedRecord } from "./document.js";
import { mapInOrder } from "./in-order.js";
import { checkRecord, type Input, idOf, UnreadRecord } from "./input.js";
import type { AnalyserSetup } from "./load-analyser.js";
import {
  type CheckedParseOptions,
  checkParseOptions,
  checkParserOptions,
  type ParseOptions,
  type ParserOptions,
} from "./options.js";
import { planSentences } from "./plan.js";

const WORKER_SCRIPT = new URL("../../dist/parser/worker.js", import.meta.url);

/** How many sentences a worker holds: one to spare, or enough to fill batches. */
const WORKER_DEPTH = { single: 2, batched: 512 };

/** For each sentence that the workers can hold, `parseMany` reads ahead until it has either of these. */
const READ_AHEAD = { records: 16, characters: 2_000 };

/** Parses English text into frames, in worker processes. One parser serves any number of calls at once. */
export class Parser {
  private constructor(
    /** The bundle, as `<name>@<hash>`. */
    readonly model: string,
    /** Where the networks run. */
    readonly device: "cpu" | "cuda",
    /** @internal */
    readonly lexicon: Lexicon,
    private readonly pool: WorkerPool<AnalyserSetup, SentenceJob, Analysis>,
    private readonly capacity: number,
    private readonly calibration: Calibration,
  ) {}

  static async load(options: ParserOptions = {}): Promise<Parser> {
    const { model, workers, device: choice, decoder, onWarning = console.warn } = checkParserOptions(options);
    const bundle = await openBundle(model);
    const start = async (device: Device): Promise<Parser> => {
      const size = workers ?? (device.provider === "cuda" ? 1 : availableParallelism());
      const depth = WORKER_DEPTH[device.batched ? "batched" : "single"];
      const [pool, lexicon] = await Promise.all([
        WorkerPool.start<AnalyserSetup, SentenceJob, Analysis>({
          script: WORKER_SCRIPT,
          setup: { bundle, device, decoder },
          size,
          depth,
        }),
        readLexicon(bundle),
      ]);
      return new Parser(bundle.id, device.provider, lexicon, pool, size * depth, bundle.manifest.calibration);
    };
    return startOn(choice, start, onWarning);
  }

  /** Parses a text or a record. It rejects with a `FramespanError` if the input is not valid. */
  async parse(input: Input, options: ParseOptions = {}): Promise<Document> {
    return this.#parse(input, idOf(input, 1), checkParseOptions(options));
  }

  /**
   * Parses a stream on all the workers, and yields one result for each input, in order. An input that cannot
   * be parsed gives a `FailedRecord`, and the rest go on. One with no id has its number, from 1.
   */
  async *parseMany(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options: ParseOptions = {},
  ): AsyncGenerator<Document | FailedRecord> {
    if (typeof inputs === "string") {
      throw new FramespanError(
        "INVALID_INPUT",
        "parseMany takes a list or a stream of texts. For one text, call parse.",
      );
    }
    const checked = checkParseOptions(options);
    const leaving = new AbortController();
    const signal = checked.signal ? AbortSignal.any([checked.signal, leaving.signal]) : leaving.signal;
    setMaxListeners(0, signal);
    const parse = (input: Input, index: number): Promise<Document | FailedRecord> => {
      const id = idOf(input, index + 1);
      return this.#parse(input, id, { ...checked, signal }).catch((error: unknown) => {
        if (signal.aborted || reportOf(error).code === "PARSER_CLOSED") throw error;
        return { id, error: reportOf(error) };
      });
    };
    const weigh = (input: Input): number => {
      const length = (typeof input === "string" ? input : input?.text)?.length || 0;
      return Math.max(1 / READ_AHEAD.records, length / READ_AHEAD.characters) / this.capacity;
    };
    try {
      yield* mapInOrder(inputs, parse, weigh);
    } finally {
      leaving.abort();
    }
  }

  /** Ends the worker processes. Calls still under way are rejected. */
  close(): Promise<void> {
    return this.pool.close();
  }

  async #parse(input: Input, id: string, options: CheckedParseOptions): Promise<Document> {
    if (input instanceof UnreadRecord) throw input.error;
    const record = checkRecord(input);
    const planned = planSentences(record, options, this.lexicon);
    const analyses = await this.pool.map(
      planned.map(({ job }) => job),
      options.signal,
    );
    const context = { text: record.text, lexicon: this.lexicon, calibration: this.calibration, options };
    return {
      id,
      text: record.text,
      metadata: record.metadata,
      model: this.model,
      sentences: planned.map((sentence, index) => annotate(sentence, analyses[index]!, context)),
    };
  }
}
