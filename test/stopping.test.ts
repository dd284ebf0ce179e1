import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { jsonLines, scratchFolder, start } from "./support/cli.js";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

const temporary = scratchFolder();

/** Starts `parse` in a process group of its own, as a shell does, and waits until it writes. */
async function parsing(flags: string[], input: string, { isEndless = false } = {}) {
  const env = { ...process.env, TMPDIR: temporary };
  const child = spawn(process.execPath, [MAIN, "parse", "--workers", "1", ...flags], { detached: true, env });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.on("error", () => {})[isEndless ? "write" : "end"](input);
  // The workers share standard error, so it ends only when they have.
  const ended = Promise.all([text(child.stderr), once(child, "exit")]);
  await once(child.stdout, "data");
  return { child, ended };
}

/** A worker in the middle of a long sentence heeds nothing until that is done. One that is stopped never does. */
function freezeWorkers(parent: number): void {
  const workers = execFileSync("pgrep", ["-P", String(parent)])
    .toString()
    .trim()
    .split("\n");
  for (const worker of workers) process.kill(Number(worker), "SIGSTOP");
}

const TABLE = `text\n${"Mia bought a bike.\n".repeat(3000)}`;

test("a closed pipe ends it quietly, and leaves no process and no copy of the input", async () => {
  const { child, ended } = await parsing(["--input-format", "csv", "--format", "html"], TABLE);
  child.stdout.destroy();
  expect(await ended).toEqual(["", [0, null]]);
  expect(readdirSync(temporary)).toEqual([]);
});

test("a closed standard error does not stop the results", async () => {
  const child = start(["parse", "--workers", "1", "--format", "jsonl"]);
  child.stderr.destroy();
  child.stdin.end('{"text": 1}\n{"text": "Go."}\n');
  expect(jsonLines(await text(child.stdout))).toMatchObject([{ error: {} }, { text: "Go." }]);
});

test("Ctrl-C ends it quietly while it waits for input", async () => {
  const { child, ended } = await parsing(["--sentences", "given"], "Mia left.\n", { isEndless: true });
  process.kill(-child.pid!, "SIGINT");
  expect(await ended).toEqual(["", [null, "SIGINT"]]);
});

test.each(["SIGINT", "SIGTERM"] as const)(
  "%s leaves no busy worker and no copy of the input",
  async (signal) => {
    const { child, ended } = await parsing(["--input-format", "csv", "--format", "csv"], TABLE);
    freezeWorkers(child.pid!);
    process.kill(-child.pid!, signal);
    expect(await ended).toEqual(["", [null, signal]]);
    expect(readdirSync(temporary)).toEqual([]);
  },
);
