import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type * as Web from "../../../src/web-host/index.js";
import { writeFiles } from "../../support/corpora.js";
import { type FileHost, hostFiles } from "./file-host.js";

declare global {
  var framespan: typeof Web;
  /** `Parser.load` on the project's model. */
  var load: (options?: Web.ParserOptions) => Promise<Web.Parser>;
  /** What a promise rejects with, as its code or name and then its message. */
  var failureOf: (promise: Promise<unknown>) => Promise<string>;
}

const FILES = {
  "bare.html": '<!doctype html><title>Bare</title><script type="module" src="bare.js"></script>',
  "bare.js": `
    import * as framespan from "./node_modules/framespan/dist/web-host/index.js";
    Object.assign(globalThis, {
      framespan,
      load: (options) => framespan.Parser.load({ model: "public/framespan", device: "cpu", ...options }),
      failureOf: (promise) => promise.then(
        () => "no failure",
        (error) => (error instanceof framespan.FramespanError ? error.code : error.name) + ": " + error.message,
      ),
    });`,
};

/** The strictest policy that the docs allow. Under it, a request to another host fails. */
const POLICY = /`(default-src [^`]+)`/.exec(readFileSync("docs/browser.md", "utf8"))![1];

/** Hosts the project with a page that has only the entry point, as it is in the package, and opens that page. */
export async function openBarePage(
  project: string,
  open: (url: string) => Promise<Page>,
): Promise<{ host: FileHost; page: Page }> {
  const host = await hostFiles(writeFiles(project, FILES), POLICY);
  return { host, page: await open(`${host.origin}/bare.html`) };
}
