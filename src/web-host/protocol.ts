import type { ErrorReport } from "../errors.js";
import type { FailedRecord } from "../parser/document.js";
import type { Input } from "../parser/input.js";
import type { Catalogue, Provider } from "./catalogue.js";
import type { LoadProgress } from "./options.js";

/** The first message to the worker. Its `options` are the caller's, and are not yet checked. */
export interface LoadRequest {
  folder: string;
  catalogue: Catalogue;
  options: object;
}

/** One call to the parser. The page streams `SentInput`s through one port, and the worker parts through the other. */
export interface ParseRequest {
  options: object;
  inputs: MessagePort;
  parts: MessagePort;
}

/** An input, or why it could not be copied to the worker. */
export type SentInput = { input: Input } | FailedRecord;

export type ToWorker = { load: LoadRequest } | { parse: ParseRequest };

export type FromWorker =
  | { progress: LoadProgress }
  | { warning: string }
  /** Sent again if a GPU fails and the CPU takes over. */
  | { ready: { decoder: string; device: Provider } }
  | { failed: ErrorReport };
