import { FramespanError } from "../errors.js";
import { WorkerProcess } from "./worker-process.js";

export interface PoolOptions<Setup> {
  script: URL;
  setup: Setup;
  /** The most processes. One starts at once, and the others when there is work for them. */
  size: number;
  /** How many jobs a process holds at a time. More than one hides the time that messages take. */
  depth: number;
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

/** The jobs of one call of `map`. */
interface Task<Job, Result> {
  jobs: readonly Job[];
  /** The next job that has not been handed out. */
  next: number;
  /** Jobs whose worker died. Each is tried once more, alone, so that only the one to blame fails. */
  retries: number[];
  retried: Set<number>;
  accept(index: number, result: Result): void;
  fail(error: unknown): void;
}

/** Shares jobs among worker processes. Callers take turns, so one with much to do does not hold up another. */
export class WorkerPool<Setup, Job, Result> {
  readonly #workers = new Set<WorkerProcess<Setup, Job, Result>>();
  readonly #ready = new Set<WorkerProcess<Setup, Job, Result>>();
  /** The callers in the order of their turns, each with its unfinished tasks from the oldest. */
  readonly #turns = new Map<object, Set<Task<Job, Result>>>();
  /** The workers that are trying a job again. */
  readonly #retrying = new Set<WorkerProcess<Setup, Job, Result>>();
  #size: number;
  #lost = 0;
  #done = 0;
  #closed = false;

  private constructor(private readonly options: PoolOptions<Setup>) {
    this.#size = options.size;
  }

  static async start<Setup, Job, Result>(
    options: PoolOptions<Setup>,
  ): Promise<WorkerPool<Setup, Job, Result>> {
    const pool = new WorkerPool<Setup, Job, Result>(options);
    await pool.#addWorker();
    return pool;
  }

  get status(): PoolStatus {
    return { ready: this.#ready.size, lost: this.#lost, done: this.#done };
  }

  /** Gives the results in the order of the jobs. After a failure or an abort, the jobs still waiting are dropped. */
  map(jobs: readonly Job[], signal?: AbortSignal, caller: object = {}): Promise<Result[]> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw closedError();
      signal?.throwIfAborted();
      const results: Result[] = new Array(jobs.length);
      let left = jobs.length;
      if (left === 0) return resolve(results);
      const abort = (): void => task.fail(signal?.reason);
      const tasks = this.#turns.get(caller) ?? new Set();
      const finish = (): void => {
        if (tasks.delete(task) && tasks.size === 0) this.#turns.delete(caller);
        signal?.removeEventListener("abort", abort);
      };
      const task: Task<Job, Result> = {
        jobs,
        next: 0,
        retries: [],
        retried: new Set(),
        accept(index, result) {
          results[index] = result;
          if (--left > 0) return;
          finish();
          resolve(results);
        },
        fail(error) {
          finish();
          reject(error);
        },
      };
      signal?.addEventListener("abort", abort);
      this.#turns.set(caller, tasks.add(task));
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#failAll(closedError());
    await Promise.all([...this.#workers].map((worker) => worker.stop()));
  }

  async #addWorker(): Promise<void> {
    const worker = new WorkerProcess<Setup, Job, Result>(this.options.script, this.options.setup);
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
    // A caller that has had its turn goes to the back of the map, where this loop meets it again.
    for (const [caller, tasks] of this.#turns) {
      const task = firstWaiting(tasks);
      if (!task) continue;
      const [idlest] = [...this.#ready]
        .filter((worker) => !this.#retrying.has(worker))
        .sort((left, right) => left.load - right.load);
      if (!idlest || idlest.load > 0) this.#grow();
      if (!idlest || idlest.load >= (task.retries.length > 0 ? 1 : this.options.depth)) return;
      if (task.retries.length > 0) this.#retrying.add(idlest);
      this.#run(idlest, task, task.retries.pop() ?? task.next++);
      this.#turns.delete(caller);
      this.#turns.set(caller, tasks);
    }
  }

  #grow(): void {
    if (this.#closed || this.#workers.size >= this.#size) return;
    this.#addWorker().catch((error: unknown) => {
      // The others carry on without it. With no others, the waiting tasks cannot be done.
      this.#size = Math.max(1, this.#size - 1);
      if (this.#workers.size === 0) this.#failAll(error);
      setTimeout(() => {
        this.#size = this.options.size;
        if (this.#workers.size === 0) this.#grow();
      }, RESTART_DELAY).unref();
    });
  }

  #failAll(error: unknown): void {
    for (const tasks of this.#turns.values()) for (const task of tasks) task.fail(error);
  }

  #run(worker: WorkerProcess<Setup, Job, Result>, task: Task<Job, Result>, index: number): void {
    void worker
      .run(task.jobs[index]!)
      .then(
        (result) => {
          this.#done++;
          task.accept(index, result);
        },
        (error: FramespanError) => {
          if (error.code !== "WORKER_FAILED" || task.retried.has(index)) return task.fail(error);
          task.retried.add(index);
          task.retries.push(index);
        },
      )
      .then(() => {
        this.#retrying.delete(worker);
        this.#dispatch();
      });
  }
}

function firstWaiting<Job, Result>(tasks: Set<Task<Job, Result>>): Task<Job, Result> | undefined {
  for (const task of tasks) if (task.retries.length > 0 || task.next < task.jobs.length) return task;
  return undefined;
}

export function closedError(): FramespanError {
  return new FramespanError("PARSER_CLOSED", "The parser has been closed.");
}
