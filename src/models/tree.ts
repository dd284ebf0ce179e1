import type { Offsets } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";

/** A sentence's projective dependency tree, with what features ask of it often. */
export class Tree {
  /** In the order of the text. */
  readonly dependents: number[][];
  readonly depths: number[];
  /** The tokens under each one, itself included. */
  readonly subtrees: Offsets[];

  constructor(readonly syntax: readonly TokenSyntax[]) {
    this.dependents = syntax.map(() => []);
    this.depths = syntax.map(() => 0);
    this.subtrees = syntax.map((_, token) => ({ start: token, end: token + 1 }));
    for (const [token, { head }] of syntax.entries()) {
      if (head !== null) this.dependents[head]!.push(token);
      for (let above = head; above !== null; above = syntax[above]!.head) {
        this.depths[token]!++;
        const subtree = this.subtrees[above]!;
        subtree.start = Math.min(subtree.start, token);
        subtree.end = Math.max(subtree.end, token + 1);
      }
    }
  }

  /** The span's token that is nearest the root, and the last of equals. Punctuation heads nothing else. */
  headOf({ start, end }: Offsets): number {
    let head = start;
    for (let token = start + 1; token < end; token++) {
      if (this.syntax[token]!.tag === "PUNCT") continue;
      if (this.depths[token]! <= this.depths[head]! || this.syntax[head]!.tag === "PUNCT") head = token;
    }
    return head;
  }

  /** Of a target's tokens, the one nearest the root, and the first of equals. */
  topOf(tokens: readonly number[]): number {
    return tokens.reduce((top, token) => (this.depths[token]! < this.depths[top]! ? token : top));
  }

  /** The tokens whose arcs lead up from `from` to the lowest common head, and then down to `to`. */
  pathBetween(from: number, to: number): { up: number[]; down: number[] } {
    const path = { up: [] as number[], down: [] as number[] };
    for (let [left, right] = [from, to]; left !== right; ) {
      if (this.depths[left]! >= this.depths[right]!) {
        path.up.push(left);
        left = this.syntax[left]!.head!;
      } else {
        path.down.unshift(right);
        right = this.syntax[right]!.head!;
      }
    }
    return path;
  }
}
