import type { CrfScores } from "../decode/index.js";
import { rowOf, type Tensor } from "../runtime/graph.js";

type SequenceOutput = Record<"begin" | "inside" | "transitions", Tensor<Float32Array>>;

/**
 * Turns the sequence graph's output into the emission and transition tables of a BIO CRF. Label 0 is O, and
 * role r has B at 2r + 1 and I at 2r + 2, as in `training/framespan_training/crf.py`.
 */
export class CrfTables {
  readonly #transitionsByRoleCount = new Map<number, Float32Array>();

  /** The CRF's scores for one target under one frame. The label O always scores 0. */
  scoresOf(output: SequenceOutput, instance: number, roleCount: number): CrfScores {
    const [, length, stride] = output.begin.dims as [number, number, number];
    const begin = rowOf(output.begin, instance);
    const inside = rowOf(output.inside, instance);
    const labelCount = 2 * roleCount + 1;
    const emissions = new Float32Array(length * labelCount);
    for (let token = 0; token < length; token++) {
      for (let role = 0; role < roleCount; role++) {
        emissions[token * labelCount + 2 * role + 1] = begin[token * stride + role]!;
        emissions[token * labelCount + 2 * role + 2] = inside[token * stride + role]!;
      }
    }
    const transitions =
      this.#transitionsByRoleCount.get(roleCount) ?? transitionTable(output.transitions.data, roleCount);
    this.#transitionsByRoleCount.set(roleCount, transitions);
    return { length, roleCount, emissions, transitions };
  }
}

/**
 * The [from, to] transition table, built from four weights that all roles share. Transitions from and to O
 * score 0. Those that BIO forbids are left at 0 too, since the decoder never takes them.
 */
function transitionTable(weights: Float32Array, roleCount: number): Float32Array {
  const [beginToInside, insideToInside, toOtherRole, toSameRole] = weights;
  const labelCount = 2 * roleCount + 1;
  const table = new Float32Array(labelCount * labelCount);
  for (let from = 1; from < labelCount; from++) {
    const ownBegin = from % 2 === 1 ? from : from - 1;
    for (let begin = 1; begin < labelCount; begin += 2) {
      table[from * labelCount + begin] = begin === ownBegin ? toSameRole! : toOtherRole!;
    }
    table[from * labelCount + ownBegin + 1] = from === ownBegin ? beginToInside! : insideToInside!;
  }
  return table;
}
