/** The jobs of one call to a pool, with how far they have been handed out. */
export interface Task<Job, Result> {
  jobs: readonly Job[];
  /** The next job that has not been handed out. */
  next: number;
  /** Jobs whose worker died. Each is tried once more, alone, so that only the one to blame fails. */
  retries: number[];
  retried: Set<number>;
  accept(index: number, result: Result): void;
  fail(error: unknown): void;
}

/**
 * Whoever tasks are run for, compared by identity. All the tasks of one caller share one turn at the workers.
 */
export type Caller = object & {
  /**
   * Whether several of its jobs may go in one group. That is faster for it, but makes other callers wait
   * longer.
   */
  fillsGroups?: boolean;
};

/** One job of a task. */
export type Turn<Job, Result> = { task: Task<Job, Result>; index: number };

/** Hands out waiting jobs. Callers take turns, so one with much to do does not hold up another. */
export class JobQueue<Job, Result> {
  /** The callers in the order of their turns, each with its unfinished tasks from the oldest. */
  readonly #callers = new Map<Caller, Set<Task<Job, Result>>>();

  /** @param weigh The share of a group that a job takes, from 0 to 1. */
  constructor(private readonly weigh: (job: Job) => number) {}

  /** Adds a task, and gives its results in the order of the jobs. After a failure or an abort, the jobs still waiting are dropped. */
  submit(jobs: readonly Job[], signal: AbortSignal | undefined, caller: Caller): Promise<Result[]> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const results: Result[] = new Array(jobs.length);
      let left = jobs.length;
      if (left === 0) return resolve(results);
      const abort = (): void => task.fail(signal?.reason);
      const finish = (): void => {
        this.delete(caller, task);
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
      this.add(caller, task);
    });
  }

  add(caller: Caller, task: Task<Job, Result>): void {
    this.#callers.set(caller, (this.#callers.get(caller) ?? new Set()).add(task));
  }

  delete(caller: Caller, task: Task<Job, Result>): void {
    const tasks = this.#callers.get(caller);
    if (tasks?.delete(task) && tasks.size === 0) this.#callers.delete(caller);
  }

  get tasks(): Task<Job, Result>[] {
    return [...this.#callers.values()].flatMap((tasks) => [...tasks]);
  }

  /** The task whose turn it is, if any has a job waiting. */
  get first(): Task<Job, Result> | undefined {
    for (const tasks of this.#callers.values()) {
      const task = firstWaiting(tasks);
      if (task) return task;
    }
    return undefined;
  }

  /**
   * Takes the next job, and as many more as fit in a group. It takes at most a `ways`-th of the waiting jobs,
   * so that other workers get some.
   */
  takeGroup(ways: number): Turn<Job, Result>[] {
    const most = this.tasks.reduce((count, { jobs, next }) => count + jobs.length - next, 0) / ways;
    const group: Turn<Job, Result>[] = [];
    const served = new Set<Caller>();
    let weight = 0;
    // A caller that has had its turn goes to the back of the map, where this loop meets it again.
    for (const [caller, tasks] of this.#callers) {
      const task = firstWaiting(tasks);
      if (!task || (served.has(caller) && !caller.fillsGroups)) continue;
      weight += task.retries.length > 0 ? Infinity : this.weigh(task.jobs[task.next]!);
      if (group.length > 0 && (weight > 1 || group.length >= most)) break;
      group.push({ task, index: task.retries.pop() ?? task.next++ });
      served.add(caller);
      this.#callers.delete(caller);
      this.#callers.set(caller, tasks);
    }
    return group;
  }
}

function firstWaiting<Job, Result>(tasks: Set<Task<Job, Result>>): Task<Job, Result> | undefined {
  for (const task of tasks) if (task.retries.length > 0 || task.next < task.jobs.length) return task;
  return undefined;
}
