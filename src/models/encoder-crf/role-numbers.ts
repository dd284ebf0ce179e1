import type { Lexicon } from "../../lexicon/lexicon.js";
import { SHARED_ROLES } from "../../lexicon/rolesets.js";

/**
 * The networks number all roles in one sequence: those of each frame, then those that rolesets share, then the
 * numbered roles of each roleset. `src/training/encoder-crf/labels.ts` lists them in that order.
 */
export class RoleNumbers {
  /** Where the own roles of each frame, and then of each roleset, begin and end. */
  readonly #ranges: [start: number, end: number][];
  readonly #shared: number[];
  readonly #frameCount: number;

  constructor({ inventory, rolesets }: Lexicon) {
    let next = 0;
    const take = (count: number): [number, number] => {
      next += count;
      return [next - count, next];
    };
    this.#frameCount = inventory.frames.length;
    const ofFrames = inventory.frames.map(({ roles }) => take(roles.length));
    this.#shared = numbersIn(take(Object.keys(SHARED_ROLES).length));
    this.#ranges = [...ofFrames, ...rolesets.map(({ roles }) => take(Object.keys(roles).length))];
  }

  countOf(frame: number): number {
    const [start, end] = this.#ranges[frame]!;
    return end - start + (frame < this.#frameCount ? 0 : this.#shared.length);
  }

  /** The roles of a frame. Past the frames, those of a roleset, in the order of `labelsOf`. */
  of(frame: number): number[] {
    const own = numbersIn(this.#ranges[frame]!);
    return frame < this.#frameCount ? own : own.concat(this.#shared);
  }
}

function numbersIn([start, end]: [number, number]): number[] {
  const numbers: number[] = [];
  for (let number = start; number < end; number++) numbers.push(number);
  return numbers;
}
