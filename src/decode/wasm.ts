import { WASM_BASE64 } from "./wasm.generated.js";

/** A byte offset into the WASM memory. */
export type Address = number;

/** What assembly/index.ts exports. */
interface Exports {
  memory: WebAssembly.Memory;
  reserve(bytes: number): Address;

  findBadScore(scores: Address, count: number): number;
  newChain(input: Address, length: number, roleCount: number): Address;
  bestPaths(chain: Address, k: number): Address;
  logPartition(chain: Address): number;
  tokenMarginals(chain: Address): Address;
  spanMarginals(chain: Address, spans: Address, count: number): Address;

  bestTree(scores: Address, length: number): Address;

  findBadDouble(scores: Address, count: number, limit: number): number;
  assignSpans(
    scores: Address,
    spans: Address,
    roleCount: number,
    spanCount: number,
    width: number,
    k: number,
  ): Address;

  newGraph(
    variableCount: number,
    factorCount: number,
    scores: Address,
    types: Address,
    firstEdge: Address,
    literals: Address,
  ): Address;
  solveGraph(graph: Address, budget: number): Address;

  newProblem(
    targetCount: number,
    firstFrame: Address,
    frames: Address,
    candidates: Address,
    excludes: Address,
    pieces: Address,
  ): Address;
  graphOfProblem(problem: Address): Address;
  decode(problem: Address, decoder: number, budget: number, width: number): Address;
  listChoice(problem: Address, choice: Address): Address;

  newPackedReader(
    input: Address,
    problemRows: number,
    targetRows: number,
    frameRows: number,
    candidateRows: number,
    spanRows: number,
    pairRows: number,
  ): Address;
  decodePacked(reader: Address, decoder: number, budget: number, width: number): Address;
}

const host = {
  refuseGraphSize(limit: number): never {
    throw new RangeError(
      `Expected a problem whose factor graph has at most ${limit} literals, but got a larger one.`,
    );
  },
};

interface Views {
  bytes: Uint8Array;
  ints: Int32Array;
  floats: Float32Array;
  doubles: Float64Array;
}

/** One instance of the compiled decoders, with its own memory. */
export class Wasm {
  #views: Views;

  private constructor(readonly exports: Exports) {
    this.#views = viewsOf(exports.memory);
  }

  static async load(): Promise<Wasm> {
    const binary = Uint8Array.from(atob(WASM_BASE64), (character) => character.charCodeAt(0));
    const { instance } = await WebAssembly.instantiate(binary, { host });
    return new Wasm(instance.exports as unknown as Exports);
  }

  /** Good until the next call of an export, which may grow the memory and so empty them. */
  views(): Views {
    if (this.#views.ints.length === 0) this.#views = viewsOf(this.exports.memory);
    return this.#views;
  }
}

function viewsOf({ buffer }: WebAssembly.Memory): Views {
  return {
    bytes: new Uint8Array(buffer),
    ints: new Int32Array(buffer),
    floats: new Float32Array(buffer),
    doubles: new Float64Array(buffer),
  };
}
