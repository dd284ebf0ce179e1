import type { Shard } from "../manifest.js";
import { putShards } from "./changes.js";
import { compact } from "./compact.js";
import type { CorpusWriter } from "./staging.js";

/** Past this many staged shards, parsing waits for the commits. */
const MAX_WAITING = 256;

/** Commits shards while the next are parsed. Those that come during a commit share the next one. */
export class Committer {
  #waiting: Shard[] = [];
  #last: Promise<void> = Promise.resolve();
  #hasFailed = false;

  constructor(private readonly writer: CorpusWriter) {}

  /** Throws if an earlier commit failed. */
  async add(shard: Shard): Promise<void> {
    if (this.#waiting.push(shard) === 1) {
      this.#last = this.#last.then(async () => {
        await putShards(this.writer, this.#waiting.splice(0));
        await compact(this.writer, "crowded");
      });
      this.#last.catch(() => (this.#hasFailed = true));
    }
    if (this.#hasFailed || this.#waiting.length >= MAX_WAITING) await this.#last;
  }

  finish(): Promise<void> {
    return this.#last;
  }
}
