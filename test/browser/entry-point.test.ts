import { fileURLToPath } from "node:url";
import { build } from "vite";
import { expect, test } from "vitest";
import * as entry from "../../src/browser/index.js";

test("the entry point exports its public names and no others", () => {
  expect(Object.keys(entry).sort()).toEqual(["FramespanError", "segmentsOf"]);
});

test("it loads nothing of Node, and no dependency", async () => {
  const imported: string[] = [];
  await build({
    configFile: false,
    logLevel: "silent",
    plugins: [
      { name: "list-imports", enforce: "pre", resolveId: (id, by) => void (by && imported.push(id)) },
    ],
    build: {
      write: false,
      lib: { entry: fileURLToPath(new URL("../../dist/browser/index.js", import.meta.url)), formats: ["es"] },
    },
  });
  expect(imported).toContain("./segments.js");
  expect(imported.filter((id) => !id.startsWith("."))).toEqual([]);
});
