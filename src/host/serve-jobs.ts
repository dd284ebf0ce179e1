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
  process.on("message", async (message: ToWorker<Setup, Job>) => {
    if ("jobs" in message)
      return send({ id: message.id, outcomes: await Promise.all(message.jobs.map(outcomeOf)) });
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
