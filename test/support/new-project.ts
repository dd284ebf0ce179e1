import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** What `npm run` sets would lend a new project this checkout's settings and programs. */
export const env = Object.fromEntries(
  Object.entries(process.env)
    .filter(([name]) => !/^(npm_|FRAMESPAN_|NODE_ENV$|VITEST)/.test(name) || name === "npm_config_registry")
    .map(([name, value]) => [
      name,
      name === "PATH" ? value!.replace(/[^:]*node_modules\/\.bin:/g, "") : value,
    ]),
);

export async function run(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1e8 })).stdout;
}
