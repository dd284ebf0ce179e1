import type { CrfScores } from "../decode/index.js";
import { rowOf, type Tensor } from "../runtime/onnx.js";

type SequenceOutput = Record<"begin" | "inside" | "transitions", Tensor<Float32Array>>;

/** Lays out the sequence graph's scores for the CRF, as `training/framespan_training/crf.py` does. */
export class CrfTables {
  readonly #transitionsByRoleCount = new Map<number, Float32Array>();

  /** The scores of one target under one frame. O scores 0. */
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

/** Four weights serve every role. Moves from and to O score 0, and the decoder bars those out of BIO order. */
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
