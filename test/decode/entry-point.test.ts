import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import ts from "typescript";
import { expect, test } from "vitest";
import * as entry from "../../src/decode/index.js";

test("the entry point exports its public names and no others", () => {
  expect(Object.keys(entry).sort()).toEqual([
    "DECODER_NAMES",
    "Decoders",
    "formatFactorGraphs",
    "parseFactorGraphs",
  ]);
});

test("it runs with nothing of Node: no modules but its own, and no globals but the language's and atob", async () => {
  const globals = { atob };
  const modules = new Map<string, unknown>();
  const load = (specifier: string): unknown => {
    if (modules.has(specifier)) return modules.get(specifier);
    expect(specifier).toMatch(/^\.\/[\w.-]+\.js$/);
    const source = readFileSync(
      new URL(`../../src/decode/${specifier.replace(/js$/, "ts")}`, import.meta.url),
      "utf8",
    );
    const code = ts.transpile(source, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 });
    modules.set(
      specifier,
      runInNewContext(`(require, exports) => { ${code}\n return exports; }`, globals)(load, {}),
    );
    return modules.get(specifier);
  };
  const { Decoders, parseFactorGraphs } = load("./index.js") as typeof entry;
  const [graph] = parseFactorGraphs("2\n1\n1\n3\nXOR 2 1 2\n");
  expect((await Decoders.load()).solveGraph(graph!).objective).toBe(3);
}, 120_000);
