import { expect, test } from "vitest";
import { recordWorkload } from "../../src/bench/record.js";
import { withRelease } from "../../src/corpora/framenet/release.js";
import { readSplit } from "../../src/corpora/framenet/splits.js";
import { Decoders } from "../../src/decode/index.js";
import { readLexicon } from "../../src/host/bundle-files.js";
import { openBundle } from "../../src/host/open-bundle.js";
import { checkRecord } from "../../src/parser/input.js";
import { checkParseOptions } from "../../src/parser/options.js";
import { planSentences } from "../../src/parser/plan.js";
import { CPU } from "../../src/runtime/device.js";
import { jointScore } from "../decode/enumerate.js";
import { solveWithHighs } from "../decode/highs.js";
import { corpus } from "./data.js";

test("joint, ad3 and HiGHS reach the same objective on the graph of every annotated dev sentence", async () => {
  const dev = await withRelease(corpus("framenet_v17"), (release) => readSplit(release, "dev"));
  const bundle = await openBundle();
  const lexicon = await readLexicon(bundle);
  // With the gold targets given, every sentence has a graph whatever targets the model would find.
  const jobs = dev
    .filter(({ frames }) => frames.length > 0)
    .flatMap(({ text, frames }) => {
      const record = checkRecord({ text, targets: frames.map(({ target }) => ({ spans: target })) });
      return Array.from(
        planSentences(record, checkParseOptions({ sentences: "given" }), lexicon),
        ({ job }) => job,
      );
    });
  const { problems } = await recordWorkload({ bundle, device: CPU, decoder: "joint" }, jobs);
  expect(jobs).toHaveLength(328);
  expect(problems.length).toBeGreaterThanOrEqual(jobs.length);

  const decoders = await Decoders.load();
  let argumentCount = 0;
  for (const problem of problems) {
    const best = solveWithHighs(decoders.factorGraph(problem)).objective;
    for (const decoder of ["joint", "ad3"] as const) {
      const { status, objective, targets } = decoders.decode(problem, { decoder });
      expect(status).toBe("optimal");
      expect(objective).toBeCloseTo(best, 5);
      expect(jointScore(problem, targets)).toBeCloseTo(best, 5);
      if (decoder === "joint") argumentCount += targets.flatMap(({ candidates }) => candidates).length;
    }
  }
  expect(argumentCount).toBeGreaterThan(jobs.length);
});
