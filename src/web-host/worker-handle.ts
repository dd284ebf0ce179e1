import { closedError, errorOf, FramespanError, messageOf } from "../errors.js";
import { PIPELINE_VERSION } from "../parser/pipeline-version.js";
import { type Provider, WORKER_FILE } from "./catalogue.js";
import { COPY_COMMAND } from "./fetch-catalogue.js";
import { HostedFolder } from "./hosted-folder.js";
import { checkOwnOptions, type LoadProgress, type WebParserOptions } from "./options.js";
import type { FromWorker, ParseRequest, ToWorker } from "./protocol.js";

/** The page's end of the Web Worker that holds the model and runs the whole pipeline. */
export class WorkerHandle {
  model = "";
  decoder = "";
  device: Provider = "cpu";
  readonly #life = new AbortController();
  #worker: Worker | undefined;

  static async start(given: WebParserOptions): Promise<WorkerHandle> {
    checkOwnOptions(given, { onProgress: Function, onWarning: Function, signal: AbortSignal });
    const { model = "/framespan/", onProgress, onWarning = console.warn, signal, ...options } = given;
    signal?.throwIfAborted();
    const handle = new WorkerHandle();
    const abort = (): void => handle.end(signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      await new Promise<void>((resolve, reject) => {
        handle.ended.addEventListener("abort", () => reject(handle.ended.reason));
        handle.#load(model, options, onWarning, onProgress).then(resolve, (error) => handle.end(error));
      });
      return handle;
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  /** Aborted when the worker has ended, with the error that calls then get. */
  get ended(): AbortSignal {
    return this.#life.signal;
  }

  parse(request: ParseRequest): void {
    this.#send({ parse: request }, [request.inputs, request.parts]);
  }

  end(reason: unknown = closedError()): void {
    this.#worker?.terminate();
    this.#life.abort(reason);
  }

  async #load(
    address: string | URL,
    options: object,
    warn: (message: string) => void,
    onProgress: ((progress: LoadProgress) => void) | undefined,
  ): Promise<void> {
    // The page and the worker both write to the cache, and would both say that they cannot.
    const folder = await HostedFolder.open(address, () => {});
    const { url, catalogue } = folder;
    if (catalogue.pipeline !== PIPELINE_VERSION)
      warn(`The parser at ${url} is from another release of framespan. Run ${COPY_COMMAND} again.`);
    this.model = catalogue.bundle.id;
    const script = new Blob([await folder.read(WORKER_FILE)], { type: "text/javascript" });
    this.ended.throwIfAborted();

    // From its checked bytes, the worker starts offline, from any host, and under any bundler.
    const scriptUrl = URL.createObjectURL(script);
    this.ended.addEventListener("abort", () => URL.revokeObjectURL(scriptUrl));
    const worker = new Worker(scriptUrl, { type: "module", name: "framespan" });
    this.#worker = worker;
    worker.onerror = ({ message }) => {
      const cause = message ?? "it could not start. A Content Security Policy must allow blob: scripts";
      this.end(new FramespanError("WORKER_FAILED", `The parser's worker stopped: ${cause}.`));
    };
    await new Promise<void>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("warning" in data) warn(data.warning);
        else if ("failed" in data) this.end(errorOf(data.failed));
        else {
          ({ decoder: this.decoder, device: this.device } = data.ready);
          resolve();
        }
      };
      this.#send({ load: { folder: url, catalogue, options } });
    });
  }

  #send(message: ToWorker, ports: MessagePort[] = []): void {
    try {
      this.#worker!.postMessage(message, ports);
    } catch (error) {
      // The options are the only part of a message that may be impossible to copy.
      throw new FramespanError("INVALID_OPTION", `An option is not valid: ${messageOf(error)}`);
    }
  }
}
