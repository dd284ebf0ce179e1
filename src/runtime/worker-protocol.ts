import type { ErrorReport } from "../errors.js";

/** The first message to a worker has its set-up, and each later one a job. */
export type ToWorker<Setup, Job> = { setup: Setup } | { id: number; job: Job };

export type FromWorker<Result> =
  | { ready: true }
  | { failedToStart: ErrorReport }
  | { id: number; result: Result }
  | { id: number; error: ErrorReport };
