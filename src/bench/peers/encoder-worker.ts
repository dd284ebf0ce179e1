import { modelHostOn } from "../../host/model-host.js";
import { serveJobs } from "../../host/serve-jobs.js";
import type { AnalyserSetup } from "../../host/start-analyser.js";
import { encoderFeeds, loadGraphs } from "../../models/encoder-crf/graphs.js";
import type { EncoderInput } from "../../models/encoder-crf/window.js";

/** The encoder's input for each window of a sentence. */
export type EncoderJob = EncoderInput[];

// Answers with the number of token vectors that the encoder gave for each window.
serveJobs<AnalyserSetup, EncoderJob, number[]>(async ({ bundle, device }) => {
  const { encoder } = await loadGraphs(bundle, modelHostOn(device)(bundle).loadGraph);
  return async (windows) => {
    const counts: number[] = [];
    for (const input of windows) counts.push((await encoder(encoderFeeds(input))).tokens.dims[1]!);
    return counts;
  };
});
