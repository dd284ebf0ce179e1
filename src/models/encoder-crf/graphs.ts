import { type Graph, integers, type Tensor } from "../../runtime/graph.js";
import type { Layout } from "../../runtime/layout.js";
import type { Bundle } from "../bundle.js";
import type { BundleAccess } from "../system.js";

const BY_TOKEN = ["sentences", "tokens"];
const BY_PAIR = ["sentences", "tokens", "tokens"];
const TARGETS = { tokens: BY_TOKEN, sentences: ["targets"], firsts: ["targets"], lasts: ["targets"] };
const INSTANCES = { owners: ["instances"], frames: ["instances"], roles: ["instances", "roles"] };

/**
 * The inputs and outputs of each head, with their axes, as `training/framespan_training/graphs.py` writes
 * them.
 */
const LAYOUTS = {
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
    // The last axis is not named, and so keeps its padding in a batch: it has one more entry than `roles`.
    outputs: { scores: ["instances", "spans"] },
    pointers: { owners: "targets" },
    padding: { ends: 1 },
    measure: "states",
  },
} satisfies Record<string, Layout<string>>;

const WORDS = { tokens: BY_TOKEN, sentences: ["words"], firsts: ["words"] };

/** As `optional_graphs.py` writes them. A bundle has those of the layers that it learnt. */
const OPTIONAL_LAYOUTS = {
  predicates: {
    inputs: {
      ...WORDS,
      pairs: BY_PAIR,
      owners: ["options"],
      rolesets: ["options"],
      lasts: ["options"],
      features: ["options"],
    },
    outputs: { absentScores: ["words"], optionScores: ["options"] },
    pointers: { sentences: "sentences", owners: "words" },
    measure: "tokens",
  },
  factuality: {
    inputs: WORDS,
    outputs: { happened: ["words"] },
    pointers: { sentences: "sentences" },
    measure: "tokens",
  },
  "mention-spans": {
    inputs: { tokens: BY_TOKEN, pairs: BY_PAIR, sentences: ["spans"], firsts: ["spans"], lasts: ["spans"] },
    outputs: { scores: ["spans"] },
    pointers: { sentences: "sentences" },
    measure: "tokens",
  },
  mentions: {
    inputs: {
      tokens: BY_TOKEN,
      pairs: BY_PAIR,
      sentences: ["mentions"],
      firsts: ["mentions"],
      lasts: ["mentions"],
    },
    outputs: { types: ["mentions"], vectors: ["mentions"] },
    pointers: { sentences: "sentences" },
    measure: "tokens",
  },
} satisfies Record<string, Layout<string>>;

type GraphsOf<Layouts extends Record<string, Layout<string>>> = {
  [Name in keyof Layouts]: Graph<keyof Layouts[Name]["outputs"] & string>;
};

export type Graphs = GraphsOf<typeof LAYOUTS> & Partial<GraphsOf<typeof OPTIONAL_LAYOUTS>>;

/** Whether a bundle has one of the optional networks. */
export function hasGraph({ manifest }: Bundle, name: string): boolean {
  return Object.keys(manifest.files).some((file) => file.startsWith(`${name}.`) && file.endsWith(".onnx"));
}

export async function loadGraphs(bundle: Bundle, loadGraph: BundleAccess["loadGraph"]): Promise<Graphs> {
  const graphs: Record<string, Graph> = {};
  for (const [name, layout] of Object.entries<Layout<string>>({ ...LAYOUTS, ...OPTIONAL_LAYOUTS }))
    if (name in LAYOUTS || hasGraph(bundle, name)) graphs[name] = await loadGraph(name, layout);
  return graphs as Graphs;
}

/**
 * The inputs that locate some targets: the first and last token of each, all in sentence 0 until they are
 * batched.
 */
export function targetFeeds(targets: readonly number[][]): Record<"sentences" | "firsts" | "lasts", Tensor> {
  return {
    sentences: integers(targets.map(() => 0)),
    firsts: integers(targets.map((tokens) => tokens[0]!)),
    lasts: integers(targets.map((tokens) => tokens.at(-1)!)),
  };
}
