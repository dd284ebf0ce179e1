import { closedError, errorOf } from "../errors.js";
import { type Caller, JobQueue, type Turn } from "../runtime/job-queue.js";
import { WorkerProcess } from "./worker-process.js";

export interface PoolOptions<Setup, Job> {
  script: URL;
  /** A process starts without waiting for it. If it is rejected, the pool fails to start. */
  setup: Setup | Promise<Setup>;
  /** The most processes. */
  size: number;
  /** How many start at once, which is one by default. The others start when there is work for them. */
  atOnce?: number | undefined;
  /** How many groups of jobs a process holds at a time. More than one hides the time that messages take. */
  depth: number;
  /** Whether a process finishes each group before it begins the next, so that only one is in its memory. */
  inTurn?: boolean;
  /** The share of a group that a job takes. */
  weigh(job: Job): number;
}

export interface PoolStatus {
  /** The processes that can take jobs now. */
  ready: number;
  /** How many have died since the pool started. */
  lost: number;
  /** How many jobs they have done. */
  done: number;
}

/** After a process fails to start, the pool does without it for this many milliseconds. */
const RESTART_DELAY = 5000;

/** Shares jobs among worker processes. */
export class WorkerPool<Setup, Job, Result> {
  readonly #workers = new Set<WorkerProcess<Setup, Job, Result>>();
  readonly #ready = new Set<WorkerProcess<Setup, Job, Result>>();
  readonly #queue: JobQueue<Job, Result>;
  /** The workers that are retrying a job whose worker died. They get no other job until it is done. */
  readonly #retrying = new Set<WorkerProcess<Setup, Job, Result>>();
  #size: number;
  #lost = 0;
  #done = 0;
  #closed = false;

  private constructor(private readonly options: PoolOptions<Setup, Job>) {
    this.#size = options.size;
    this.#queue = new JobQueue(options.weigh);
  }

  static async start<Setup, Job, Result>(
    options: PoolOptions<Setup, Job>,
  ): Promise<WorkerPool<Setup, Job, Result>> {
    const pool = new WorkerPool<Setup, Job, Result>(options);
    const first = pool.#addWorker();
    for (let started = 1; started < Math.min(options.atOnce ?? 1, options.size); started++) pool.#grow();
    await first.catch(async (error: unknown) => {
      await pool.close();
      throw error;
    });
    return pool;
  }

  get status(): PoolStatus {
    return { ready: this.#ready.size, lost: this.#lost, done: this.#done };
  }

  /** Gives the results in the order of the jobs. After a failure or an abort, the jobs still waiting are dropped. */
  map(jobs: readonly Job[], signal?: AbortSignal, caller: Caller = { fillsGroups: true }): Promise<Result[]> {
    if (this.#closed) return Promise.reject(closedError());
    const results = this.#queue.submit(jobs, signal, caller);
    this.#dispatch();
    return results;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#failAll(closedError());
    await Promise.all([...this.#workers].map((worker) => worker.stop()));
  }

  async #addWorker(): Promise<void> {
    const { script, setup, inTurn = false } = this.options;
    const worker = new WorkerProcess<Setup, Job, Result>(script, setup, inTurn);
    this.#workers.add(worker);
    void worker.ended.then(() => {
      this.#workers.delete(worker);
      if (!this.#ready.delete(worker) || this.#closed) return;
      this.#lost++;
      this.#grow();
      this.#dispatch();
    });
    try {
      await worker.ready;
    } catch (error) {
      await worker.stop();
      throw error;
    }
    this.#ready.add(worker);
    this.#dispatch();
  }

  #dispatch(): void {
    const { depth } = this.options;
    for (let task = this.#queue.first; task; task = this.#queue.first) {
      const [idlest] = [...this.#ready]
        .filter((worker) => !worker.hasEnded && !this.#retrying.has(worker))
        .sort((left, right) => left.load - right.load);
      if (!idlest || idlest.load > 0) this.#grow();
      if (!idlest || idlest.load >= (task.retries.length > 0 ? 1 : depth)) return;
      if (task.retries.length > 0) this.#retrying.add(idlest);
      void this.#run(idlest, this.#queue.takeGroup(this.#size * depth));
    }
  }

  #grow(): void {
    if (this.#closed || this.#workers.size >= this.#size) return;
    this.#addWorker().catch((error: unknown) => {
      // The pool shrinks for a while. If no worker is left, the waiting tasks cannot be done, and fail.
      this.#size = Math.max(1, this.#size - 1);
      if (this.#workers.size === 0) this.#failAll(error);
      setTimeout(() => {
        this.#size = this.options.size;
        if (this.#workers.size === 0) this.#grow();
      }, RESTART_DELAY).unref();
    });
  }

  #failAll(error: unknown): void {
    for (const task of this.#queue.tasks) task.fail(error);
  }

  async #run(worker: WorkerProcess<Setup, Job, Result>, group: Turn<Job, Result>[]): Promise<void> {
    try {
      const outcomes = await worker.run(group.map(({ task, index }) => task.jobs[index]!));
      for (const [place, { task, index }] of group.entries()) {
        const outcome = outcomes[place]!;
        if ("error" in outcome) task.fail(errorOf(outcome.error));
        else {
          this.#done++;
          task.accept(index, outcome.result);
        }
      }
    } catch (death) {
      for (const { task, index } of group) {
        if (task.retried.has(index)) task.fail(death);
        else task.retries.push(index);
        task.retried.add(index);
      }
    }
    this.#retrying.delete(worker);
    this.#dispatch();
  }
}
