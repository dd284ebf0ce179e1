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
  readonly #features: Map<string, Float32Array>;
  readonly #projection: Float32Array[];
  readonly #likeness: Float32Array[];
  readonly #output: Float32Array;
  readonly #projected = new WeakMap<PlacedMention, Float32Array>();

  constructor({ projection, likeness, features, output, calibration }: StoredLinker) {
    this.calibration = calibration;
    this.#features = new Map(Object.entries(features).map(([name, row]) => [name, Float32Array.from(row)]));
    this.#projection = projection.map((row) => Float32Array.from(row));
    this.#likeness = likeness.map((row) => Float32Array.from(row));
    this.#output = Float32Array.from(output);
  }

  /** The probability that the mention starts a new chain, and then that it joins each candidate. */
  probabilities(
    mention: PlacedMention,
    candidates: readonly Candidate[],
    features: readonly string[][],
  ): number[] {
    const width = this.#output.length;
    const likenessWidth = this.#likeness.length;
    const own = this.#project(mention);
    const hidden = new Float32Array(width + 1);
    const scores = features.map((names, choice) => {
      for (let unit = 0; unit < width; unit++) hidden[unit] = own[unit]!;
      hidden[width] = 0;
      const candidate = candidates[choice - 1];
      if (candidate) {
        const [nearest, main] = [this.#project(candidate.nearest), this.#project(candidate.chain.main)];
        for (let unit = 0; unit < width; unit++)
          hidden[unit]! += nearest[width + unit]! + main[2 * width + unit]!;
        for (let axis = 0; axis < likenessWidth; axis++)
          addScaled(
            hidden,
            this.#likeness[axis]!,
            own[3 * width + axis]! * main[3 * width + likenessWidth + axis]!,
          );
      }
      for (const name of names) {
        const row = this.#features.get(name);
        if (row) addScaled(hidden, row, 1);
      }
      let score = hidden[width]!;
      for (let unit = 0; unit < width; unit++) score += Math.max(hidden[unit]!, 0) * this.#output[unit]!;
      return score;
    });
    return softmax(scores);
  }

  #project(mention: PlacedMention): Float32Array {
    let projected = this.#projected.get(mention);
    if (!projected) {
      projected = new Float32Array(this.#projection[0]!.length);
      const { vector } = mention.scored;
      for (let axis = 0; axis < vector.length; axis++)
        addScaled(projected, this.#projection[axis]!, vector[axis]! / MENTION_VECTOR_SCALE);
      this.#projected.set(mention, projected);
    }
    return projected;
  }
}

function addScaled(sum: Float32Array, row: Float32Array, factor: number): void {
  for (let place = 0; place < row.length; place++) sum[place]! += factor * row[place]!;
}

/** A bundle's linker. One that has none links by rules alone. */
export async function loadLinker({ manifest }: Bundle, readBytes: ReadBytes): Promise<Linker | undefined> {
  return LINKER_FILE in manifest.files ? new Linker(await readJson(readBytes, LINKER_FILE)) : undefined;
}
