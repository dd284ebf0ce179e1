// Ranges over the projective dependency trees with one root. A tree scores the sum of its arcs (Eisner 1996).
import { allocate, filled, Vector } from "../vector";

/**
 * Cell [head, edge] of a table is about the tokens from `head` to `edge`, which may lie on either side.
 * A complete item is the head with all its descendants on that side; an open one ends in an arc to `edge`.
 */
@unmanaged
class Chart {
  complete: Vector<f32>;
  open: Vector<f32>;
  /** The split point of each item's best derivation, for tracing back. */
  completeJoint: Vector<i32>;
  openJoint: Vector<i32>;

  constructor(public length: i32) {
    this.complete = filled<f32>(length * length, 0);
    this.open = allocate<f32>(length * length);
    this.completeJoint = allocate<i32>(length * length);
    this.openJoint = allocate<i32>(length * length);
  }

  fillOpen(head: i32, edge: i32, step: i32, arc: f32): void {
    const n = this.length;
    let best = f32(-Infinity);
    let joint = head;
    for (let last = head; last !== edge; last += step) {
      const score = this.complete[head * n + last] + this.complete[edge * n + last + step];
      if (score > best) {
        best = score;
        joint = last;
      }
    }
    this.open[head * n + edge] = best + arc;
    this.openJoint[head * n + edge] = joint;
  }

  fillComplete(head: i32, edge: i32, step: i32): void {
    const n = this.length;
    let best = f32(-Infinity);
    let joint = edge;
    for (let dependent = edge; dependent !== head; dependent -= step) {
      const score = this.open[head * n + dependent] + this.complete[dependent * n + edge];
      if (score > best) {
        best = score;
        joint = dependent;
      }
    }
    this.complete[head * n + edge] = best;
    this.completeJoint[head * n + edge] = joint;
  }

  /** Writes the heads within a complete item. */
  trace(head: i32, edge: i32, heads: Vector<i32>): void {
    if (head === edge) return;
    const dependent = this.completeJoint[head * this.length + edge];
    const last = this.openJoint[head * this.length + dependent];
    heads[dependent] = head;
    this.trace(head, last, heads);
    this.trace(dependent, last + (edge > head ? 1 : -1), heads);
    this.trace(dependent, edge, heads);
  }
}

/**
 * The best tree for scores [dependent, head], whose diagonal scores each token as the root. It returns each
 * token's head, and the root is its own.
 */
export function bestTree(scores: Vector<f32>, length: i32): Vector<i32> {
  const chart = new Chart(length);
  for (let width = 1; width < length; width++) {
    for (let left = 0; left + width < length; left++) {
      const right = left + width;
      chart.fillOpen(left, right, 1, scores[right * length + left]);
      chart.fillOpen(right, left, -1, scores[left * length + right]);
      chart.fillComplete(left, right, 1);
      chart.fillComplete(right, left, -1);
    }
  }
  let root = 0;
  let best = f32(-Infinity);
  for (let token = 0; token < length; token++) {
    const row = token * length;
    const score = scores[row + token] + chart.complete[row] + chart.complete[row + length - 1];
    if (score > best) {
      best = score;
      root = token;
    }
  }
  const heads = allocate<i32>(length);
  heads[root] = root;
  chart.trace(root, 0, heads);
  chart.trace(root, length - 1, heads);
  return heads;
}
