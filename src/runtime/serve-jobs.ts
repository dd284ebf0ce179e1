import { reportOf } from "../errors.js";
import type { FromWorker, ToWorker } from "./worker-protocol.js";

/** Makes this process a worker of a `WorkerPool`. It ends when its parent does. */
export function serveJobs<Setup, Job, Result>(
  start: (setup: Setup) => Promise<(job: Job) => Promise<Result>>,
): void {
  const send = (message: FromWorker<Result>): void => {
    // If the parent has gone, the disconnection ends this process.
    process.send?.(message, () => {});
  };
  let work: (job: Job) => Promise<Result>;
  process.on("message", async (message: ToWorker<Setup, Job>) => {
    try {
      if ("setup" in message) {
        work = await start(message.setup);
        send({ ready: true });
      } else {
        send({ id: message.id, result: await work(message.job) });
      }
    } catch (error) {
      send(
        "setup" in message ? { failedToStart: reportOf(error) } : { id: message.id, error: reportOf(error) },
      );
    }
  });
  process.on("disconnect", () => process.exit());
  // A terminal or a service manager signals the whole group. The parent decides when its workers stop.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
}
