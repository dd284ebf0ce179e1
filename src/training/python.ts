import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CACHE_FOLDER } from "../cache-folder.js";
import { FramespanError, messageOf } from "../errors.js";
import { sha256 } from "../sha256.js";

export const TRAINING_FOLDER = fileURLToPath(new URL("../../training", import.meta.url));
const REQUIREMENTS = join(TRAINING_FOLDER, "requirements.txt");
const IS_WINDOWS = process.platform === "win32";

/** The Python that has the pinned packages. Its environment is made on first use, and kept in the user's cache. */
export async function pinnedPython(report: (message: string) => void): Promise<string> {
  const pins = sha256(await readFile(REQUIREMENTS));
  const folder = join(CACHE_FOLDER, `python-${pins.slice(0, 12)}`);
  const python = IS_WINDOWS ? join(folder, "Scripts", "python.exe") : join(folder, "bin", "python");
  const finished = join(folder, "finished");
  if (!existsSync(finished)) {
    report(`Installing PyTorch in ${folder}. This happens once, and takes a few gigabytes.`);
    const base = process.env.FRAMESPAN_PYTHON || (IS_WINDOWS ? "python" : "python3");
    const advice =
      "Training needs Python 3.11 or later with its venv module, as python3 or in FRAMESPAN_PYTHON.";
    await run(base, ["-m", "venv", "--clear", folder], `Making a Python environment failed. ${advice}`);
    await run(
      python,
      ["-m", "pip", "install", "--quiet", "--no-compile", "-r", REQUIREMENTS],
      `Installing the Python packages failed. ${advice}`,
    );
    await writeFile(finished, "");
  }
  return python;
}

/** Runs `training/framespan_training`, which writes its progress to standard error. */
export function runTrainer(python: string, args: string[]): Promise<void> {
  return run(python, ["-m", "framespan_training", ...args, "--end-with-input"], "The trainer stopped.");
}

async function run(command: string, args: string[], failure: string): Promise<void> {
  const env = { ...process.env, PYTHONPATH: TRAINING_FOLDER, HF_HUB_DISABLE_TELEMETRY: "1" };
  const child = spawn(command, args, { env, stdio: ["pipe", process.stderr, "inherit"] });
  const [code, signal] = await once(child, "exit").catch((error: unknown) => {
    throw new FramespanError("TRAINING_FAILED", `${failure} (${messageOf(error)})`);
  });
  if (code !== 0)
    throw new FramespanError("TRAINING_FAILED", `${failure} (${signal ?? `exit code ${code}`})`);
}
