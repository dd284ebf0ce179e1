import { type Address, Wasm } from "../../decode/wasm.js";
import type { Links } from "./conjuncts.js";
import type { PackedFeatures } from "./packed-features.js";

/** What assembly/linear/ exports. */
interface Exports {
  newLinearModel(learns: boolean): Address;
  inputRoom(model: Address, words: number): Address;
  scoreCandidates(model: Address, candidates: Address, links: Address): Address;
  accumulateLoss(model: Address, candidates: Address, links: Address, gold: Address): number;
  takeStep(model: Address, l2: number, decay: number, epsilon: number): void;
  writeWeights(model: Address, words: Address, length: number): void;
  readWeights(model: Address, quantity: number): Address;
}

/** Laid out as assembly/linear/transfer.ts says. A bundle stores the same words. */
export type StoredWeights = Int32Array;

/** The weights as they stand, their average over the run, or the gradient of the minibatch's loss. */
const QUANTITIES = ["current", "average", "gradient"] as const;

export interface StepSizes {
  /** The λ of Equation 2. */
  l2: number;
  /** AdaDelta's ρ and ε. */
  decay: number;
  epsilon: number;
}

/** A sparse linear model in WASM memory of its own. It has a weight for each feature and conjunct. */
export class LinearModel {
  readonly #exports: Exports;
  #model: Address = 0;

  private constructor(
    private readonly wasm: Wasm,
    private readonly learns: boolean,
  ) {
    this.#exports = wasm.exports as unknown as Exports;
  }

  /** Only a model that `learns` has room for gradients. */
  static async create({
    learns = false,
    weights = undefined as StoredWeights | undefined,
  } = {}): Promise<LinearModel> {
    const model = new LinearModel(await Wasm.load(), learns);
    model.reset(weights);
    return model;
  }

  /** Starts again, from these weights or from zero, in the same memory. */
  reset(weights: StoredWeights = new Int32Array()): void {
    this.#model = this.#exports.newLinearModel(this.learns);
    this.#exports.writeWeights(this.#model, this.#write(weights)[0]!, weights.length);
  }

  /** Equation 1, as [roles, candidates]. */
  score(features: PackedFeatures, links: Links): Float32Array {
    const [candidates, joins] = this.#write(features, links);
    const table = this.#exports.scoreCandidates(this.#model, candidates!, joins!) >>> 2;
    const { floats } = this.wasm.views();
    const [roleCount, count] = [links[0]!, features[0]!];
    const stride = (roleCount + 4) & ~3;
    const scores = new Float32Array(roleCount * count);
    for (let role = 0; role < roleCount; role++) {
      for (let candidate = 0; candidate < count; candidate++)
        scores[role * count + candidate] = floats[table + candidate * stride + role]!;
    }
    return scores;
  }

  /** Adds a target's roles to the minibatch, and gives their loss. `gold` has the right candidate of each. */
  accumulate(features: PackedFeatures, links: Links, gold: Int32Array): number {
    const [candidates, joins, answers] = this.#write(features, links, gold);
    return this.#exports.accumulateLoss(this.#model, candidates!, joins!, answers!);
  }

  /** Ends the minibatch. */
  step({ l2, decay, epsilon }: StepSizes): void {
    this.#exports.takeStep(this.#model, l2, decay, epsilon);
  }

  /** Copies the weights out of WASM memory, without those that are zero. */
  read(quantity: (typeof QUANTITIES)[number]): StoredWeights {
    const words = this.#exports.readWeights(this.#model, QUANTITIES.indexOf(quantity)) >>> 2;
    const { ints } = this.wasm.views();
    return ints.slice(words + 1, words + 1 + ints[words]!);
  }

  #write(...arrays: Int32Array[]): Address[] {
    const words = arrays.reduce((total, { length }) => total + length, 0);
    let next = this.#exports.inputRoom(this.#model, words) >>> 2;
    const { ints } = this.wasm.views();
    return arrays.map((array) => {
      ints.set(array, next);
      next += array.length;
      return 4 * (next - array.length);
    });
  }
}

export function countWeights(weights: StoredWeights): number {
  let total = 0;
  for (let at = 0; at < weights.length; at += 2 + Math.ceil(1.5 * weights[at + 1]!))
    total += weights[at + 1]!;
  return total;
}
