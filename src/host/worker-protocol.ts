import type { ErrorReport } from "../errors.js";

/** The first message to a worker has its set-up, and each later one a group of jobs. */
export type ToWorker<Setup, Job> = { setup: Setup; inTurn: boolean } | { id: number; jobs: Job[] };

export type Outcome<Result> = { result: Result } | { error: ErrorReport };

export type FromWorker<Result> =
  { ready: true } | { failedToStart: ErrorReport } | { id: number; outcomes: Outcome<Result>[] };
