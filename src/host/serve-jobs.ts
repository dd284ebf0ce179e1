import { reportOf } from "../errors.js";
import type { FromWorker, Outcome, ToWorker } from "./worker-protocol.js";

/** Makes this process a worker of a `WorkerPool`. It ends when its parent does. */
export function serveJobs<Setup, Job, Result>(
  start: (setup: Setup) => Promise<(job: Job) => Promise<Result>>,
): void {
  const send = (message: FromWorker<Result>): void => {
    // If the parent has gone, the disconnection ends this process.
    process.send?.(message, () => {});
  };
  let work: (job: Job) => Promise<Result>;
  const outcomeOf = (job: Job): Promise<Outcome<Result>> =>
    work(job).then(
      (result) => ({ result }),
      (error: unknown) => ({ error: reportOf(error) }),
    );
  const answer = async (id: number, jobs: Job[]): Promise<void> =>
    send({ id, outcomes: await Promise.all(jobs.map(outcomeOf)) });
  /** Settles when the groups so far are done. There is none where groups run side by side. */
  let turn: Promise<void> | undefined;
  process.on("message", async (message: ToWorker<Setup, Job>) => {
    if ("jobs" in message) {
      const { id, jobs } = message;
      if (!turn) return answer(id, jobs);
      turn = turn.then(() => answer(id, jobs)).then(freeTensors);
      return;
    }
    if (message.inTurn) turn = Promise.resolve();
    try {
      work = await start(message.setup);
      send({ ready: true });
    } catch (error) {
      send({ failedToStart: reportOf(error) });
    }
  });
  process.on("disconnect", () => process.exit());
  // A terminal or a service manager signals the whole group. The parent decides when its workers stop.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
}

/**
 * V8 sees only the small handles of tensors, and would let some 60 MB of dead ones pile up. Between groups hardly
 * any young object is alive, so collecting them then costs little.
 */
function freeTensors(): void {
  globalThis.gc?.({ type: "minor" });
}
