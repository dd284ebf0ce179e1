import { allocate, Vector } from "../vector";

/**
 * A path that is not yet traced. It follows the path `parent` after `token`, has `state` at `token`, and
 * takes the best prefix before it.
 */
@unmanaged
export class Detour {
  /** How far its score is below the best path's. */
  loss: f64 = 0;
  parent: i32 = 0;
  token: u16 = 0;
  state: u16 = 0;
}

/** The K best detours offered so far, in order of loss. On a tie, the one offered first comes first. */
@unmanaged
export class Detours {
  count: i32 = 0;
  room: i32;
  /** A detour must lose less than this to get in. */
  cutoff: f64 = Infinity;
  private records: Vector<v128>;

  constructor(room: i32) {
    this.room = room;
    this.records = allocate<v128>(room);
  }

  @inline
  at(rank: i32): Detour {
    return changetype<Detour>(this.records.address(rank));
  }

  offer(loss: f64, parent: i32, token: i32, state: i32): void {
    if (!(loss < this.cutoff)) return;
    if (this.count < this.room) this.count++;
    const records = this.records;
    let rank = this.count - 1;
    for (; rank > 0 && this.at(rank - 1).loss > loss; rank--) records[rank] = records[rank - 1];
    const detour = this.at(rank);
    detour.loss = loss;
    detour.parent = parent;
    detour.token = u16(token);
    detour.state = u16(state);
    if (this.count === this.room) this.cutoff = this.at(this.count - 1).loss;
  }
}
