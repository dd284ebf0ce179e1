// Forward-backward on probabilities, in floats, rescaled at each token.
//
// Small numbers are raised to FLOOR and never flushed to zero, so every sequence weighs at least what it
// should. The weight added at a state reaches the total multiplied by that state's backward value over the
// token's mass. The sum of those ratios therefore bounds the error, and says when to use logarithms instead.
import { allocate, Vector } from "../vector";
import { Chain } from "./chain";
import { exponentiate, FLOOR } from "./exponentiate";
import { maxOf, subtract, sumOfLanes } from "./lanes";
import { sumProduct, transpose } from "./tiles";

/**
 * The limit on that sum of ratios, 2^30. Within it, flooring adds less than (states + 3) · 2^-30 of the total
 * weight.
 */
const MAX_AMPLIFICATION: f32 = 1073741824;

/** FLOOR is loaded from memory, which takes one instruction where V8 builds a literal vector in three. */
const FLOORS = memory.data<f32>([FLOOR, FLOOR, FLOOR, FLOOR], 16);

export function floored(lanes: v128): v128 {
  return f32x4.pmax(lanes, v128.load(FLOORS));
}

@unmanaged
export class ForwardBackward {
  logPartition: f64 = 0;
  /** False when the scores are too extreme for these tables to be trusted. */
  accurate: bool = true;
  chain: Chain;
  /**
   * [length, states]: exp(emission), divided by the token's mass, which is the sum of its forward row before
   * rescaling.
   */
  weights: Vector<f32>;
  /** [length, states]; each row sums to 1. */
  forward: Vector<f32>;
  /** [length, states]; forward · backward is a state's probability. */
  backward: Vector<f32>;
  /** [length, states]: the part of `backward` in which the next label is not an I. */
  closing: Vector<f32>;
  /** [states]: exp of the chain's `extending`. */
  extending: Vector<f32>;
  /** exp of the chain's `opening`, in tiles. */
  private opening: Vector<f32>;
  /** [length]: 1 over each token's mass. */
  private scales: Vector<f32>;

  constructor(chain: Chain) {
    const states = 2 * chain.slots;
    const cells = chain.length * states;
    const tiles = states * chain.slots;
    const exponentials = allocate<f32>(tiles + states + cells);
    this.chain = chain;
    this.opening = exponentials;
    this.extending = exponentials.from(tiles);
    this.weights = exponentials.from(tiles + states);
    this.forward = allocate<f32>(cells);
    this.backward = allocate<f32>(cells);
    this.closing = allocate<f32>(cells);
    this.scales = allocate<f32>(chain.length);
    if (chain.length > 0) {
      this.shiftScores();
      exponentiate(exponentials, tiles + states + cells);
      this.runForward();
      this.runBackward();
    }
  }

  /**
   * Shifts the scores so that the best transition, and each token's best emission, is 0. Their exponentials
   * then cannot overflow.
   */
  private shiftScores(): void {
    const chain = this.chain;
    const states = 2 * chain.slots;
    const tiles = states * chain.slots;
    const shift = f32x4.pmax(maxOf(chain.opening, tiles), maxOf(chain.extending, states));
    subtract(chain.opening, tiles, shift, this.opening);
    subtract(chain.extending, states, shift, this.extending);
    let total = chain.length > 1 ? f64(chain.length - 1) * f32x4.extract_lane(shift, 0) : 0.0;
    for (let t = 0; t < chain.length; t++) {
      const emissions = chain.emissions.from(t * states);
      const best = maxOf(emissions, states);
      subtract(emissions, states, best, this.weights.from(t * states));
      total += f32x4.extract_lane(best, 0);
    }
    this.logPartition = total;
  }

  private runForward(): void {
    const slots = this.chain.slots;
    const states = 2 * slots;
    const extending = this.extending;
    let product: f64 = 1;
    for (let t = 0; t < this.chain.length; t++) {
      const row = this.forward.from(t * states);
      const weights = this.weights.from(t * states);
      const previous = row.from(-states);
      if (t > 0) sumProduct(previous, this.opening, states, slots, row);
      let mass = f32x4.splat(0);
      for (let s = 0; s < slots; s += 4) {
        let open = weights.lanes(s);
        let inside = weights.lanes(slots + s);
        if (t > 0) {
          const extended = f32x4.add(
            f32x4.mul(previous.lanes(s), extending.lanes(s)),
            f32x4.mul(previous.lanes(slots + s), extending.lanes(slots + s)),
          );
          open = f32x4.mul(open, floored(row.lanes(s)));
          inside = f32x4.mul(inside, floored(extended));
        }
        row.setLanes(s, open);
        row.setLanes(slots + s, inside);
        mass = f32x4.add(mass, f32x4.add(open, inside));
      }
      const scale: f32 = 1 / sumOfLanes(mass);
      for (let s = 0; s < states; s += 4) {
        row.setLanes(s, floored(f32x4.mul(row.lanes(s), f32x4.splat(scale))));
        weights.setLanes(s, f32x4.mul(weights.lanes(s), f32x4.splat(scale)));
      }
      this.scales[t] = scale;
      product *= scale;
      if (product > 1e200 || product < 1e-200) {
        this.logPartition -= Math.log(product);
        product = 1;
      }
    }
    this.logPartition -= Math.log(product);
  }

  private runBackward(): void {
    const slots = this.chain.slots;
    const states = 2 * slots;
    const last = this.chain.length - 1;
    const extending = this.extending;
    const arriving = transpose(this.opening, states, slots);
    // [states]: the weight of everything from the next token on, by its state.
    const onward = allocate<f32>(states);
    for (let s = 0; s < states; s += 4) {
      this.closing.setLanes(last * states + s, f32x4.splat(1));
      onward.setLanes(s, f32x4.splat(0));
    }
    let amplification = f32x4.splat(0);
    for (let t = last; t >= 0; t--) {
      const row = this.backward.from(t * states);
      const closing = this.closing.from(t * states);
      const weights = this.weights.from(t * states);
      if (t < last) sumProduct(onward, arriving, slots, states, closing);
      let sum = f32x4.splat(0);
      for (let s = 0; s < slots; s += 4) {
        const i = slots + s;
        const continued = onward.lanes(i);
        const open = floored(f32x4.add(closing.lanes(s), f32x4.mul(extending.lanes(s), continued)));
        const inside = floored(f32x4.add(closing.lanes(i), f32x4.mul(extending.lanes(i), continued)));
        row.setLanes(s, open);
        row.setLanes(i, inside);
        onward.setLanes(s, floored(f32x4.mul(open, weights.lanes(s))));
        onward.setLanes(i, floored(f32x4.mul(inside, weights.lanes(i))));
        sum = f32x4.add(sum, f32x4.add(open, inside));
      }
      amplification = f32x4.add(amplification, f32x4.mul(sum, f32x4.splat(this.scales[t])));
    }
    this.accurate = sumOfLanes(amplification) <= MAX_AMPLIFICATION;
  }
}
