import { destination, type Logger, pino, stdTimeFunctions } from "pino";

/** Writes one JSON object a line to standard error. */
export function createLogger(level: string): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: null, formatters, timestamp: stdTimeFunctions.isoTime }, destination(2));
}

/** An error's message may quote a user's text, so only its kind and its place are logged. */
export function logFault(logger: Logger, error: unknown): void {
  const {
    name,
    message,
    stack = "",
    code,
  } = (error instanceof Error ? error : new Error()) as NodeJS.ErrnoException;
  const frames = stack
    .replace(message, "")
    .split("\n")
    .filter((line) => /^\s+at /.test(line));
  logger.error({ error: name, code, stack: frames.map((line) => line.trim()) }, "fault");
}
