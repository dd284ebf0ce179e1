import { FramespanError } from "../errors.js";
import { LIMITS, type Limits } from "./limits.js";

export const DEFAULT_MAX_QUEUE = 256;

/** The queue holds as many characters as this many of the longest texts. That bounds the memory of the results under way. */
const LONGEST_TEXTS = 4;

/** A request of at most this many characters needs only a place, so that long ones cannot shut it out. */
const SHORT = 2000;

/** Bounds the requests that are being parsed. It does not order them: the pool of workers does. */
export class ParseQueue {
  /** For each request, its characters and how many of its fields are being parsed. */
  readonly #requests = new Map<object, { characters: number; calls: number }>();
  #characters = 0;

  constructor(
    private readonly places: number,
    private readonly limits: Limits = LIMITS,
  ) {}

  get requests(): number {
    return this.#requests.size;
  }

  get characters(): number {
    return this.#characters;
  }

  /** Holds a place for as long as `work` runs. */
  async run<Result>(request: object, characters: number, work: () => Promise<Result>): Promise<Result> {
    const leave = this.enter(request, characters);
    try {
      return await work();
    } finally {
      leave();
    }
  }

  /** Takes a place, or refuses at once, and returns the function that gives it up. The fields of one request share a place. */
  enter(request: object, characters: number): () => void {
    const held = this.#requests.get(request) ?? { characters: 0, calls: 0 };
    const hasPlace = held.calls > 0 || this.#requests.size < this.places;
    const fits =
      held.characters + characters <= SHORT ||
      this.#characters + characters <= LONGEST_TEXTS * this.limits.textLength;
    if (!hasPlace || !fits)
      throw new FramespanError("OVERLOADED", "The server has too much text to parse. Try again in a moment.");
    const count = (sign: number): void => {
      held.calls += sign;
      held.characters += sign * characters;
      this.#characters += sign * characters;
    };
    this.#requests.set(request, held);
    count(1);
    return () => {
      count(-1);
      if (held.calls === 0) this.#requests.delete(request);
    };
  }
}
