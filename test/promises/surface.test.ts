import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cli.js";
import { serve } from "../support/server.js";
import { commandSurface } from "./command-surface.js";
import { librarySurface } from "./library-surface.js";
import { outputSurface } from "./output-surface.js";
import { questionSurface } from "./question-surface.js";
import { schemaSurface } from "./schema-surface.js";

const RECORD = "test/promises/surface.txt";
const ROUTES = ["/", "/graphiql.html", "/healthz", "/readyz", "/metrics"];

const scratch = scratchFolder();
const { url } = await serve();

// A line may go only if no program that follows the docs breaks, or if users gain and CHANGELOG.md has the upgrade step.
test("nothing public goes or appears unless the record is changed with it", async () => {
  const routes = ROUTES.map(
    async (route) => `route GET ${route} ${(await fetch(new URL(route, url))).status}`,
  );
  const current = new Set([
    ...librarySurface(),
    ...questionSurface(),
    ...commandSurface(),
    ...schemaSurface(readFileSync("schema.graphql", "utf8")),
    ...(await Promise.all(routes)),
    ...(await outputSurface(scratch)),
  ]);
  const recorded = new Set(readFileSync(RECORD, "utf8").split(/\r?\n/).filter(Boolean));
  if (process.env.FRAMESPAN_RECORD_SURFACE) {
    for (const line of current) recorded.add(line);
    writeFileSync(RECORD, `${[...recorded].sort().join("\n")}\n`);
  }
  expect(
    [...recorded].filter((line) => !current.has(line)),
    "Users' programs may rely on these. If users gain by the change, remove the lines and add the upgrade step to CHANGELOG.md",
  ).toEqual([]);
  expect(
    [...current].filter((line) => !recorded.has(line)),
    "Record these with FRAMESPAN_RECORD_SURFACE=1",
  ).toEqual([]);
});
