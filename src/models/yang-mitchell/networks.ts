import { type Feeds, type Graph, integers } from "../../runtime/graph.js";
import type { NetworkName } from "./files.js";

interface Outputs {
  sequence: "begin" | "inside" | "transitions";
  relational: "emptyScores" | "roleScores";
  frames: "frameScores" | "absentScore" | "unitScores";
}

/** A graph of `training/framespan_training/yang_mitchell/graphs.py`. It takes one target at a time. */
export type Network<Name extends NetworkName> = Graph<Outputs[Name]>;

export function feedsOf(lists: Record<string, number[]>): Feeds {
  return Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, integers(list)]));
}
