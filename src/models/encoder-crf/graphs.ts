import { batched, type Layout } from "../../runtime/batched.js";
import type { Device } from "../../runtime/device.js";
import { type Feeds, type Graph, integerRows, integers, loadGraph, type Tensor } from "../../runtime/onnx.js";
import { type Bundle, pathIn } from "../bundle.js";
import type { EncoderInput } from "./window.js";

const BY_PIECE = ["sentences", "pieces"];
const BY_TOKEN = ["sentences", "tokens"];
const BY_PAIR = ["sentences", "tokens", "tokens"];
const TARGETS = { tokens: BY_TOKEN, sentences: ["targets"], firsts: ["targets"], lasts: ["targets"] };
const INSTANCES = { owners: ["instances"], frames: ["instances"], roles: ["instances", "roles"] };

/** The networks, as `training/framespan_training/graphs.py` writes them. */
const LAYOUTS = {
  encoder: {
    inputs: {
      pieces: BY_PIECE,
      cases: BY_PIECE,
      mask: BY_PIECE,
      firstPieces: BY_TOKEN,
      lastPieces: BY_TOKEN,
    },
    outputs: { tokens: BY_TOKEN, pairs: BY_PAIR },
    measure: "pieces",
  },
  syntax: {
    inputs: { tokens: BY_TOKEN, pairs: BY_PAIR, lengths: ["sentences"] },
    outputs: { states: BY_TOKEN, tags: BY_TOKEN, lemmaRules: BY_TOKEN, arcs: BY_PAIR },
    measure: "tokens",
  },
  relations: {
    inputs: { states: BY_TOKEN, pairs: BY_PAIR, heads: BY_TOKEN },
    outputs: { relations: BY_TOKEN },
    measure: "heads",
  },
  targets: {
    inputs: { ...TARGETS, owners: ["units"], units: ["units"], features: ["units"] },
    outputs: { frameScores: ["targets"], absentScores: ["targets"], unitScores: ["units"] },
    pointers: { sentences: "sentences", owners: "targets" },
    measure: "tokens",
  },
  sequence: {
    inputs: { ...TARGETS, ...INSTANCES, pairs: BY_PAIR, marks: ["targets", "tokens"], lengths: ["targets"] },
    outputs: {
      states: ["targets", "tokens"],
      begin: ["instances", "tokens", "roles"],
      inside: ["instances", "tokens", "roles"],
      transitions: [],
    },
    pointers: { sentences: "sentences", owners: "targets" },
    measure: "marks",
  },
  relational: {
    inputs: {
      ...INSTANCES,
      states: ["targets", "tokens"],
      starts: ["targets", "spans"],
      ends: ["targets", "spans"],
    },
    // The last axis keeps its padding, since it is one longer than the roles.
    outputs: { scores: ["instances", "spans"] },
    pointers: { owners: "targets" },
    fillers: { ends: 1 },
    measure: "states",
  },
} satisfies Record<string, Layout<string>>;

export type Graphs = {
  [Name in keyof typeof LAYOUTS]: Graph<keyof (typeof LAYOUTS)[Name]["outputs"] & string>;
};

/** The encoder's vectors for the tokens of a window, and for their pairs. */
export type Encoding = Awaited<ReturnType<Graphs["encoder"]>>;

export async function loadGraphs(bundle: Bundle, device: Device): Promise<Graphs> {
  const graphs: Record<string, Graph> = {};
  for (const [name, layout] of Object.entries<Layout<string>>(LAYOUTS)) {
    const graph = await loadGraph(
      pathIn(bundle, `${name}.${device.batched ? "float" : "int8"}.onnx`),
      device.provider,
    );
    graphs[name] = device.batched ? batched(graph, layout) : graph;
  }
  return graphs as Graphs;
}

/** How the graphs are told where some targets are. */
export function targetFeeds(targets: readonly number[][]): Record<"sentences" | "firsts" | "lasts", Tensor> {
  return {
    sentences: integers(targets.map(() => 0)),
    firsts: integers(targets.map((tokens) => tokens[0]!)),
    lasts: integers(targets.map((tokens) => tokens.at(-1)!)),
  };
}

/** How the encoder is given one window. */
export function encoderFeeds({ pieces, cases, bounds }: EncoderInput): Feeds {
  return {
    pieces: integerRows([pieces]),
    cases: integerRows([cases]),
    mask: integerRows([pieces.map(() => 1)]),
    firstPieces: integerRows([bounds.slice(0, -1)]),
    lastPieces: integerRows([bounds.slice(1).map((bound) => bound - 1)]),
  };
}
