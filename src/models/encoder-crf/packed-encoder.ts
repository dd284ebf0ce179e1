// Runs `training/framespan_training/packed_encoder.py`, in which sentences share their products, and each still
// gets the very numbers that it would get alone.
import { type Feeds, type Graph, integers, type Tensor } from "../../runtime/graph.js";
import type { EncoderInput } from "./window.js";

type Output = "tokens" | "pairs";
type Vectors = Record<Output, Tensor<Float32Array>>;

/** The most pieces in a run of several windows. Past this a product gets no faster, and outgrows the caches. */
const MAX_PIECES = 256;

interface Call {
  input: EncoderInput;
  resolve(vectors: Vectors): void;
  reject(error: unknown): void;
}

/** Encodes together the windows that are asked for at the same moment, as those of a worker's group are. */
export function packedEncoder(graph: Graph<Output>): (input: EncoderInput) => Promise<Vectors> {
  const waiting: Call[] = [];
  const flush = (): void => {
    while (waiting.length > 0) {
      const calls = waiting.splice(0, sizeOfNextRun(waiting));
      const inputs = calls.map(({ input }) => input);
      graph(feedsOf(inputs)).then(
        (whole) => {
          for (const [index, part] of partsOf(whole, inputs).entries()) calls[index]!.resolve(part);
        },
        (error: unknown) => {
          for (const { reject } of calls) reject(error);
        },
      );
    }
  };
  return (input) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ input, resolve, reject }) === 1) void Promise.resolve().then(flush);
    });
}

/** How many windows to take. The runs are of even sizes, so that the last is not left with one window. */
function sizeOfNextRun(waiting: readonly Call[]): number {
  const total = waiting.reduce((sum, { input }) => sum + input.pieces.length, 0);
  const even = total / Math.ceil(total / MAX_PIECES);
  let size = 0;
  for (let pieces = 0; pieces < even; size++) pieces += waiting[size]!.input.pieces.length;
  return size;
}

function feedsOf(inputs: readonly EncoderInput[]): Feeds {
  const [pieces, cases, positions]: [number[], number[], number[]] = [[], [], []];
  const [firstPieces, lastPieces, tokenPairs]: [number[], number[], number[]] = [[], [], []];
  const extents: number[] = [];
  let pairsBefore = 0;
  for (const input of inputs) {
    const { bounds } = input;
    const { length } = input.pieces;
    for (let token = 0; token < bounds.length - 1; token++) {
      firstPieces.push(pieces.length + bounds[token]!);
      lastPieces.push(pieces.length + bounds[token + 1]! - 1);
      for (let other = 0; other < bounds.length - 1; other++)
        tokenPairs.push(pairsBefore + bounds[token]! * length + bounds[other]!);
    }
    extents.push(pieces.length, pieces.push(...input.pieces));
    cases.push(...input.cases);
    positions.push(...input.pieces.keys());
    pairsBefore += length * length;
  }
  return {
    pieces: integers(pieces),
    cases: integers(cases),
    positions: integers(positions),
    extents: integers(extents, [inputs.length, 2]),
    firstPieces: integers(firstPieces),
    lastPieces: integers(lastPieces),
    tokenPairs: integers(tokenPairs),
  };
}

/** Each window's rows of the outputs, as a batch of one. */
function partsOf({ tokens, pairs }: Vectors, inputs: readonly EncoderInput[]): Vectors[] {
  const [tokenWidth, pairWidth] = [tokens.dims[1]!, pairs.dims[1]!];
  let [token, pair] = [0, 0];
  return inputs.map(({ bounds }) => {
    const count = bounds.length - 1;
    const [firstToken, firstPair] = [token, pair];
    token += count * tokenWidth;
    pair += count * count * pairWidth;
    return {
      tokens: { data: tokens.data.subarray(firstToken, token), dims: [1, count, tokenWidth] },
      pairs: { data: pairs.data.subarray(firstPair, pair), dims: [1, count, count, pairWidth] },
    };
  });
}
