import { type Caller, JobQueue } from "../../runtime/job-queue.js";
import { nextTask } from "./next-task.js";

/** Does jobs on this thread, one group at a time. Between groups it lets messages in, such as a cancellation. */
export class JobRunner<Job, Result> {
  readonly #queue: JobQueue<Job, Result>;
  #isRunning = false;

  /** @param weigh The share of a group that a job takes. */
  constructor(
    private readonly work: (job: Job) => Promise<Result>,
    weigh: (job: Job) => number,
  ) {
    this.#queue = new JobQueue(weigh);
  }

  /** Gives the results in the order of the jobs. Callers take turns. */
  map(jobs: readonly Job[], signal: AbortSignal, caller: Caller): Promise<Result[]> {
    const results = this.#queue.submit(jobs, signal, caller);
    if (!this.#isRunning) void this.#run();
    return results;
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.#queue.first) {
      await nextTask();
      const group = this.#queue.takeGroup(1);
      await Promise.all(
        group.map(({ task, index }) =>
          this.work(task.jobs[index]!).then((result) => task.accept(index, result), task.fail),
        ),
      );
    }
    this.#isRunning = false;
  }
}
