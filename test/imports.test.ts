import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "./support/cli.js";
import { writeFiles } from "./support/corpora.js";

const scratch = scratchFolder();

test("the rules on imports refuse a circle, an import against the layers, and Node in a portable folder", () => {
  const cwd = writeFiles(join(scratch, "project"), {
    "src/store/one.ts": 'import "./other.js"; export type One = 1;',
    "src/store/other.ts": 'import type { One } from "./one.js";',
    "src/input/upward.ts": 'import "../store/one.js";',
    "src/models/direct.ts": 'import "node:fs";',
    "src/models/indirect.ts": 'import "../sha256.js";',
    "src/unlisted/new.ts": 'import "../sha256.js";',
    "src/sha256.ts": 'import "node:crypto";',
    "src/host/allowed.ts": 'import "node:fs"; import "../models/direct.js";',
  });
  const program = resolve("node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  const { status, stdout } = spawnSync(
    process.execPath,
    [program, "--config", resolve(".dependency-cruiser.js"), "src"],
    { cwd, encoding: "utf8" },
  );
  expect(
    Array.from(stdout.matchAll(/([\w-]+): (src\S+)/g), ([, rule, file]) => `${rule} ${file}`).sort(),
  ).toEqual([
    "against-the-layers src/input/upward.ts",
    "no-circle src/store/one.ts",
    "not-in-a-layer src/unlisted/new.ts",
    "not-portable src/models/direct.ts",
    "not-portable src/models/indirect.ts",
  ]);
  expect(status).not.toBe(0);
});
