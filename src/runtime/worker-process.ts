import { type ChildProcess, fork } from "node:child_process";
import { errorOf, FramespanError } from "../errors.js";
import type { FromWorker, ToWorker } from "./worker-protocol.js";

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
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, Waiter<Result>>();
  #nextId = 0;

  constructor(script: URL, setup: Setup) {
    // Tensors live outside the heap until their small handles are collected, so collect young objects often.
    this.#child = fork(script, {
      execArgv: ["--max-semi-space-size=2"],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    const end = new Promise<FramespanError>((resolve) => {
      const stopped = (cause: string): void =>
        resolve(new FramespanError("WORKER_FAILED", `A worker process stopped: ${cause}.`));
      this.#child.on("error", (error) => stopped(error.message));
      this.#child.on("exit", (code, signal) => stopped(signal ?? `exit code ${code}`));
    });
    this.ended = end.then((error) => {
      for (const waiter of this.#waiting.values()) waiter.reject(error);
    });
    this.ready = new Promise((resolve, reject) => {
      void end.then(reject);
      this.#child.on("message", (message: FromWorker<Result>) => {
        if ("ready" in message) resolve();
        else if ("id" in message) this.#settle(message);
        else reject(errorOf(message.failedToStart));
        this.#hold(this.#waiting.size > 0);
      });
    });
    this.#send({ setup });
  }

  /** How many jobs it has yet to answer. */
  get load(): number {
    return this.#waiting.size;
  }

  run(job: Job): Promise<Result> {
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      this.#waiting.set(id, { resolve, reject });
      this.#hold(true);
      this.#send({ id, job });
    });
  }

  stop(): Promise<void> {
    this.#child.removeAllListeners("message");
    this.#hold(true);
    this.#child.kill("SIGKILL");
    return this.ended;
  }

  #settle(message: Extract<FromWorker<Result>, { id: number }>): void {
    const waiter = this.#waiting.get(message.id)!;
    this.#waiting.delete(message.id);
    if ("result" in message) waiter.resolve(message.result);
    else waiter.reject(errorOf(message.error));
  }

  #send(message: ToWorker<Setup, Job>): void {
    // A message cannot be sent only if the process has ended, and its exit reports that.
    this.#child.send(message, () => {});
  }

  #hold(keepParentAlive: boolean): void {
    for (const handle of [this.#child, this.#child.channel]) handle?.[keepParentAlive ? "ref" : "unref"]();
  }
}
