import { type ChildProcess, fork } from "node:child_process";
import { errorOf, FramespanError } from "../errors.js";
import { COMPILER_FLAGS } from "./compiler-flags.js";
import type { FromWorker, Outcome, ToWorker } from "./worker-protocol.js";

/**
 * Enlarges V8's young generation, so that a group's objects are freed there. At the default size, full
 * collections take a tenth of the time. `serveJobs` empties it after each group.
 */
const HEAP_FLAGS = ["--min-semi-space-size=16", "--max-semi-space-size=16", "--expose-gc"];

/**
 * Makes glibc return the large tensors of a long sentence to the system, and reuse the memory of smaller
 * ones.
 */
const ALLOCATOR = {
  MALLOC_MMAP_THRESHOLD_: String(4 * 2 ** 20),
  MALLOC_TRIM_THRESHOLD_: String(32 * 2 ** 20),
};

interface Waiter<Value> {
  resolve(value: Value): void;
  reject(error: FramespanError): void;
}

/**
 * One child process that runs `serveJobs`. It is a process and not a thread, because ending a thread in the
 * middle of an ONNX run aborts the program. While it has nothing to do, it does not keep its parent alive.
 */
export class WorkerProcess<Setup, Job, Result> {
  readonly ready: Promise<void>;
  readonly ended: Promise<void>;
  /** It is true before the jobs in hand fail, so that their callers send no others here. */
  hasEnded = false;
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, Waiter<Outcome<Result>[]>>();
  #nextId = 0;

  constructor(script: URL, setup: Setup | Promise<Setup>, inTurn: boolean) {
    this.#child = fork(script, {
      execArgv: [...HEAP_FLAGS, ...COMPILER_FLAGS],
      env: { ...ALLOCATOR, ...process.env },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    const end = new Promise<FramespanError>((resolve) => {
      const stopped = (cause: string): void =>
        resolve(new FramespanError("WORKER_FAILED", `A worker process stopped: ${cause}.`));
      this.#child.on("error", (error) => stopped(error.message));
      this.#child.on("exit", (code, signal) => stopped(signal ?? `exit code ${code}`));
    });
    this.ended = end.then((error) => {
      this.hasEnded = true;
      for (const waiter of this.#waiting.values()) waiter.reject(error);
    });
    this.ready = new Promise((resolve, reject) => {
      void end.then(reject);
      void Promise.resolve(setup).then((known) => this.#send({ setup: known, inTurn }), reject);
      this.#child.on("message", (message: FromWorker<Result>) => {
        if ("ready" in message) resolve();
        else if ("id" in message) this.#settle(message);
        else reject(errorOf(message.failedToStart));
        this.#hold(this.#waiting.size > 0);
      });
    });
  }

  /** How many groups of jobs it has yet to answer. */
  get load(): number {
    return this.#waiting.size;
  }

  run(jobs: Job[]): Promise<Outcome<Result>[]> {
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      this.#waiting.set(id, { resolve, reject });
      this.#hold(true);
      this.#send({ id, jobs });
    });
  }

  stop(): Promise<void> {
    this.#child.removeAllListeners("message");
    this.#hold(true);
    this.#child.kill("SIGKILL");
    return this.ended;
  }

  #settle(message: Extract<FromWorker<Result>, { id: number }>): void {
    this.#waiting.get(message.id)!.resolve(message.outcomes);
    this.#waiting.delete(message.id);
  }

  #send(message: ToWorker<Setup, Job>): void {
    // A failure to send is ignored: the process has ended, or could not be started and has no `send`. An event reports either.
    this.#child.send?.(message, () => {});
  }

  #hold(keepParentAlive: boolean): void {
    for (const handle of [this.#child, this.#child.channel]) handle?.[keepParentAlive ? "ref" : "unref"]();
  }
}
