/** Stable codes that programs may branch on. The wording of a message may change; its code does not. */
export type ErrorCode =
  | "INVALID_INPUT"
  | "INVALID_OPTION"
  | "INPUT_TOO_LARGE"
  | "UNKNOWN_FRAME"
  | "BUNDLE_MISSING"
  | "BUNDLE_DAMAGED"
  | "BUNDLE_UNSUPPORTED"
  | "FRAMENET_UNREADABLE"
  | "DEVICE_UNAVAILABLE"
  | "PARSER_CLOSED"
  | "WORKER_FAILED"
  | "TRAINING_FAILED"
  | "OVERLOADED"
  | "QUERY_TOO_COMPLEX"
  | "UNAUTHENTICATED"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "BAD_REQUEST"
  | "DOWNLOAD_FAILED"
  | "STORE_CLOSED"
  | "STORE_MISSING"
  | "STORE_DAMAGED"
  | "STORE_UNSUPPORTED"
  | "STORE_UNWRITABLE"
  | "BYTES_REMAIN"
  | "UNKNOWN_ROLE"
  | "UNKNOWN_CORPUS"
  | "CORPUS_CHANGED"
  | "REPARSE_NEEDED"
  | "MODEL_MISMATCH"
  | "QUEUE_UNAVAILABLE"
  | "INTERNAL";

/** A failure whose message is written for the user, and is shown without a stack trace. */
export class FramespanError extends Error {
  override readonly name = "FramespanError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** An error as plain data, to cross a process boundary or stand in an output file. */
export interface ErrorReport {
  code: ErrorCode;
  message: string;
}

export function reportOf(error: unknown): ErrorReport {
  return { code: error instanceof FramespanError ? error.code : "INTERNAL", message: messageOf(error) };
}

export function errorOf({ code, message }: ErrorReport): FramespanError {
  return new FramespanError(code, message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function closedError(): FramespanError {
  return new FramespanError("PARSER_CLOSED", "The parser has been closed.");
}
