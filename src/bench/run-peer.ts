import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { FramespanError, messageOf } from "../errors.js";

/** Where each flag's program usually is, in the folder that a user may name by mistake. */
const USUAL_PATHS = { "--ad3": "ad3_multi", "--python": "bin/python" };

/** Runs the program that a flag names, and gives the microseconds from its start to its end. */
export async function runPeer(
  flag: keyof typeof USUAL_PATHS,
  program: string,
  args: string[],
): Promise<number> {
  const failure = (what: string): FramespanError =>
    new FramespanError("INVALID_OPTION", `The program given as ${flag}, ${program}, ${what}`);
  const start = performance.now();
  const child = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"] });
  const [[code, signal], complaints] = await Promise.all([once(child, "exit"), text(child.stderr)]).catch(
    (error: unknown) => {
      if (existsSync(program) && statSync(program).isDirectory())
        throw failure(`is a folder. Name the program itself, such as ${join(program, USUAL_PATHS[flag])}.`);
      throw failure(`cannot be run: ${messageOf(error)}.`);
    },
  );
  const microseconds = 1000 * (performance.now() - start);
  const lastWords = complaints.trim().split("\n").at(-1);
  if (code !== 0)
    throw failure(`stopped with ${signal ?? `exit code ${code}`}${lastWords ? `: ${lastWords}` : "."}`);
  return microseconds;
}
