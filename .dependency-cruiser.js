// The rules on imports, which `npm run lint` checks. docs/architecture.md explains the layers.
import { readFileSync } from "node:fs";

/** The folders of src/, from the bottom. A folder may import from its own layer and from those before it. */
const LAYERS = [
  // The helpers that stand directly in src/ are part of the bottom layer.
  ["text/", "(?!index)[^/]+$"],
  ["lexicon/"],
  ["decode/"],
  ["runtime/"],
  ["models/"],
  ["parser/"],
  ["references/"],
  ["browser/"],
  ["web-host/"],
  ["host/", "index\\.ts$"],
  ["files/"],
  ["corpora/"],
  ["fields/"],
  ["input/"],
  ["output/"],
  ["annotations/"],
  ["evaluate/"],
  ["training/"],
  ["experiments/"],
  ["bench/"],
  ["store/"],
  ["jobs/"],
  ["server/"],
  ["site/"],
  ["publish/"],
  ["cli/"],
].map((layer) => layer.map((pattern) => `^src/${pattern}`));

/** What must run in a browser too. The compiler checks the same files without Node's globals. */
const PORTABLE = JSON.parse(
  readFileSync(new URL("tsconfig.portable.json", import.meta.url), "utf8"),
).include.map((path) => `^${path}(/|$)`);

/** The packages that portable code may import. */
const PORTABLE_PACKAGES = ["(^|/)node_modules/zod/"];

const error = (name, comment, from, to) => ({ name, comment, severity: "error", from, to });

export default {
  forbidden: [
    error("no-circle", "Move what both files need into a third.", {}, { circular: true }),
    ...LAYERS.map((layer, level) =>
      error(
        "against-the-layers",
        "A folder may import only from the layers below it.",
        { path: layer },
        { path: "^src/", pathNot: LAYERS.slice(0, level + 1).flat() },
      ),
    ),
    error(
      "not-in-a-layer",
      "Give the new folder a place in LAYERS, and a row in docs/architecture.md.",
      { path: "^src/", pathNot: LAYERS.flat() },
      {},
    ),
    error(
      "not-portable",
      "This folder must run in a browser. Have the host pass in what it needs.",
      // That one file has the types of onnxruntime-web.
      { path: PORTABLE, pathNot: "^src/web-host/worker/onnx\\.ts$" },
      { pathNot: [...PORTABLE, ...PORTABLE_PACKAGES] },
    ),
  ],
  options: {
    // Imports of types count too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: ["node_modules", "^dist/"] },
    exclude: { path: "\\.generated\\." },
  },
};
