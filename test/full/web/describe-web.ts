import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { run } from "../../support/new-project.js";
import { testLoading } from "./loading.js";
import { testParsing } from "./parsing.js";
import { testSite } from "./site.js";
import { testViteApp } from "./vite-app.js";

/** The tests of `framespan/web`, in Chromium, for a project that has installed the package and nothing else. */
export function describeWeb(project: string): void {
  const framespan = (...args: string[]) =>
    run(project, join(project, "node_modules/.bin/framespan"), ...args);

  test("the browser's runtime is not installed with it, and the command says how to get it", async () => {
    expect(existsSync(join(project, "node_modules/onnxruntime-web"))).toBe(false);
    await expect(framespan("web", "copy")).rejects.toThrow("npm install --save-dev onnxruntime-web");
    expect(existsSync(join(project, "public"))).toBe(false);
  });

  describe("in a browser", () => {
    beforeAll(async () => {
      await run(
        project,
        "npm",
        "install",
        "--no-audit",
        "--no-fund",
        "--save-dev",
        "onnxruntime-web",
        "vite",
      );
      await framespan("web", "copy");
      await framespan("web", "site", "pages/some/demo");
    });

    testViteApp(project);
    testLoading(project);
    testParsing(project);
    testSite(join(project, "pages"), "/some/demo/");
  });
}
