// Bundles the Web Worker of `framespan/web` into one file, so that a page can start it from cached bytes.
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  publicDir: false,
  build: {
    outDir: here("../dist/web-worker"),
    emptyOutDir: true,
    license: { fileName: "licences.txt" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    modulePreload: false,
    rolldownOptions: {
      input: here("../src/web-host/worker/main.ts"),
      output: { entryFileNames: "worker.js", codeSplitting: false },
    },
  },
});
