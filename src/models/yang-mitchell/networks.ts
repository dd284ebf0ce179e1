import type { Device } from "../../runtime/device.js";
import { type Feeds, type Graph, integers, loadGraph } from "../../runtime/onnx.js";
import type { NetworkName } from "./files.js";

interface Outputs {
  sequence: "begin" | "inside" | "transitions";
  relational: "emptyScores" | "roleScores";
  frames: "frameScores" | "absentScore" | "unitScores";
}

/** A graph of `training/framespan_training/yang_mitchell/graphs.py`. It takes one target at a time. */
export type Network<Name extends NetworkName> = Graph<Outputs[Name]>;

export function loadNetwork<Name extends NetworkName>(
  name: Name,
  pathOf: (file: string) => string,
  { provider }: Pick<Device, "provider">,
): Promise<Network<Name>> {
  return loadGraph(pathOf(`${name}.${provider === "cpu" ? "int8" : "float"}.onnx`), provider);
}

export function feedsOf(lists: Record<string, number[]>): Feeds {
  return Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, integers(list)]));
}
