// The libraries for documents and workbooks hold a whole file in memory, and a small file can make them take any
// amount of it. So they run on a thread of their own, which is ended if it takes too much. Only that file then fails.
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { errorOf, FramespanError } from "../../errors.js";
import { type Answer, explained, type ResultOf, type Task } from "./task.js";

// The path goes through dist/, so that it also holds when this file is run from src/.
const THREAD_SCRIPT = new URL("../../../dist/input/isolated/thread.js", import.meta.url);

/** How far the process may grow while one file is read. It counts buffers, which a limit on the heap does not. */
const MAX_MEGABYTES = 600;

const MAX_HEAP_MEGABYTES = 450;

/** Ends a library that has gone into a loop. It is far more than the largest file within the limits takes. */
const MAX_CPU_SECONDS = 300;

const WATCH_INTERVAL_MS = 20;

/** How long the thread waits for another file before it gives its memory back. */
const IDLE_MS = 5000;

const oneAtATime = pLimit(1);
let idle: { thread: Worker; timer: NodeJS.Timeout } | undefined;

/** Reads one file on the thread, and passes on its notes. It takes the task's content away from the caller. */
export function runIsolated<Given extends Task>(
  task: Given,
  onNote: ((message: string) => void) | undefined,
): Promise<ResultOf<Given>> {
  return oneAtATime(async () => {
    const thread = takeThread();
    const answer = await answerOf(thread, task).catch(async (error: unknown) => {
      await thread.terminate();
      throw error;
    });
    idle = { thread, timer: setTimeout(() => void takeThread().terminate(), IDLE_MS).unref() };
    for (const note of answer.notes) onNote?.(note);
    if ("error" in answer) throw errorOf(answer.error);
    return answer.result as ResultOf<Given>;
  });
}

function takeThread(): Worker {
  const waiting = idle;
  idle = undefined;
  clearTimeout(waiting?.timer);
  // A thread that has ended has the id -1.
  if (waiting && waiting.thread.threadId >= 0) return waiting.thread;
  const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MEGABYTES };
  // With `stdout`, what a library prints stays out of the results.
  const thread = new Worker(THREAD_SCRIPT, { execArgv: [], stdout: true, resourceLimits });
  // An error that comes after a file's answer concerns no file.
  return thread.on("error", () => {});
}

function answerOf(thread: Worker, task: Task): Promise<Answer> {
  const { name, content } = task;
  const tooMuch = (what: string): FramespanError =>
    new FramespanError(
      "INPUT_TOO_LARGE",
      `${name} ${what}, which is the limit. Split it into several files.`,
    );
  const tooLarge = tooMuch(`expands to more than ${MAX_MEGABYTES} MB in memory`);
  const [memory, cpu] = [process.memoryUsage.rss(), process.cpuUsage()];

  return new Promise((resolve, reject) => {
    function settle(outcome: Answer | FramespanError): void {
      clearInterval(watch);
      thread.off("message", settle).off("error", onError).off("exit", onExit).unref();
      if (outcome instanceof FramespanError) reject(outcome);
      else resolve(outcome);
    }
    const onError = (error: NodeJS.ErrnoException): void =>
      settle(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? tooLarge : explained(error, task));
    const onExit = (): void => settle(explained("it ends too soon", task));
    const watch = setInterval(() => {
      if (process.memoryUsage.rss() - memory > MAX_MEGABYTES * 1e6) settle(tooLarge);
      else if (process.cpuUsage(cpu).user > MAX_CPU_SECONDS * 1e6)
        settle(tooMuch(`takes more than ${MAX_CPU_SECONDS} seconds to read`));
    }, WATCH_INTERVAL_MS);
    thread.on("message", settle).on("error", onError).on("exit", onExit);
    thread.postMessage(task, [content.buffer as ArrayBuffer]);
  });
}
