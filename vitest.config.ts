import { configDefaults, defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // By default a core is left free, which on two cores is half of them.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "quick",
          exclude: [...configDefaults.exclude, "test/full/**"],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
      // These need the corpora, in the folder that FRAMESPAN_DATA names, or Python.
      {
        test: {
          name: "full",
          include: ["test/full/**/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
