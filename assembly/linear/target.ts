import { Vector } from "../vector";

/** One target's candidates, as src/models/semafor/packed-features.ts lays them out. The first is the empty span. */
@unmanaged
export class Candidates {
  count!: i32;
  featureCount!: i32;
  confinedCount!: i32;

  /** [featureCount]: each feature that any candidate has. */
  @inline
  get features(): Vector<u32> {
    return changetype<Vector<u32>>(changetype<usize>(this) + offsetof<Candidates>());
  }

  /** [confinedCount]: the last `confinedCount` features each fire for only one role, which is given here. */
  @inline
  get confinedRoles(): Vector<i32> {
    return changetype<Vector<i32>>(this.features.from(this.featureCount));
  }

  /** [count + 1]: where each candidate's part of `lists` begins. */
  @inline
  get starts(): Vector<i32> {
    return this.confinedRoles.from(this.confinedCount);
  }

  /** Each candidate's features in turn, as indices into `features`. */
  @inline
  get lists(): Vector<u16> {
    return changetype<Vector<u16>>(this.starts.from(this.count + 1));
  }

  @inline
  firesFor(feature: i32, role: i32): bool {
    const confined = feature - (this.featureCount - this.confinedCount);
    return confined < 0 || this.confinedRoles[confined] === role;
  }
}

/**
 * The conjuncts of one frame. Each link pairs a conjunct with the role that it scores, and the role
 * `roleCount` means every role.
 */
@unmanaged
export class Links {
  roleCount!: i32;
  count!: i32;

  @inline
  conjunct(link: i32): i32 {
    return load<u16>(changetype<usize>(this) + 8 * usize(link), 8);
  }

  /** Whether the conjunct is joined with a feature, by the level in the top bits of that feature's hash. */
  @inline
  joins(link: i32, feature: u32): bool {
    return feature >> 30 >= u32(load<u16>(changetype<usize>(this) + 8 * usize(link), 10));
  }

  @inline
  role(link: i32): i32 {
    return load<i32>(changetype<usize>(this) + 8 * usize(link), 12);
  }

  /** The width of a table of scores: the roles and one column more, in whole vectors. */
  @inline
  get stride(): i32 {
    return (this.roleCount + 4) & ~3;
  }
}
