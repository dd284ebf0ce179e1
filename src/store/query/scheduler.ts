// DuckDB holds one of libuv's threads for the whole of a statement, and Node needs the same few threads for every
// file that it reads. So queries wait here, and leave one thread to Node. Of theirs, one is an express lane, which
// lets a small query pass while long ones fill the regular lanes.

/** libuv reads this variable too, and has four threads without it. */
const POOL_SIZE = Number(process.env.UV_THREADPOOL_SIZE) || 4;

/** How long a statement may hold the express lane, in milliseconds. */
const EXPRESS_TIME = 250;

/** Whoever asks, such as one request to the server. Only its identity matters. */
type Caller = object;

interface Task {
  caller: Caller;
  /** Runs the statement and answers its caller. It resolves to false, with no answer, if `preemption` cut it short. */
  attempt(preemption: AbortController): Promise<boolean>;
}

/** Shares a few threads between callers, who take turns whatever the number of their statements. */
export class Scheduler {
  /** The tasks that wait, by caller, in the order of the callers' turns. */
  readonly #waiting = new Map<Caller, Set<Task>>();
  /** The tasks in the regular lanes. */
  readonly #regular = new Set<Task>();
  #isExpressFree = true;
  /** The callers that overran the express lane, and may not use it again. */
  readonly #slow = new WeakSet<Caller>();

  constructor(private readonly regularLanes: number) {}

  /** `work` must stop when its signal aborts, and be safe to start again. */
  run<Result>(
    work: (signal: AbortSignal) => Promise<Result>,
    caller: Caller,
    signal?: AbortSignal,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      let running: AbortController | undefined;
      const onAbort = (): void => {
        this.#remove(task);
        if (running) running.abort();
        else reject(signal!.reason);
      };
      const task: Task = {
        caller,
        async attempt(preemption) {
          running = preemption;
          try {
            resolve(await work(preemption.signal));
          } catch (error) {
            running = undefined;
            if (preemption.signal.aborted && !signal?.aborted) return false;
            reject(signal?.aborted ? signal.reason : error);
          }
          signal?.removeEventListener("abort", onAbort);
          return true;
        },
      };
      signal?.addEventListener("abort", onAbort, { once: true });
      this.#add(task);
      this.#dispatch();
    });
  }

  #add(task: Task): void {
    this.#waiting.set(task.caller, (this.#waiting.get(task.caller) ?? new Set()).add(task));
  }

  #remove(task: Task): void {
    const tasks = this.#waiting.get(task.caller);
    if (tasks?.delete(task) && tasks.size === 0) this.#waiting.delete(task.caller);
  }

  /** Takes a caller's oldest task, and sends the caller to the back of the line. */
  #take(caller: Caller): Task {
    const tasks = this.#waiting.get(caller)!;
    const [task] = tasks;
    tasks.delete(task!);
    this.#waiting.delete(caller);
    if (tasks.size > 0) this.#waiting.set(caller, tasks);
    return task!;
  }

  #dispatch(): void {
    while (this.#regular.size < this.regularLanes && this.#waiting.size > 0) {
      const [caller] = this.#waiting.keys();
      void this.#runRegular(this.#take(caller!));
    }
    if (!this.#isExpressFree) return;
    // The newest caller goes first, so that it need not wait while each long query before it is found to be long.
    const served = new Set(Array.from(this.#regular, ({ caller }) => caller));
    const caller = [...this.#waiting.keys()].findLast((each) => !this.#slow.has(each) && !served.has(each));
    if (caller) void this.#runExpress(this.#take(caller));
  }

  async #runRegular(task: Task): Promise<void> {
    this.#regular.add(task);
    await task.attempt(new AbortController());
    this.#regular.delete(task);
    this.#dispatch();
  }

  async #runExpress(task: Task): Promise<void> {
    this.#isExpressFree = false;
    const preemption = new AbortController();
    const timer = setTimeout(() => preemption.abort(), EXPRESS_TIME);
    if (!(await task.attempt(preemption))) {
      this.#slow.add(task.caller);
      this.#add(task);
    }
    clearTimeout(timer);
    this.#isExpressFree = true;
    this.#dispatch();
  }
}

/** There is one for the process, as there is one pool of threads. */
export const scheduler = new Scheduler(Math.max(1, POOL_SIZE - 2));
