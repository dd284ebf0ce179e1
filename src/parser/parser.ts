import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { errorOf, FramespanError, reportOf } from "../errors.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import { openBundle, readLexicon } from "../models/bundle.js";
import type { Calibration } from "../models/calibration.js";
import { type Device, startOn } from "../runtime/device.js";
import type { Caller } from "../runtime/job-queue.js";
import { closedError, type PoolStatus, WorkerPool } from "../runtime/worker-pool.js";
import type { Analysis, SentenceJob } from "./analysis.js";
import { annotate } from "./annotate.js";
import type { Document, FailedRecord } from "./document.js";
import { mapInOrder } from "./in-order.js";
import type { Input } from "./input.js";
import { chooseDecoder, decoderIdOf } from "./joint-decoder.js";
import type { AnalyserSetup } from "./load-analyser.js";
import {
  type CheckedParseOptions,
  checkParseOptions,
  checkParserOptions,
  type ParseOptions,
  type ParserOptions,
} from "./options.js";
import { type FailedPart, joinParts, type Part, planParts, untilFailure } from "./parts.js";
import { type PlannedSentence, planSentences } from "./plan.js";
import { workerLoadOf } from "./worker-load.js";

const WORKER_SCRIPT = new URL("../../dist/parser/worker.js", import.meta.url);

/** A stream is read ahead by this many sentences for each one that the workers can hold. */
const READ_AHEAD = 4;

/** Why the rest of a call's work is dropped when its reader stops. Nobody is told. */
const LEFT = Symbol("left");

/** How a call shares a parser that also serves strangers. */
export interface Sharing {
  /** Calls with the same caller have one turn at the workers between them. */
  caller?: Caller;
  /** Throws to refuse a sentence, which fails its record. */
  checkSentence?(job: SentenceJob): void;
}

/** Parses English text into frames, in worker processes. One parser serves any number of calls at once. */
export class Parser {
  readonly #closing = new AbortController();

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
    private readonly capacity: number,
    private readonly calibration: Calibration,
  ) {
    setMaxListeners(0, this.#closing.signal);
  }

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
      const [pool, lexicon] = await Promise.all([
        WorkerPool.start<AnalyserSetup, SentenceJob, Analysis>({
          script: WORKER_SCRIPT,
          setup: { bundle, device, decoder },
          size,
          depth,
          weigh: ({ tokens }) => weigh(tokens.length),
        }),
        readLexicon(bundle),
      ]);
      return new Parser(
        bundle.id,
        decoderIdOf(decoder),
        device.provider,
        lexicon,
        pool,
        size * sentences,
        bundle.manifest.calibration,
      );
    };
    return startOn(choice, start, onWarning);
  }

  /** Parses a text or a record. It rejects with a `FramespanError` if the input is not valid. */
  async parse(input: Input, options: ParseOptions = {}): Promise<Document> {
    let result: Document | FailedRecord | undefined;
    for await (result of this.parseMany([input], options)) if ("error" in result) throw errorOf(result.error);
    return result as Document;
  }

  /**
   * Parses a stream on all the workers, and yields one result for each input, in order. An input that cannot
   * be parsed gives a `FailedRecord`, and the rest go on. One with no id has its number, from 1.
   */
  parseMany(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options: ParseOptions = {},
  ): AsyncGenerator<Document | FailedRecord> {
    return joinParts(this.parseInParts(inputs, options));
  }

  /** @internal */
  get workers(): PoolStatus {
    return this.pool.status;
  }

  /** Ends the worker processes. Calls still under way are rejected. */
  close(): Promise<void> {
    this.#closing.abort(closedError());
    return this.pool.close();
  }

  /**
   * As `parseMany`, in memory that does not grow with the length of a record's result.
   * @internal
   */
  async *parseInParts(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    given: ParseOptions,
    { caller = { fillsGroups: true }, checkSentence }: Sharing = {},
  ): AsyncGenerator<Part | FailedRecord> {
    if (typeof inputs === "string") {
      throw new FramespanError(
        "INVALID_INPUT",
        "parseMany takes a list or a stream of texts. For one text, call parse.",
      );
    }
    const options = checkParseOptions(given);
    const leaving = new AbortController();
    setMaxListeners(0, leaving.signal);
    const signals = [this.#closing.signal, options.signal];
    for (const signal of signals) signal?.throwIfAborted();
    const leave = ({ target }: Event): void => leaving.abort((target as AbortSignal).reason);
    for (const signal of signals) signal?.addEventListener("abort", leave);
    const { lexicon } = this;
    const parts = planParts(inputs, this.model, function* (record) {
      for (const sentence of planSentences(record, options, lexicon)) {
        checkSentence?.(sentence.job);
        yield sentence;
      }
    });
    const parse = async (part: Part<PlannedSentence> | FailedRecord): Promise<Part | FailedPart> =>
      "error" in part ? part : this.#parsePart(part, options, leaving.signal, caller);
    const weigh = (part: Part<PlannedSentence> | FailedRecord): number =>
      Math.max("error" in part ? 0 : part.sentences.length, 1) / (READ_AHEAD * this.capacity);
    try {
      yield* untilFailure(mapInOrder(parts, parse, weigh, leaving.signal));
    } finally {
      // By hand, since a listener's `signal` option would keep the whole call in memory until a full collection.
      for (const signal of signals) signal?.removeEventListener("abort", leave);
      leaving.abort(LEFT);
    }
  }

  async #parsePart(
    part: Part<PlannedSentence>,
    options: CheckedParseOptions,
    signal: AbortSignal,
    caller: Caller,
  ): Promise<Part | FailedPart> {
    const { record, sentences } = part;
    const context = { text: record.text, lexicon: this.lexicon, calibration: this.calibration, options };
    try {
      const analyses = await this.pool.map(
        sentences.map(({ job }) => job),
        signal,
        caller,
      );
      return {
        ...part,
        sentences: sentences.map((sentence, index) => annotate(sentence, analyses[index]!, context)),
      };
    } catch (error) {
      if (signal.aborted) throw error;
      return { id: record.id, error: reportOf(error), record };
    }
  }
}
