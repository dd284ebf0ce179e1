import { allocate, Vector } from "../vector";
import { Assignment } from "./assignment";
import { FactorType, Graph } from "./graph";

/** What a partial assignment leaves of a graph: the undecided factors, with their free literals only. */
@unmanaged
export class Subgraph {
  /** The remaining factors. Its variables are those of the whole graph, under the same numbers. */
  graph: Graph;
  /** [edges]: the same edge in the whole graph. */
  origins: Vector<i32>;
  private whole: Graph;

  /** Allocates enough for `room`. `whole` may change, within that size. */
  constructor(whole: Graph, room: Graph) {
    this.graph = room.emptyTwin(whole.scores);
    this.origins = allocate<i32>(room.edgeCount);
    this.whole = whole;
  }

  restrict(assignment: Assignment): void {
    const whole = this.whole;
    const graph = this.graph;
    let factorCount = 0;
    let edgeCount = 0;
    for (let factor = 0; factor < whole.factorCount; factor++) {
      const end = whole.firstEdge[factor + 1];
      let type = whole.types[factor];
      let trueCount = assignment.trueCounts[factor];
      // Once its output is set, an OrOut is an Or of its inputs. A false output would already have set them
      // all.
      if (type === FactorType.OrOut && !assignment.isFree(whole.literals[end - 1])) {
        type = FactorType.Or;
        trueCount--;
      }
      if (trueCount > 0 || assignment.freeCounts[factor] < 2) continue;
      for (let edge = whole.firstEdge[factor]; edge < end; edge++) {
        if (!assignment.isFree(whole.literals[edge])) continue;
        graph.literals[edgeCount] = whole.literals[edge];
        this.origins[edgeCount++] = edge;
      }
      graph.types[factorCount++] = type;
      graph.firstEdge[factorCount] = edgeCount;
    }
    graph.variableCount = whole.variableCount;
    graph.factorCount = factorCount;
  }
}
