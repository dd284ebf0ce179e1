import type { Parser } from "../host/parser.js";

/**
 * Ends the workers with this process, at a closed pipe or at Ctrl-C. Left alone, each would first finish its
 * sentence, and a long one takes seconds.
 */
export function closeAtExit(parser: Parser): void {
  process.once("exit", () => void parser.close());
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      void parser.close();
      // The signal is raised again with no handler, so that a shell sees the process die of it and stops its
      // own loop too.
      process.kill(process.pid, signal);
    });
  }
}
