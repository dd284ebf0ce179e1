import { setImmediate } from "node:timers/promises";
import { FramespanError } from "../errors.js";
import { LIMITS } from "./limits.js";

/** How much a request may spend before the others get a turn of the event loop: a few milliseconds. */
const SLICE = 3000;

/**
 * The cost of one request, counted as its response is built. An estimate from the query alone would have to guess
 * the lengths of lists, and so refuse ordinary queries or let cyclic ones through.
 */
export class Meter {
  #spent = 0;
  #refusal: FramespanError | undefined;
  /** What was spent since the request last waited. */
  #run = 0;
  readonly #waiting: { cost: number; resume(): void }[] = [];
  #isResuming = false;

  constructor(
    private readonly signal: AbortSignal,
    private allowed = LIMITS.cost,
  ) {}

  allow(cost: number): void {
    this.allowed += cost;
  }

  /** Throws if the request has run out, or its client has gone. One unit is about one value of the response. */
  charge(cost: number): void {
    this.signal.throwIfAborted();
    this.#spent += cost;
    this.#run += cost;
    if (this.#spent > this.allowed) {
      this.#refusal ??= new FramespanError(
        "QUERY_TOO_COMPLEX",
        `The request costs more than the ${this.allowed.toLocaleString("en")} that it may, which is about the number of values in its response. Ask for fewer fields or smaller pages.`,
      );
    }
    if (this.#refusal) throw this.#refusal;
  }

  /** Returns `value` at once, or in a later turn of the event loop if the request has spent `SLICE` in this one. */
  pace<Value>(value: Value, cost: number): Value | Promise<Value> {
    if (this.#run <= SLICE) return value;
    const turn = new Promise<void>((resume) => this.#waiting.push({ cost, resume }));
    if (!this.#isResuming) void this.#resume();
    return turn.then(() => {
      this.charge(0);
      return value;
    });
  }

  async #resume(): Promise<void> {
    this.#isResuming = true;
    while (this.#waiting.length > 0) {
      await setImmediate();
      this.#run = 0;
      // The newest first, so that one branch of the response is finished before the next is begun.
      while (this.#waiting.length > 0 && this.#run <= SLICE) {
        const { cost, resume } = this.#waiting.pop()!;
        this.#run += cost;
        resume();
        // A value reaches the fields below it after three microtasks, and only then is their cost known.
        for (let task = 0; task < 3; task++) await undefined;
      }
    }
    this.#isResuming = false;
  }
}
