import { Vector } from "./vector";

/** The root of an item's tree in a union-find forest, where a root is its own parent. It halves the path on its way. */
export function rootOf(parents: Vector<i32>, item: i32): i32 {
  let root = item;
  while (parents[root] !== root) {
    parents[root] = parents[parents[root]];
    root = parents[root];
  }
  return root;
}
