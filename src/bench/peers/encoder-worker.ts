import { modelHostOn } from "../../host/model-host.js";
import { serveJobs } from "../../host/serve-jobs.js";
import type { AnalyserSetup } from "../../host/start-analyser.js";
import { loadEncoder } from "../../models/encoder-crf/encoder.js";
import type { EncoderInput } from "../../models/encoder-crf/window.js";

/** The encoder's input for each window of a sentence. */
export type EncoderJob = EncoderInput[];

// Answers with the number of token vectors that the encoder gave for each window.
serveJobs<AnalyserSetup, EncoderJob, number[]>(async ({ bundle, device }) => {
  const encode = await loadEncoder(bundle, modelHostOn(device)(bundle));
  return async (windows) => {
    const counts: number[] = [];
    for (const input of windows) counts.push((await encode(input)).tokens.dims[1]!);
    return counts;
  };
});
