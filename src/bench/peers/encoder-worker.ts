import { loadGraphs } from "../../models/encoder-crf/graphs.js";
import type { AnalyserSetup } from "../../parser/load-analyser.js";
import { integerRows } from "../../runtime/onnx.js";
import { serveJobs } from "../../runtime/serve-jobs.js";

/** The encoder's inputs for each window of a sentence, by name. */
export type EncoderJob = Record<string, number[]>[];

// Answers with the number of token vectors that the encoder gave for each window.
serveJobs<AnalyserSetup, EncoderJob, number[]>(async ({ bundle, device }) => {
  const { encoder } = await loadGraphs(bundle, device);
  return async (windows) => {
    const counts: number[] = [];
    for (const rows of windows) {
      const feeds = Object.entries(rows).map(([name, row]) => [name, integerRows([row])]);
      counts.push((await encoder(Object.fromEntries(feeds))).tokens.dims[1]!);
    }
    return counts;
  };
});
