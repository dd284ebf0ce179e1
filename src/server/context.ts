import type { Frame, Role } from "../lexicon/inventory.js";
import type { Argument } from "../parser/document.js";
import type { Parser } from "../parser/parser.js";

/** What every resolver of one request is given. */
export interface Context {
  parser: Parser;
  /** Aborted when the client has gone. */
  signal: AbortSignal;
}

/** A role's name means nothing without its frame, so these carry it along. */
export interface FramedRole extends Role {
  frame: Frame;
}

export interface FramedArgument extends Argument {
  frame: Frame;
}
