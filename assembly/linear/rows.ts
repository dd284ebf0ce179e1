// A row holds one feature's weights, one for each conjunct. A conjunct is what the feature is conjoined with,
// such as a role's name (src/models/semafor/conjuncts.ts).
//
// The row is a hash table of 2^order buckets, each with eight 16-bit conjuncts (0 for none) and then their
// weights, so that a look-up is one SIMD comparison with no branch. In training, the buckets are followed by
// the address of each weight's `Moments`. A row is passed as its address plus its order, which fits in the
// low four bits.

export const BUCKET_SLOTS = 8;
const BUCKET_BYTES: usize = 48;
const MOMENTS_BYTES: usize = 32;

export function orderOf(row: usize): i32 {
  return i32(row & 15);
}

export function addressOf(row: usize): usize {
  return row & ~15;
}

export function bytesOf(order: i32, learns: bool): usize {
  return (learns ? BUCKET_BYTES + MOMENTS_BYTES : BUCKET_BYTES) << usize(order);
}

/**
 * The bucket of a conjunct. Neighbouring conjuncts, such as the roles of one frame, share a bucket and so a
 * cache line.
 */
export function bucketOf(row: usize, conjunct: i32): i32 {
  return (conjunct >> 2) & ((1 << orderOf(row)) - 1);
}

/** A bit for each slot of the bucket that has the conjunct. */
export function slotsWith(row: usize, bucket: i32, conjunct: i32): i32 {
  return i16x8.bitmask(i16x8.eq(v128.load(conjunctAt(row, bucket, 0)), i16x8.splat(i16(conjunct))));
}

export function conjunctAt(row: usize, bucket: i32, slot: i32): usize {
  return addressOf(row) + BUCKET_BYTES * usize(bucket) + 2 * usize(slot);
}

export function weightAt(row: usize, bucket: i32, slot: i32): usize {
  return addressOf(row) + BUCKET_BYTES * usize(bucket) + 16 + 4 * usize(slot);
}

export function momentsAt(row: usize, bucket: i32, slot: i32): usize {
  return (
    addressOf(row) + (BUCKET_BYTES << usize(orderOf(row))) + MOMENTS_BYTES * usize(bucket) + 4 * usize(slot)
  );
}

/** The row's weight for a conjunct, or 0 if it has none. */
export function weightOf(row: usize, conjunct: i32): f32 {
  const bucket = bucketOf(row, conjunct);
  const slots = slotsWith(row, bucket, conjunct);
  return reinterpret<f32>(load<i32>(weightAt(row, bucket, ctz(slots | 128))) & -i32(slots !== 0));
}
