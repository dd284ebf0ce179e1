import { messageOf } from "../errors.js";
import type { Document, FailedRecord } from "../parser/document.js";
import type { Input, InputRecord } from "../parser/input.js";
import type { ParseOptions } from "../parser/options.js";
import { checkIsStream, joinParts, onlyDocument, type Part } from "../parser/parts.js";
import { checkOwnOptions, type WebParserOptions } from "./options.js";
import { receiveStream, sendStream } from "./port-stream.js";
import type { SentInput } from "./protocol.js";
import { WorkerHandle } from "./worker-handle.js";

/** Parses English text into frames, in a Web Worker. One parser serves any number of calls at once. */
export class WebParser {
  // It is not a `#` field, which could not be read through the proxy that Vue wraps a value in.
  private constructor(private readonly worker: () => WorkerHandle) {}

  /** Downloads what is not in the browser's cache, and starts the worker. After a failure, call it again. */
  static async load(options: WebParserOptions = {}): Promise<WebParser> {
    const worker = await WorkerHandle.start(options);
    return new WebParser(() => worker);
  }

  /** The bundle, as `<name>@<hash>`. */
  get model(): string {
    return this.worker().model;
  }

  /** What chooses frames and arguments together. */
  get decoder(): string {
    return this.worker().decoder;
  }

  /** Where the networks run. It becomes `cpu` if the GPU fails. */
  get device(): "cpu" | "webgpu" {
    return this.worker().device;
  }

  /** Parses a text or a record. It rejects with a `FramespanError` if the input is not valid. */
  parse(input: Input, options: ParseOptions = {}): Promise<Document> {
    return onlyDocument(this.parseMany([input], options));
  }

  /**
   * Parses a stream, and yields one result for each input, in order. An input that cannot be parsed gives a
   * `FailedRecord`, and the rest go on. One with no id has its number, from 1.
   */
  parseMany(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options: ParseOptions = {},
  ): AsyncGenerator<Document | FailedRecord> {
    return joinParts(this.parseInParts(inputs, options));
  }

  /** Ends the worker. Calls still under way are rejected. */
  async close(): Promise<void> {
    this.worker().end();
  }

  /**
   * Results cross from the worker in parts, since the page would stall while it took in a long Document whole.
   * @internal
   */
  async *parseInParts(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    given: ParseOptions,
  ): AsyncGenerator<Part | FailedRecord> {
    checkIsStream(inputs);
    checkOwnOptions(given, { signal: AbortSignal });
    const { signal: ownSignal, ...options } = given;
    const worker = this.worker();
    const signal = AbortSignal.any(ownSignal ? [worker.ended, ownSignal] : [worker.ended]);
    signal.throwIfAborted();

    // If the caller's stream fails, the inputs before the failure are parsed, and then its own error is thrown.
    let failure: { error: unknown } | undefined;
    async function* sent(): AsyncGenerator<SentInput> {
      let number = 0;
      try {
        for await (const input of inputs) yield sendable(input, ++number);
      } catch (error) {
        failure = { error };
      }
    }
    const [toWorker, fromWorker] = [new MessageChannel(), new MessageChannel()];
    const stopSending = sendStream(sent(), toWorker.port1);
    try {
      worker.parse({ options, inputs: toWorker.port2, parts: fromWorker.port2 });
      yield* receiveStream<Part | FailedRecord>(fromWorker.port1, signal);
    } finally {
      stopSending();
    }
    if (failure) throw failure.error;
  }
}

/** A record that holds something that cannot be copied, such as a function or an element, fails alone. */
function sendable(input: Input, number: number): SentInput {
  try {
    return { input: typeof input === "string" ? input : structuredClone(input) };
  } catch (error) {
    const message = `The input is not valid: a record must be plain data, to be copied to the worker. ${messageOf(error)}`;
    return { id: String((input as InputRecord).id ?? number), error: { code: "INVALID_INPUT", message } };
  }
}
