// Builds the explorer for a file host, with a worker in place of the server. `framespan web site` adds the model.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import explorer from "./vite.config.js";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const read = (path: string) => readFileSync(here(path), "utf8");

const SERVICE_WORKER = "service-worker.js";

/** A file host sends no policy, so the page has its own. It can call no other host. */
const POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

/** Builds the worker with the page. Vite would build it apart, and leave its libraries out of licences.txt. */
const workerUrl: Plugin = {
  name: "worker-url",
  resolveId: (id) => (id === "virtual:worker-url" ? `\0${id}` : null),
  load(id) {
    if (id !== "\0virtual:worker-url") return null;
    const chunk = this.emitFile({ type: "chunk", id: here("../src/site/worker.ts") });
    return `export default import.meta.ROLLUP_FILE_URL_${chunk};`;
  },
};

/** Adds the policy, and the service worker with its list of files. */
const staticSite: Plugin = {
  name: "static-site",
  enforce: "post",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "content-security-policy", content: POLICY } },
  ],
  buildStart() {
    this.emitFile({ type: "chunk", id: here("src/site/service-worker.ts"), fileName: SERVICE_WORKER });
  },
  generateBundle(_, { [SERVICE_WORKER]: script, ...others }) {
    if (script?.type !== "chunk") throw new Error("The service worker was not built.");
    const files = new Set(["index.html", ...Object.keys(others), ...readdirSync(here("public"))]);
    script.code = `const FILES = ${JSON.stringify([...files])};\n${script.code}`;
  },
};

export default defineConfig({
  ...explorer,
  root: here("."),
  plugins: [workerUrl, staticSite],
  define: {
    SCHEMA: JSON.stringify(read("../schema.graphql")),
    VERSION: JSON.stringify(JSON.parse(read("../package.json")).version),
  },
  resolve: {
    alias: [
      { find: /^\..*\/transport\.js$/, replacement: here("src/site/transport.ts") },
      { find: "node:timers/promises", replacement: here("../src/site/timers.ts") },
    ],
  },
  build: {
    ...explorer.build,
    outDir: here("../dist/web-site"),
    rolldownOptions: { ...explorer.build?.rolldownOptions, input: here("index.html") },
  },
});
