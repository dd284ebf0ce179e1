import { FramespanError } from "../errors.js";
import type { Analysis, SentenceJob } from "../parser/analysis.js";
import type { Device } from "../runtime/device.js";
import type { Caller } from "../runtime/job-queue.js";
import type { AnalyserPool, StartPool } from "./analyser-pool.js";
import { cpuDevice, isDeviceFailure } from "./choose-device.js";
import type { PoolStatus } from "./worker-pool.js";

/**
 * A pool that moves to the CPU for good if its GPU fails, and there analyses again whatever was under way. So
 * a device that is lost, or lacks the memory for even one sentence, costs no sentence.
 */
export class FailoverPool {
  #current: AnalyserPool;
  #moving: Promise<void> | undefined;
  #closed = false;
  /** What is added to the current pool's counts, so that they begin at 0 and never fall. */
  #carried: Omit<PoolStatus, "ready">;

  constructor(
    first: AnalyserPool,
    private readonly start: StartPool,
    private readonly warn: (message: string) => void,
  ) {
    this.#current = first;
    this.#carried = { lost: 0, done: 0 - first.pool.status.done };
  }

  get device(): Device {
    return this.#current.device;
  }

  get capacity(): number {
    return this.#current.capacity;
  }

  get status(): PoolStatus {
    const { ready, lost, done } = this.#current.pool.status;
    return { ready, lost: lost + this.#carried.lost, done: done + this.#carried.done };
  }

  async map(jobs: readonly SentenceJob[], signal?: AbortSignal, caller?: Caller): Promise<Analysis[]> {
    const { device, pool } = this.#current;
    try {
      return await pool.map(jobs, signal, caller);
    } catch (error) {
      if (device.provider === "cpu" || this.#closed) throw error;
      // The first failure closes the GPU's pool, so that is all that the other calls hear of it.
      const wasCutOff = error instanceof FramespanError && error.code === "PARSER_CLOSED";
      if (!wasCutOff && !isDeviceFailure(error)) throw error;
      if (!wasCutOff && !this.#moving)
        this.warn(`Going on with the CPU, because ${device.provider} failed: ${error.message}`);
      this.#moving ??= this.#moveToCpu();
      await this.#moving;
      return this.#current.pool.map(jobs, signal, caller);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    // The workers are killed before anything is awaited, since a program that is ending gets no further turn.
    await Promise.all([
      this.#current.pool.close(),
      this.#moving?.then(
        () => this.#current.pool.close(),
        () => {},
      ),
    ]);
  }

  async #moveToCpu(): Promise<void> {
    await this.#current.pool.close();
    const next = await this.start(cpuDevice()).catch((error: unknown) => {
      // The waiting calls fail, and the next one tries again.
      this.#moving = undefined;
      throw error;
    });
    this.#carried = this.status;
    this.#current = next;
  }
}
