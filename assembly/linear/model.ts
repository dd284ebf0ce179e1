// SEMAFOR's linear model. Unlike a decoder, it keeps its state from call to call. It therefore has a WASM
// instance to itself, on which `reserve` is never called, since that would free it.
import { IntList } from "../int-list";
import { Vector } from "../vector";
import { Weights } from "./weights";

/** A scratch buffer that every call reuses. It grows to fit the largest. */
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
  links: Room = new Room();
  conjuncts: Room = new Room();

  constructor(public weights: Weights) {}
}

/** Makes a model with no weights, and frees any earlier one in this instance. */
export function newLinearModel(learns: bool): LinearModel {
  heap.reset();
  return new LinearModel(new Weights(learns));
}

/** Where to write the next call's input. */
export function inputRoom(model: LinearModel, words: i32): Vector<i32> {
  return model.input.take<i32>(words);
}
