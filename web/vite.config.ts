import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  // Relative, so that the explorer also works under a proxy's prefix.
  base: "./",
  build: {
    outDir: here("../dist/web"),
    emptyOutDir: true,
    license: { fileName: "licences.txt" },
    // The content security policy allows no font or script from a data URL.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      // "use client" in React libraries means nothing without a server that renders.
      checks: { moduleLevelDirective: false },
      input: [here("index.html"), here("graphiql.html")],
    },
  },
  css: {
    postcss: {
      plugins: [
        {
          // GraphiQL's style sheet embeds 350 kB of fonts, without their licences.
          postcssPlugin: "drop-embedded-fonts",
          AtRule: { "font-face": (rule) => void (String(rule).includes("data:") && rule.remove()) },
        },
      ],
    },
  },
  server: { proxy: { "^/(graphql|export)": "http://127.0.0.1:4000" } },
});
