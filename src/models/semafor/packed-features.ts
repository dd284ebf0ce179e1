import type { Feature } from "./feature-hash.js";
import type { FeatureSink } from "./feature-sets.js";

/** The features of one target's candidates, laid out as `Candidates` in assembly/linear/target.ts. */
export type PackedFeatures = Int32Array;

/**
 * The most distinct features of one target, so that an index into them has 16 bits. The longest window needs
 * a few thousand.
 */
const SLOTS = 2 ** 16;

/** Gathers binary features, candidate by candidate. One packer serves any number of targets in turn. */
export class FeaturePacker implements FeatureSink {
  /** An open hash table of places in `#features`, plus 1. Those of earlier targets are cleared by `finish`. */
  readonly #slots = new Uint16Array(SLOTS);
  readonly #features = new Int32Array(SLOTS);
  readonly #slotOf = new Uint16Array(SLOTS);
  /** The last candidate, from 1, that had each feature. */
  readonly #holders = new Int32Array(SLOTS);
  #featureCount = 0;
  #lists = new Uint16Array(SLOTS);
  #length = 0;
  #starts = [0];
  #confined: { at: number; feature: Feature; role: number }[] = [];

  add(feature: Feature): void {
    let slot = feature & (SLOTS - 1);
    let place = this.#slots[slot]! - 1;
    while (place >= 0 && this.#features[place] !== feature) {
      slot = (slot + 1) & (SLOTS - 1);
      place = this.#slots[slot]! - 1;
    }
    if (place < 0) {
      place = this.#featureCount++;
      this.#slots[slot] = place + 1;
      this.#features[place] = feature;
      this.#slotOf[place] = slot;
    } else if (this.#holders[place] === this.#starts.length) {
      return;
    }
    this.#holders[place] = this.#starts.length;
    this.#push(place);
  }

  addFor(role: number, feature: Feature): void {
    this.#confined.push({ at: this.#length, feature, role });
    this.#push(0);
  }

  endCandidate(): void {
    this.#starts.push(this.#length);
  }

  finish(): PackedFeatures {
    const confined = this.#confined;
    for (let place = 0; place < this.#featureCount; place++) this.#slots[this.#slotOf[place]!] = 0;
    for (const { at, feature } of confined) {
      this.#lists[at] = this.#featureCount;
      this.#features[this.#featureCount++] = feature;
    }
    const rolesAt = 3 + this.#featureCount;
    const listsAt = rolesAt + confined.length + this.#starts.length;
    const packed = new Int32Array(listsAt + Math.ceil(this.#length / 2));
    packed.set([this.#starts.length - 1, this.#featureCount, confined.length]);
    packed.set(this.#features.subarray(0, this.#featureCount), 3);
    packed.set(
      confined.map(({ role }) => role),
      rolesAt,
    );
    packed.set(this.#starts, rolesAt + confined.length);
    new Uint16Array(packed.buffer, 4 * listsAt).set(this.#lists.subarray(0, this.#length));
    this.#featureCount = 0;
    this.#length = 0;
    this.#starts = [0];
    this.#confined = [];
    return packed;
  }

  #push(place: number): void {
    if (this.#length === this.#lists.length) {
      const longer = new Uint16Array(2 * this.#length);
      longer.set(this.#lists);
      this.#lists = longer;
    }
    this.#lists[this.#length++] = place;
  }
}
