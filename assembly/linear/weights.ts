import { filled, Vector } from "../vector";
import { Moments } from "./moments";
import {
  addressOf,
  BUCKET_SLOTS,
  bucketOf,
  bytesOf,
  conjunctAt,
  momentsAt,
  orderOf,
  slotsWith,
  weightAt,
} from "./rows";

/** A sparse matrix of weights, by feature (a 32-bit hash) and conjunct. A weight takes room from its first use. */
@unmanaged
export class Weights {
  count: i32 = 0;
  /** An open hash table: [capacity] pairs of a feature and its row, which is 0 for none. */
  capacity: i32 = 1024;
  entries: Vector<u32> = filled<u32>(2 * 1024, 0);
  rowCount: i32 = 0;
  /**
   * For each order, a free list of the rows that were outgrown. Each free row begins with the address of the
   * next.
   */
  private spares: Vector<usize> = filled<usize>(16, 0);
  private emptyRow: usize = 0;

  constructor(public learns: bool) {
    this.emptyRow = this.newRow(0);
  }

  @inline
  rowOf(feature: u32): usize {
    const row = usize(this.entries[this.entryOf(feature) + 1]);
    return row !== 0 ? row : this.emptyRow;
  }

  /**
   * Finds or makes a feature's row, and returns its index in `entries`. The index is valid until the next
   * call.
   */
  claimRow(feature: u32): i32 {
    let entry = this.entryOf(feature);
    if (this.entries[entry + 1] !== 0) return entry + 1;
    if (2 * ++this.rowCount > this.capacity) {
      this.growEntries();
      entry = this.entryOf(feature);
    }
    this.entries[entry] = feature;
    this.entries[entry + 1] = u32(this.newRow(0));
    return entry + 1;
  }

  /**
   * Finds or makes a weight in the row at `entries[place]`, and returns 8 · its bucket + its slot. The row
   * may move, so read `entries[place]` again afterwards.
   */
  @inline
  claimWeight(place: i32, conjunct: i32): i32 {
    const row = usize(this.entries[place]);
    const bucket = bucketOf(row, conjunct);
    const slots = slotsWith(row, bucket, conjunct);
    return slots !== 0 ? BUCKET_SLOTS * bucket + ctz(slots) : this.addWeight(place, conjunct);
  }

  private addWeight(place: i32, conjunct: i32): i32 {
    let row = usize(this.entries[place]);
    while (slotsWith(row, bucketOf(row, conjunct), 0) === 0) row = this.doubled(row);
    this.entries[place] = u32(row);
    const bucket = bucketOf(row, conjunct);
    const slot = ctz(slotsWith(row, bucket, 0));
    store<u16>(conjunctAt(row, bucket, slot), conjunct);
    if (this.learns) {
      const moments = new Moments();
      moments.weight = weightAt(row, bucket, slot);
      store<Moments>(momentsAt(row, bucket, slot), moments);
    }
    this.count++;
    return BUCKET_SLOTS * bucket + slot;
  }

  @inline
  private entryOf(feature: u32): i32 {
    const mask = 2 * this.capacity - 1;
    let entry = i32(feature << 1) & mask;
    while (this.entries[entry] !== feature && this.entries[entry + 1] !== 0) entry = (entry + 2) & mask;
    return entry;
  }

  private growEntries(): void {
    const old = this.entries;
    const end = 2 * this.capacity;
    this.capacity *= 2;
    this.entries = filled<u32>(2 * this.capacity, 0);
    for (let from = 0; from < end; from += 2) {
      if (old[from + 1] === 0) continue;
      const entry = this.entryOf(old[from]);
      this.entries[entry] = old[from];
      this.entries[entry + 1] = old[from + 1];
    }
  }

  private newRow(order: i32): usize {
    const bytes = bytesOf(order, this.learns);
    let address = this.spares[order];
    if (address === 0) address = heap.alloc(bytes);
    else this.spares[order] = load<usize>(address);
    memory.fill(address, 0, bytes);
    return address + usize(order);
  }

  /** Copies a row into one with twice the buckets. Each bucket splits in two, so none can overflow. */
  private doubled(old: usize): usize {
    const order = orderOf(old);
    const row = this.newRow(order + 1);
    for (let from = 0; from < 1 << order; from++) {
      for (let oldSlot = 0; oldSlot < BUCKET_SLOTS; oldSlot++) {
        const conjunct = i32(load<u16>(conjunctAt(old, from, oldSlot)));
        if (conjunct === 0) break;
        const bucket = bucketOf(row, conjunct);
        const slot = ctz(slotsWith(row, bucket, 0));
        store<u16>(conjunctAt(row, bucket, slot), conjunct);
        store<f32>(weightAt(row, bucket, slot), load<f32>(weightAt(old, from, oldSlot)));
        if (!this.learns) continue;
        const moments = load<Moments>(momentsAt(old, from, oldSlot));
        moments.weight = weightAt(row, bucket, slot);
        store<Moments>(momentsAt(row, bucket, slot), moments);
      }
    }
    store<usize>(addressOf(old), this.spares[order]);
    this.spares[order] = addressOf(old);
    return row;
  }
}
