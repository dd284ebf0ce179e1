import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Decoders } from "../../../src/decode/index.js";
import { forSeeds, randomProblem } from "../../decode/random.js";
import { open } from "./browser.js";

const ORIGIN = "http://127.0.0.1";

test("the decoders load in a browser as they are, and answer as in Node", async () => {
  const problems: ReturnType<typeof randomProblem>[] = [];
  forSeeds(20, (random) => {
    problems.push(randomProblem(random, { tokens: 20, targets: 5, frames: 3, roles: 6, candidates: 12 }));
  });
  const page = await open("about:blank", { api: ORIGIN });
  await page.route(`${ORIGIN}/**`, (route) => {
    const { pathname } = new URL(route.request().url());
    return pathname.endsWith(".js")
      ? route.fulfill({ contentType: "text/javascript", body: readFileSync(join("dist", pathname)) })
      : route.fulfill({ contentType: "text/html", body: "" });
  });
  await page.goto(`${ORIGIN}/`);
  const answers = await page.evaluate(`import("/decode/index.js")
    .then(({ Decoders }) => Decoders.load())
    .then((decoders) => ${JSON.stringify(problems)}.map((problem) => decoders.decode(problem)))`);
  const decoders = await Decoders.load();
  expect(answers).toEqual(problems.map((problem) => decoders.decode(problem)));
});
