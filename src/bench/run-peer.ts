import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { FramespanError, messageOf } from "../errors.js";

/** Runs the program that a flag names, and gives the microseconds from its start to its end. */
export async function runPeer(flag: string, program: string, args: string[]): Promise<number> {
  const failure = (what: string): FramespanError =>
    new FramespanError("INVALID_OPTION", `The program given as ${flag}, ${program}, ${what}`);
  const start = performance.now();
  const child = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"] });
  const [[code, signal], complaints] = await Promise.all([once(child, "exit"), text(child.stderr)]).catch(
    (error: unknown) => {
      throw failure(`cannot be run: ${messageOf(error)}.`);
    },
  );
  const microseconds = 1000 * (performance.now() - start);
  const lastWords = complaints.trim().split("\n").at(-1);
  if (code !== 0)
    throw failure(`stopped with ${signal ?? `exit code ${code}`}${lastWords ? `: ${lastWords}` : "."}`);
  return microseconds;
}
