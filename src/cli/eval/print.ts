import { write } from "../output.js";
import type { EvalFlags } from "./flags.js";

/** Writes what was scored and how it did: the report as JSON, or else its table. */
export function print(
  { json }: EvalFlags,
  about: Record<string, string>,
  report: object,
  table: string,
): Promise<void> {
  const heading = Object.entries(about).map(([key, value]) => `${key}: ${value}`);
  return write(
    json ? `${JSON.stringify({ ...about, ...report }, null, 2)}\n` : `${heading.join(", ")}\n\n${table}`,
  );
}
