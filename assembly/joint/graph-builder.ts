import { FactorType, Graph } from "../ad3/graph";
import { refuseGraphSize } from "../host";
import { IntList } from "../int-list";
import { Vector } from "../vector";

/** As `literals` in src/decode/limits.ts. */
const MAX_LITERALS = 1 << 21;

/** Collects factors: add literals, then close them into a factor. */
@unmanaged
export class GraphBuilder {
  private types: IntList = new IntList();
  private firstEdge: IntList = new IntList();
  private literals: IntList = new IntList();

  constructor() {
    this.firstEdge.push(0);
  }

  add(variable: i32): void {
    this.literals.push(2 * variable);
  }

  addNegated(variable: i32): void {
    this.literals.push(2 * variable + 1);
  }

  /** The number of literals since the last factor. */
  get pending(): i32 {
    return this.literals.length - this.firstEdge.items[this.types.length];
  }

  close(type: FactorType): void {
    if (this.literals.length > MAX_LITERALS) refuseGraphSize(MAX_LITERALS);
    this.types.push(type);
    this.firstEdge.push(this.literals.length);
  }

  finish(scores: Vector<f64>, variableCount: i32): Graph {
    return new Graph(
      variableCount,
      this.types.length,
      scores,
      this.types.items,
      this.firstEdge.items,
      this.literals.items,
    );
  }
}
