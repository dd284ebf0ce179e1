// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work in a fresh clone.
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const BUILT = "dist/.built";
const SOURCES = [
  "src",
  "assembly",
  "scripts",
  "web",
  "schema.graphql",
  "asconfig.json",
  "tsconfig.json",
  "tsconfig.build.json",
  "package-lock.json",
];

/**
 * When a file, or anything in a folder, last changed. It is 0 for what is not there.
 * @param {string} path
 * @returns {number}
 */
function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? readdirSync(path).map((name) => changedAt(join(path, name))) : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside);
}

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", process.stderr, "inherit"] });
  if (status !== 0) process.exit(status ?? 1);
}

// No dependency needs its install script, and that of onnxruntime-node would download the CUDA provider.
const mayBeStale = changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json");
if (mayBeStale && spawnSync("npm ls --include=dev", { shell: true, stdio: "ignore" }).status !== 0) {
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
}
if (Math.max(...SOURCES.map(changedAt)) > changedAt(BUILT)) {
  rmSync("dist", { recursive: true, force: true });
  run("npm run --silent build");
  // npx makes the command executable only when it first links it, and this is a new file.
  chmodSync("dist/cli/main.js", 0o755);
  writeFileSync(BUILT, "");
}
