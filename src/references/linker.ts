import type { Bundle, ReadBytes } from "../models/bundle.js";
import { readJson } from "../models/bundle.js";
import type { CalibrationLine } from "../models/calibration.js";
import { LINKER_FILE } from "../models/manifest.js";
import { softmax } from "../models/softmax.js";
import { MENTION_VECTOR_SCALE } from "../models/system.js";
import type { PlacedMention } from "./chain.js";
import type { Candidate } from "./link-features.js";

/** A bundle's `linker.json`. `training/framespan_training/linker.py` fits the weights, and has the same network. */
export interface StoredLinker {
  /** [mention vector, 3 × hidden + 2 × likeness]: a mention as the anaphor, the nearest and the main mention. */
  projection: number[][];
  /** [likeness, hidden] */
  likeness: number[][];
  /** For each feature, what it adds to the hidden layer, and then what it adds to the score directly. */
  features: Record<string, number[]>;
  /** [hidden] */
  output: number[];
  /** For each kind of link, from its raw probability to that of its being right. */
  calibration: Record<string, CalibrationLine>;
}

/** A small network that scores the chains that a pronoun or a description may join. */
export class Linker {
  readonly calibration: StoredLinker["calibration"];
  readonly #features: Map<string, Float64Array>;
  readonly #projection: Float64Array[];
  readonly #likeness: Float64Array[];
  readonly #output: Float64Array;
  readonly #projected = new WeakMap<PlacedMention, number[]>();

  constructor({ projection, likeness, features, output, calibration }: StoredLinker) {
    this.calibration = calibration;
    this.#features = new Map(Object.entries(features).map(([name, row]) => [name, Float64Array.from(row)]));
    this.#projection = projection.map((row) => Float64Array.from(row));
    this.#likeness = likeness.map((row) => Float64Array.from(row));
    this.#output = Float64Array.from(output);
  }

  /** The probability that the mention starts a new chain, and then that it joins each candidate. */
  probabilities(
    mention: PlacedMention,
    candidates: readonly Candidate[],
    features: readonly string[][],
  ): number[] {
    const output = this.#output;
    const [width, likenessWidth] = [output.length, this.#likeness.length];
    const own = this.#project(mention);
    const [hidden, likeness] = [zeros(width + 1), zeros(likenessWidth)];
    const scores = features.map((names, choice) => {
      for (let unit = 0; unit < width; unit++) hidden[unit] = own[unit]!;
      hidden[width] = 0;
      const candidate = candidates[choice - 1];
      if (candidate) {
        const [nearest, main] = [this.#project(candidate.nearest), this.#project(candidate.chain.main)];
        for (let unit = 0; unit < width; unit++)
          hidden[unit]! += nearest[width + unit]! + main[2 * width + unit]!;
        for (let axis = 0; axis < likenessWidth; axis++)
          likeness[axis] = own[3 * width + axis]! * main[3 * width + likenessWidth + axis]!;
        addRows(hidden, this.#likeness, likeness);
      }
      const rows: Float64Array[] = [];
      for (const name of names) {
        const row = this.#features.get(name);
        if (row) rows.push(row);
      }
      addRows(hidden, rows);
      let score = hidden[width]!;
      for (let unit = 0; unit < width; unit++) score += Math.max(hidden[unit]!, 0) * output[unit]!;
      return score;
    });
    return softmax(scores);
  }

  #project(mention: PlacedMention): number[] {
    let projected = this.#projected.get(mention);
    if (!projected) {
      projected = zeros(this.#projection[0]!.length);
      addRows(
        projected,
        this.#projection,
        mention.scored.vector.map((value) => value / MENTION_VECTOR_SCALE),
      );
      this.#projected.set(mention, projected);
    }
    return projected;
  }
}

/** A plain array is far quicker to make than a typed one. With -0, V8 stores it as doubles from the start. */
function zeros(length: number): number[] {
  return new Array<number>(length).fill(-0);
}

/** Adds rows to `sum`, each times its factor. Four at a time is about twice as fast as one. */
function addRows(sum: number[], rows: readonly Float64Array[], factors?: readonly number[]): void {
  const factorOf = (row: number): number => (row >= rows.length ? 0 : factors ? factors[row]! : 1);
  const rowAt = (row: number): Float64Array => rows[Math.min(row, rows.length - 1)]!;
  for (let row = 0; row < rows.length; row += 4) {
    const [a, b, c, d] = [rowAt(row), rowAt(row + 1), rowAt(row + 2), rowAt(row + 3)];
    const [p, q, r, s] = [factorOf(row), factorOf(row + 1), factorOf(row + 2), factorOf(row + 3)];
    for (let place = 0; place < a.length; place++)
      sum[place]! += p * a[place]! + q * b[place]! + (r * c[place]! + s * d[place]!);
  }
}

/** A bundle's linker. One that has none links by rules alone. */
export async function loadLinker({ manifest }: Bundle, readBytes: ReadBytes): Promise<Linker | undefined> {
  return LINKER_FILE in manifest.files ? new Linker(await readJson(readBytes, LINKER_FILE)) : undefined;
}
