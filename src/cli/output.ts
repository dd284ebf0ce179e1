import { once } from "node:events";
import { printable } from "../output/pretty.js";

/** Writes data to standard output, no faster than it is read. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Writes progress or a warning to standard error. */
export function warn(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}
