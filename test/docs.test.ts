import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { commandSurface } from "./promises/command-surface.js";
import { framespan } from "./support/cli.js";
import { blocksOf } from "./support/docs.js";

const PAGES = [
  "README.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

const COMMANDS = commandSurface().map((line) => line.split(" "));

function run(code: string): string {
  return execFileSync(process.execPath, ["--input-type=module"], { input: code, encoding: "utf8" });
}

test("the README's command prints what it shows, but for the rounding of confidences", async () => {
  const [command, ...shown] = blocksOf("README.md", "console")[0]!.trimEnd().split("\n");
  const { stdout } = await framespan(["parse", /parse "(.*)"/.exec(command!)![1]!]);
  const cellsOf = (output: string) => output.trim().split(/(\d\.\d\d)/);
  expect(cellsOf(stdout).map((cell, place) => (place % 2 ? Number(cell) : cell))).toEqual(
    cellsOf(shown.join("\n")).map((cell, place) => (place % 2 ? expect.closeTo(Number(cell), 1) : cell)),
  );
});

test("the README's program prints what its comment says", () => {
  const [code] = blocksOf("README.md", "js");
  expect(run(code!).trim()).toBe(/\/\/ (.*)/.exec(code!)![1]);
});

test("the library example parses each input", () => {
  expect(run(blocksOf("docs/parsing.md", "js")[0]!)).toBe("1 1\nb 1\n");
});

test("the decoders' examples give the scores that their comments show", () => {
  const code = blocksOf("docs/decoders.md", "ts").join("\n");
  const printed = run(code.replace(/^(decoders\..*?);$/gms, "console.log($1);"));
  const scoresIn = (text: string) =>
    Array.from(text.matchAll(/(?:objective|bound|\{\s+score): ([\d.]+)/g), ([, score]) =>
      Number(score).toFixed(6),
    );
  const shown = scoresIn(code.match(/^\/\/.*/gm)!.join("\n"));
  expect(shown).toHaveLength(7);
  expect(scoresIn(printed)).toEqual(shown);
});

test.each(PAGES)("%s links only to what exists", (page) => {
  const anchorsOf = (path: string) =>
    Array.from(readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm), ([, title]) =>
      title!
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = Array.from(
    readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g),
  ).filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(PAGES)("%s gives commands only flags that they have", (page) => {
  const source = readFileSync(page, "utf8").replaceAll("\\\n", "");
  const unknown = Array.from(source.matchAll(/framespan (\w+) [^`|#\n]*/g)).flatMap(([line, command]) =>
    (line.match(/(?<= )--[a-z][\w-]*/g) ?? []).filter(
      (flag) => flag !== "--help" && !COMMANDS.some((known) => known[2] === command && known.includes(flag)),
    ),
  );
  expect(unknown).toEqual([]);
});
