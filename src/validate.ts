import { z } from "zod";
import type { FramespanError } from "./errors.js";

/** Checks a value against a schema. `fail` gets the first problem, as in `targets[0].spans: expected array`. */
export function validate<T>(
  schema: z.ZodType<T>,
  value: unknown,
  fail: (problem: string) => FramespanError,
): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  const problem = message.replace(/^Invalid (input|option): |^Too (big|small): /, "");
  throw fail(path.length > 0 ? `${z.core.toDotPath(path)}: ${problem}` : problem);
}
