import type { BreakdownKind } from "../../evaluate/breakdowns.js";
import type { Given } from "../../evaluate/predict.js";
import type { ParserFlags } from "../options.js";

export interface EvalFlags extends ParserFlags {
  framenet?: string;
  split: "dev" | "test";
  gold?: string;
  propbank?: string;
  treebank?: string;
  factuality?: string;
  gum?: string;
  gap?: string;
  exemplars?: boolean;
  asTyped?: boolean;
  given: Given;
  predictions?: string;
  savePredictions?: string;
  against?: string;
  by?: BreakdownKind[];
  figure?: string;
  encoding: string;
  json?: boolean;
}
