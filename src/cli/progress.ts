import type { IndexOptions, IndexProgress } from "../store/indexing/options.js";
import { warn } from "./output.js";

const BAR_WIDTH = 24;

/** How often progress is shown, in milliseconds. A log gets a line of its own each time. */
const INTERVAL = { terminal: 200, log: 30_000 };

export function duration(seconds: number): string {
  if (seconds < 100) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function progressLine(
  { characters, totalCharacters, sentences }: IndexProgress,
  seconds: number,
): string {
  const share = characters / Math.max(totalCharacters, 1);
  const bar = "#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
  const rate = `${Math.round(sentences / seconds).toLocaleString("en")}/s, ${duration((seconds * (1 - share)) / share)} left`;
  return `[${bar}] ${Math.floor(100 * share)}% ${sentences.toLocaleString("en")} sentences${share > 0 ? `, ${rate}` : ""}`;
}

/** Shows progress on standard error, and keeps other messages clear of it. */
export class ProgressBar {
  #began: number | undefined;
  #shown = 0;
  #isOnScreen = false;

  /** Shows the notes and the progress of some work on a store. */
  static showing<T>(
    work: (listeners: Pick<IndexOptions, "onNote" | "onProgress">, bar: ProgressBar) => Promise<T>,
  ): Promise<T> {
    const bar = new ProgressBar();
    return work(
      { onNote: (message) => bar.say(`note: ${message}`), onProgress: (progress) => bar.update(progress) },
      bar,
    ).finally(() => bar.clear());
  }

  update(progress: IndexProgress): void {
    // A run that first parses stored texts again begins twice.
    if (progress.characters === 0) this.#began = undefined;
    const { isTTY, columns } = process.stderr;
    const now = performance.now();
    if (this.#began !== undefined && now - this.#shown < (isTTY ? INTERVAL.terminal : INTERVAL.log)) return;
    this.#began ??= now;
    this.#shown = now;
    const line = progressLine(progress, (now - this.#began) / 1000);
    if (isTTY) process.stderr.write(`\r\u001b[K${line.slice(0, (columns || 80) - 1)}`);
    else if (now > this.#began) warn(line);
    this.#isOnScreen = isTTY;
  }

  say(message: string): void {
    this.clear();
    warn(message);
  }

  clear(): void {
    if (this.#isOnScreen) process.stderr.write("\r\u001b[K");
    this.#isOnScreen = false;
  }
}
