// Unlike a decoder, a linear model lasts from call to call. It has an instance of the module to itself, and
// nothing calls `reserve` there while it lives.
import { IntList } from "../int-list";
import { Vector } from "../vector";
import { Weights } from "./weights";

/** Memory that is used again by every call, and grows to fit the largest. */
@unmanaged
export class Room {
  private address: usize = 0;
  private bytes: usize = 0;

  take<T>(length: i32): Vector<T> {
    const bytes = usize(length) << alignof<T>();
    if (bytes > this.bytes) {
      this.bytes = 2 * bytes;
      this.address = heap.alloc(this.bytes);
    }
    return changetype<Vector<T>>(this.address);
  }

  takeZeros<T>(length: i32): Vector<T> {
    const vector = this.take<T>(length);
    memory.fill(vector.address(0), 0, usize(length) << alignof<T>());
    return vector;
  }
}

@unmanaged
export class LinearModel {
  /** How many examples the steps so far have covered, and how many are in the minibatch. */
  time: u32 = 0;
  batchSize: u32 = 0;
  /** The `Moments` that have a gradient in the minibatch. */
  pending: IntList = new IntList();
  input: Room = new Room();
  rows: Room = new Room();
  featureScores: Room = new Room();
  candidateScores: Room = new Room();
  differences: Room = new Room();
  conjuncts: Room = new Room();

  constructor(public weights: Weights) {}
}

/** It frees any earlier model of this instance. */
export function newLinearModel(learns: bool): LinearModel {
  heap.reset();
  return new LinearModel(new Weights(learns));
}

/** Where to write the next call's input. */
export function inputRoom(model: LinearModel, words: i32): Vector<i32> {
  return model.input.take<i32>(words);
}
