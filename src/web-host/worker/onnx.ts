import type * as Onnx from "onnxruntime-web";
import { FramespanError, messageOf } from "../../errors.js";
import type { Graph } from "../../runtime/graph.js";
import type { Layout } from "../../runtime/layout.js";
import { sessionGraph } from "../../runtime/session-graph.js";
import { webgpuOptions } from "../../runtime/webgpu.js";
import type { Provider } from "../catalogue.js";

/** The part of WebGPU's device that is used here. */
interface GpuDevice extends EventTarget {
  lost: Promise<{ message: string }>;
}

/** One instance of onnxruntime-web. Every failure on a GPU has the code `DEVICE_UNAVAILABLE`. */
export class Runtime {
  /** The runtime allows one call at a time, so each waits for the one before. */
  #last: Promise<unknown> = Promise.resolve();
  #isWatched = false;
  /** Once a GPU has failed, nothing more is run on it. */
  #fault: FramespanError | undefined;
  #rejectCall: ((error: unknown) => void) | undefined;

  private constructor(
    private readonly onnx: typeof Onnx,
    readonly provider: Provider,
  ) {}

  /** Starts the runtime from its files' bytes, so that it fetches nothing itself. */
  static async load(
    script: Uint8Array<ArrayBuffer>,
    binary: Uint8Array,
    provider: Provider,
  ): Promise<Runtime> {
    const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const onnx: typeof Onnx = await import(/* @vite-ignore */ url)
      .catch((error: unknown) => {
        throw new FramespanError(
          "WORKER_FAILED",
          `onnxruntime-web could not start. A Content Security Policy must allow blob: scripts. ${messageOf(error)}`,
        );
      })
      .finally(() => URL.revokeObjectURL(url));
    // Its log is silenced, since every error that it logs is also thrown.
    onnx.env.logLevel = "fatal";
    onnx.env.wasm.wasmBinary = binary;
    // More threads would need headers that most hosts do not send.
    onnx.env.wasm.numThreads = 1;
    return new Runtime(onnx, provider);
  }

  /** @param externalData The files of weights that the graph points into. */
  async loadGraph<Output extends string>(
    name: string,
    content: Uint8Array,
    externalData: { path: string; data: Uint8Array }[],
    layout: Layout<Output> | undefined,
  ): Promise<Graph<Output>> {
    const { onnx, provider } = this;
    const session = await this.#inTurn(() =>
      onnx.InferenceSession.create(content, {
        ...(provider === "webgpu" ? webgpuOptions(layout) : { executionProviders: ["wasm"] }),
        externalData,
        logSeverityLevel: 4,
      }),
    ).catch((error: unknown) => {
      if (error instanceof FramespanError) throw error;
      throw new FramespanError(
        "BUNDLE_UNSUPPORTED",
        `onnxruntime-web cannot load ${name}: ${messageOf(error)}`,
      );
    });
    // The runtime has compiled its binary by now.
    delete onnx.env.wasm.wasmBinary;
    if (provider === "webgpu") await this.#watchDevice();
    return this.#graphOf(session);
  }

  /** It is a method of its own so that the closure does not keep the weights' bytes alive. */
  #graphOf<Output extends string>(session: Onnx.InferenceSession): Graph<Output> {
    return sessionGraph<Output, Onnx.Tensor>(
      ({ data, dims }) => new this.onnx.Tensor(data, dims),
      (feeds) => this.#inTurn(() => session.run(feeds)),
    );
  }

  #inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(
      () =>
        new Promise<Result>((resolve, reject) => {
          if (this.#fault) throw this.#fault;
          this.#rejectCall = reject;
          call().then(resolve, this.provider === "cpu" ? reject : (error) => this.#fail(messageOf(error)));
        }),
    );
    this.#last = result.catch(() => {});
    return result;
  }

  /** A GPU that is lost or out of memory says so by events, while the run may hang or give wrong numbers. */
  async #watchDevice(): Promise<void> {
    if (this.#isWatched) return;
    this.#isWatched = true;
    const device = (await this.onnx.env.webgpu.device) as GpuDevice;
    void device.lost.then(({ message }) => this.#fail(`the device was lost. ${message}`));
    device.addEventListener("uncapturederror", (event) => this.#fail((event as ErrorEvent).error.message));
  }

  #fail(cause: string): void {
    this.#fault ??= new FramespanError("DEVICE_UNAVAILABLE", `WebGPU failed: ${cause}`);
    this.#rejectCall?.(this.#fault);
  }
}
