import { closedError, reportOf } from "../errors.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { Bundle } from "../models/bundle.js";
import type { Caller } from "../runtime/job-queue.js";
import type { Analysis, SentenceJob } from "./analysis.js";
import { type AnnotatedSentence, annotate } from "./annotate.js";
import type { Document, FailedRecord } from "./document.js";
import { type DocumentStage, finishParts } from "./document-stage.js";
import { mapInOrder } from "./in-order.js";
import type { Input } from "./input.js";
import { type CheckedParseOptions, checkParseOptions, type ParseOptions } from "./options.js";
import { checkIsStream, type FailedPart, joinParts, onlyDocument, type Part, untilFailure } from "./parts.js";
import { type PlannedSentence, planSentences } from "./plan.js";
import { planParts } from "./plan-parts.js";

/** A stream is read ahead by this many sentences for each one that the workers can hold. */
const READ_AHEAD = 4;

/** The abort reason that drops a call's remaining jobs when its reader stops early. No caller sees it. */
const LEFT = Symbol("left");

export interface PipelineSetup {
  bundle: Bundle;
  lexicon: Lexicon;
  /** Has an `Analyser` analyse each job, wherever the host keeps those. It rejects when the signal is aborted. */
  runJobs(jobs: readonly SentenceJob[], signal: AbortSignal, caller: Caller): Promise<Analysis[]>;
  /** How many sentences `runJobs` can work on at once. */
  capacity: number;
  documentStage?: DocumentStage;
}

/** How one call shares the workers with others, as in a server. */
export interface Sharing {
  /** Calls with the same caller share one turn at the workers. */
  caller?: Caller;
  /** Throws to refuse a sentence, which fails its record. */
  checkSentence?(job: SentenceJob): void;
}

/**
 * The way from records to Documents, on any platform: plan the sentences, have them analysed, annotate them, put
 * them back in order, run the document stage, and filter by confidence. `Parser` documents the methods.
 */
export class Pipeline {
  /** One controller for each call under way. Aborting it drops that call's jobs. */
  readonly #calls = new Set<AbortController>();
  #isClosed = false;

  constructor(private readonly setup: PipelineSetup) {}

  parse(input: Input, options: ParseOptions): Promise<Document> {
    return onlyDocument(this.parseMany([input], options));
  }

  parseMany(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options: ParseOptions,
  ): AsyncGenerator<Document | FailedRecord> {
    return joinParts(this.parseInParts(inputs, options));
  }

  async *parseInParts(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    given: ParseOptions,
    { caller = { fillsGroups: true }, checkSentence }: Sharing = {},
  ): AsyncGenerator<Part | FailedRecord> {
    checkIsStream(inputs);
    const options = checkParseOptions(given);
    if (this.#isClosed) throw closedError();
    options.signal?.throwIfAborted();
    const call = new AbortController();
    const abort = (): void => call.abort(options.signal?.reason);
    options.signal?.addEventListener("abort", abort);
    this.#calls.add(call);

    const { bundle, lexicon, capacity, documentStage } = this.setup;
    const planned = planParts(inputs, bundle.id, function* (record) {
      for (const sentence of planSentences(record, options, lexicon)) {
        checkSentence?.(sentence.job);
        yield sentence;
      }
    });
    const annotated = mapInOrder(
      planned,
      async (part) => ("error" in part ? part : this.#analyse(part, options, call.signal, caller)),
      (part) => Math.max("error" in part ? 0 : part.sentences.length, 1) / (READ_AHEAD * capacity),
      call.signal,
    );
    try {
      yield* untilFailure(finishParts(annotated, options.entities ? documentStage : undefined, options));
    } finally {
      // Removed by hand, since a listener's `signal` option would keep the call in memory until a full collection.
      options.signal?.removeEventListener("abort", abort);
      this.#calls.delete(call);
      call.abort(LEFT);
    }
  }

  /** Rejects the calls under way, and all later ones. */
  close(): void {
    this.#isClosed = true;
    for (const call of this.#calls) call.abort(closedError());
  }

  async #analyse(
    part: Part<PlannedSentence>,
    options: CheckedParseOptions,
    signal: AbortSignal,
    caller: Caller,
  ): Promise<Part<AnnotatedSentence> | FailedPart> {
    const { bundle, lexicon, runJobs } = this.setup;
    const { record, sentences } = part;
    const context = { text: record.text, lexicon, calibration: bundle.manifest.calibration, options };
    try {
      const analyses = await runJobs(
        sentences.map(({ job }) => ({ ...job, mentions: options.entities })),
        signal,
        caller,
      );
      const annotated = sentences.map((planned, index) => annotate(planned, analyses[index]!, context));
      return { ...part, sentences: annotated };
    } catch (error) {
      if (signal.aborted) throw error;
      return { id: record.id, error: reportOf(error), record };
    }
  }
}
