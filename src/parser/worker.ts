import { serveJobs } from "../runtime/serve-jobs.js";
import type { Analysis, SentenceJob } from "./analysis.js";
import { type AnalyserSetup, loadAnalyser } from "./load-analyser.js";

serveJobs<AnalyserSetup, SentenceJob, Analysis>(async (setup) => {
  const analyser = await loadAnalyser(setup);
  return (job) => analyser.analyse(job);
});
