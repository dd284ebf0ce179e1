import { EventEmitter, once } from "node:events";
import type { Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { constants, gunzip, gzip } from "node:zlib";
import pLimit, { type LimitFunction } from "p-limit";

/** A piece is sent in slices of this many bytes, so that a slow client can be told from one that has stalled. */
const SLICE_BYTES = 65_536;

type Pieces = AsyncIterable<Buffer>;

/** Bounds the processor time and the memory that all downloads take together, whatever their clients do. */
export class Downloads {
  readonly #places: LimitFunction;
  /** A page's rows take many times the memory of its text, so only one page is made at a time. */
  readonly #paging = pLimit(1);
  readonly #computing = pLimit(1);
  /** When the server was last asked for something other than a download. */
  #lastRequestAt = Number.NEGATIVE_INFINITY;

  /**
   * @param places How many downloads may be open. Others wait for a place.
   * @param patience After how many milliseconds a client that reads nothing loses its place, if another waits for one.
   */
  constructor(
    places = 32,
    private readonly patience = 30_000,
  ) {
    this.#places = pLimit(places);
  }

  /** Tells of a request that downloads should leave time for. */
  noteRequest(): void {
    this.#lastRequestAt = performance.now();
  }

  /** Writes pieces no faster than the client reads them. `signal` must abort when the response closes. */
  send(pieces: Pieces, response: Writable, signal: AbortSignal): Promise<void> {
    return this.#places(async () => {
      signal.throwIfAborted();
      // A compressed response cannot remove a listener to "drain", so it is given only one.
      const drains = new EventEmitter();
      response.on("drain", () => drains.emit("drain"));
      for await (const piece of pieces) {
        for (let start = 0; start < piece.length; start += SLICE_BYTES) {
          if (!response.write(piece.subarray(start, start + SLICE_BYTES)))
            await this.#drained(response, drains, signal);
        }
      }
      response.end();
    });
  }

  /** For an answer that is fetched page by page. Downloads take turns, a page each. */
  async *paged(open: () => Promise<Pieces>, signal: AbortSignal): Pieces {
    const pieces = (await open())[Symbol.asyncIterator]();
    for (;;) {
      const { done, value } = await this.#paging(() => this.#next(pieces, signal));
      if (done) return;
      yield value;
    }
  }

  /** For an answer that is computed whole. It is written out at once, so only its compressed text waits for the client. */
  async *whole(open: () => Promise<Pieces>, signal: AbortSignal): Pieces {
    const compressed = await this.#computing(async () => {
      signal.throwIfAborted();
      const parts: Buffer[] = [];
      const pieces = (await open())[Symbol.asyncIterator]();
      for (;;) {
        const { done, value } = await this.#next(pieces, signal);
        if (done) return parts;
        parts.push(await promisify(gzip)(value, { level: constants.Z_BEST_SPEED }));
      }
    });
    for (const part of compressed) yield await promisify(gunzip)(part);
  }

  /** Makes a piece. If the server has other requests, it then rests for as long again, which leaves them half of the time. */
  async #next(pieces: AsyncIterator<Buffer>, signal: AbortSignal): Promise<IteratorResult<Buffer>> {
    signal.throwIfAborted();
    const start = performance.now();
    const next = await pieces.next();
    const took = performance.now() - start;
    if (this.#lastRequestAt > start - took) await setTimeout(took, undefined, { signal });
    return next;
  }

  async #drained(response: Writable, drains: EventEmitter, signal: AbortSignal): Promise<void> {
    const watch = setInterval(() => this.#places.pendingCount > 0 && response.destroy(), this.patience);
    await once(drains, "drain", { signal }).finally(() => clearInterval(watch));
  }
}
