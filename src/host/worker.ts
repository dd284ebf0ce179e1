import type { Analysis, SentenceJob } from "../parser/analysis.js";
import { serveJobs } from "./serve-jobs.js";
import { type AnalyserSetup, startAnalyser } from "./start-analyser.js";

serveJobs<AnalyserSetup, SentenceJob, Analysis>(async (setup) => {
  const analyser = await startAnalyser(setup);
  return (job) => analyser.analyse(job);
});
