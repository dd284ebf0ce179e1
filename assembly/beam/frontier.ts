import { allocate, Vector } from "../vector";

/** An integer that sorts as the score does. Choosing between integers needs no branch, and between doubles it does. */
export function keyOf(score: f64): i64 {
  const bits = reinterpret<i64>(score);
  return bits ^ ((bits >> 63) >>> 1);
}

/**
 * A tournament tree. Each leaf has the score of an option's best extension that is not yet taken, and each node
 * holds the better of its two children, or the left one of equals. Node 1 is the root. Unlike a heap's, an update
 * takes a path that does not depend on the scores, so the processor has no branch to mispredict.
 */
@unmanaged
export class Frontier {
  /** [nodes]: the winner's score, by `keyOf`. */
  keys: Vector<i64>;
  /** [nodes]: the winner's leaf. */
  private winners: Vector<i32>;
  /** The node of leaf 0, which is a power of 2. */
  private firstLeaf: i32 = 1;

  constructor(room: i32) {
    this.keys = allocate<i64>(4 * room);
    this.winners = allocate<i32>(4 * room);
  }

  /** Makes room for `count` leaves. Set each, and then call `play`. */
  @inline
  resize(count: i32): void {
    this.firstLeaf = 1 << (32 - clz(count - 1));
    for (let leaf = count; leaf < this.firstLeaf; leaf++) this.set(leaf, -Infinity);
  }

  @inline
  set(leaf: i32, score: f64): void {
    this.keys[this.firstLeaf + leaf] = keyOf(score);
    this.winners[this.firstLeaf + leaf] = leaf;
  }

  /** Plays every match, and returns the winning leaf. */
  @inline
  play(): i32 {
    const keys = this.keys;
    const winners = this.winners;
    for (let node = this.firstLeaf - 1; node > 0; node--) {
      const child = 2 * node + i32(keys[2 * node + 1] > keys[2 * node]);
      keys[node] = keys[child];
      winners[node] = winners[child];
    }
    return winners[1];
  }

  /** Sets a leaf, plays its matches again up to the root, and returns the winning leaf. */
  @inline
  replay(leaf: i32, score: f64): i32 {
    const keys = this.keys;
    const winners = this.winners;
    let key = keyOf(score);
    let winner = leaf;
    for (let node = this.firstLeaf + leaf; node > 1; node >>= 1) {
      keys[node] = key;
      winners[node] = winner;
      const rivalKey = keys[node ^ 1];
      const rival = winners[node ^ 1];
      // An odd node's rival is on its left, and so wins a tie.
      const toBeat = rivalKey + i64(node & 1);
      winner = select<i32>(rival, winner, toBeat > key);
      key = select<i64>(rivalKey, key, toBeat > key);
    }
    keys[1] = key;
    return winner;
  }
}
