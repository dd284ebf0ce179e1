import type { Offsets } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";

const FUNCTION_TAGS = new Set(["PUNCT", "ADP", "SCONJ", "CCONJ", "PART"]);

/** A sentence's projective dependency tree, indexed for questions about heads, subtrees and paths. */
export class Tree {
  /** The dependents of each token, in the order of the text. */
  readonly dependents: number[][];
  /** How many arcs lie between each token and the root. */
  readonly depths: number[];
  /** The span of each token's subtree, the token included. */
  readonly subtrees: Offsets[];
  readonly #headsBySpan = new Map<number, number>();

  constructor(readonly syntax: readonly TokenSyntax[]) {
    // Once V8 has compiled a `map`, it makes another kind of array, and all that reads a tree must be compiled again.
    // `Array.from` always makes the same kind.
    this.dependents = Array.from(syntax, () => []);
    this.depths = Array.from(syntax, () => 0);
    this.subtrees = Array.from(syntax, (_, token) => ({ start: token, end: token + 1 }));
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

  /** The words that depend on a token, in the order of the text. */
  wordsUnder(token: number): TokenSyntax[] {
    return this.dependents[token]!.map((dependent) => this.syntax[dependent]!);
  }

  /**
   * The head of a span, as the features of SEMAFOR and of Yang and Mitchell define it: the token nearest the
   * root, the last on a tie, and punctuation only if there is nothing else. Trained weights depend on this
   * very rule.
   */
  headOf({ start, end }: Offsets): number {
    let head = start;
    for (let token = start + 1; token < end; token++) {
      if (this.syntax[token]!.tag === "PUNCT") continue;
      if (this.depths[token]! <= this.depths[head]! || this.syntax[head]!.tag === "PUNCT") head = token;
    }
    return head;
  }

  /**
   * The head word of some tokens, as a Document reports it: the token whose own head is outside them. If several
   * are, a content word beats a function word, then the one with most of the tokens under it wins, then the last.
   */
  contentHeadOf(tokens: readonly number[]): number {
    if (tokens.length === 1) return tokens[0]!;
    const inside = new Set(tokens);
    return this.#contentHead(tokens, (token) => inside.has(token));
  }

  /** As `contentHeadOf`, for all the tokens of a span. Many arguments of a sentence have the same one. */
  contentHeadIn({ start, end }: Offsets): number {
    if (end - start === 1) return start;
    const key = start * (this.syntax.length + 1) + end;
    let head = this.#headsBySpan.get(key);
    if (head === undefined) {
      const tokens: number[] = [];
      for (let token = start; token < end; token++) tokens.push(token);
      head = this.#contentHead(tokens, (token) => start <= token && token < end);
      this.#headsBySpan.set(key, head);
    }
    return head;
  }

  #contentHead(tokens: readonly number[], isInside: (token: number) => boolean): number {
    const [tops, weights]: [number[], number[]] = [[], []];
    for (const token of tokens) {
      let top = token;
      while (isInside(this.syntax[top]!.head ?? -1)) top = this.syntax[top]!.head!;
      const place = tops.lastIndexOf(top);
      if (place >= 0) weights[place]!++;
      else {
        tops.push(top);
        weights.push(FUNCTION_TAGS.has(this.syntax[top]!.tag) ? 0 : tokens.length);
      }
    }
    return tops[weights.lastIndexOf(Math.max(...weights))]!;
  }

  /** The head of a target, for the same features: its token nearest the root, and the first on a tie. */
  topOf(tokens: readonly number[]): number {
    return tokens.reduce((top, token) => (this.depths[token]! < this.depths[top]! ? token : top));
  }

  /**
   * The path between two tokens: `up` from `from` to their lowest common ancestor, then `down` to `to`. Each
   * arc is given as its dependent.
   */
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
