const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Runs `cleanUp` before a signal ends the process, until the returned function is called. A second signal does not wait. */
export function beforeSignal(cleanUp: () => Promise<unknown>): () => void {
  function onSignal(signal: NodeJS.Signals): void {
    stopListening();
    // Dying of the signal, and not exiting, tells a shell to stop its loop too.
    void cleanUp().finally(() => process.kill(process.pid, signal));
  }
  function stopListening(): void {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
  for (const signal of SIGNALS) process.on(signal, onSignal);
  return stopListening;
}
