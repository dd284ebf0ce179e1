// AD³ works on a factor's edges four at a time, in two vectors of doubles. Most factors fit one such block, and then
// take no loop. A last block is filled up with edges to a dummy literal, whose share of -Infinity keeps it at 0.
import { allocate, Vector } from "../vector";
import { Graph } from "./graph";

export const BLOCK = 4;

/** A graph's edges in slots, with each factor's starting a block. */
@unmanaged
export class Blocks {
  /** [factors + 1] */
  firstSlot: Vector<i32>;
  /** [slots] */
  literals: Vector<i32>;
  /** The most slots that a graph within `room` can need. */
  capacity: i32;

  constructor(room: Graph) {
    const capacity = room.edgeCount + (BLOCK - 1) * room.factorCount;
    this.capacity = capacity;
    this.firstSlot = allocate<i32>(room.factorCount + 1);
    this.literals = allocate<i32>(capacity);
  }

  /** The dummy literal is that of the variable after the graph's last. */
  arrange(graph: Graph): void {
    const dummy = i32x4.splat(2 * graph.variableCount);
    const literals = this.literals;
    let slot = 0;
    for (let factor = 0; factor < graph.factorCount; factor++) {
      this.firstSlot[factor] = slot;
      for (let edge = graph.firstEdge[factor], end = graph.firstEdge[factor + 1]; edge < end; edge += BLOCK) {
        const isEdge = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(end - edge));
        literals.setLanes(slot, v128.bitselect(graph.literals.lanes(edge), dummy, isEdge));
        slot += BLOCK;
      }
    }
    this.firstSlot[graph.factorCount] = slot;
  }
}

/** The values of two literals. */
export function gather(values: Vector<f64>, one: i32, other: i32): v128 {
  return v128.load64_lane(values.address(other), v128.load64_zero(values.address(one)), 1);
}

export function swapLanes(lanes: v128): v128 {
  return v128.shuffle<f64>(lanes, lanes, 1, 0);
}

export function sumOfLanes(lanes: v128): f64 {
  return f64x2.extract_lane(f64x2.add(lanes, swapLanes(lanes)), 0);
}

/** The greater lane, in both. */
export function maxOfLanes(lanes: v128): v128 {
  return f64x2.pmax(lanes, swapLanes(lanes));
}
