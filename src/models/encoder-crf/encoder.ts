import { integerRows, type Tensor } from "../../runtime/graph.js";
import type { Layout } from "../../runtime/layout.js";
import type { Bundle } from "../bundle.js";
import type { BundleAccess } from "../system.js";
import { hasGraph } from "./graphs.js";
import { packedEncoder } from "./packed-encoder.js";
import type { EncoderInput } from "./window.js";

/** The encoder's vectors for one window: tokens [1, tokens, width] and pairs [1, tokens, tokens, width]. */
export type Encoding = Record<"tokens" | "pairs", Tensor<Float32Array>>;

export type Encoder = (input: EncoderInput) => Promise<Encoding>;

const BY_PIECE = ["sentences", "pieces"];
const BY_TOKEN = ["sentences", "tokens"];
const PADDED_LAYOUT: Layout<keyof Encoding> = {
  inputs: { pieces: BY_PIECE, cases: BY_PIECE, mask: BY_PIECE, firstPieces: BY_TOKEN, lastPieces: BY_TOKEN },
  outputs: { tokens: BY_TOKEN, pairs: ["sentences", "tokens", "tokens"] },
  measure: "pieces",
  resident: ["tokens", "pairs"],
};

/** Loads the packed encoder for 8-bit products, and else the padded one. A bundle of format 1 has only the second. */
export async function loadEncoder(bundle: Bundle, { precision, loadGraph }: BundleAccess): Promise<Encoder> {
  if (precision === "int8" && hasGraph(bundle, "packed-encoder"))
    return packedEncoder(await loadGraph("packed-encoder"));
  const graph = await loadGraph("encoder", PADDED_LAYOUT);
  return ({ pieces, cases, bounds }) =>
    graph({
      pieces: integerRows([pieces]),
      cases: integerRows([cases]),
      mask: integerRows([pieces.map(() => 1)]),
      firstPieces: integerRows([bounds.slice(0, -1)]),
      lastPieces: integerRows([bounds.slice(1).map((bound) => bound - 1)]),
    });
}
