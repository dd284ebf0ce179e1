import { destination, type Logger, pino, stdTimeFunctions } from "pino";

/** If the log is not being read, lines past this many bytes are dropped, and the server goes on. */
const MAX_BACKLOG = 4_000_000;

/** Lines are written when this many bytes wait, or after this many milliseconds. Each write wakes a thread. */
const BATCHES = { minLength: 4096, periodicFlush: 100 };

/** Writes one JSON object a line to standard error. */
export function createLogger(level: string): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  const stream = destination({ dest: 2, sync: false, maxLength: MAX_BACKLOG, ...BATCHES });
  return pino({ level, base: null, formatters, timestamp: stdTimeFunctions.isoTime }, stream);
}

/** An error's message may quote a user's text, so it is logged only at the level `debug`. */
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
  const detail = logger.isLevelEnabled("debug") ? message : undefined;
  logger.error({ error: name, code, message: detail, stack: frames.map((line) => line.trim()) }, "fault");
}
