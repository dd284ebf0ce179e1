import { createRequire } from "node:module";
import { arch, availableParallelism, cpus, platform } from "node:os";
import { Decoders } from "../decode/index.js";
import { FramespanError } from "../errors.js";
import { readLexicon } from "../host/bundle-files.js";
import { startOn } from "../host/choose-device.js";
import { chooseDecoder } from "../host/decoder-module.js";
import { onnxRuntime } from "../host/onnx-runtime.js";
import { openBundle } from "../host/open-bundle.js";
import type { ReadOptions } from "../input/read-records.js";
import { checkRecord } from "../parser/input.js";
import { checkParseOptions } from "../parser/options.js";
import { planSentences } from "../parser/plan.js";
import { recordWorkload } from "./record.js";
import { CLASHING_TEXT, recordHardWorkload } from "./record-hard.js";
import { readSample } from "./sample.js";
import { sum } from "./statistics.js";
import { syntheticWorkload } from "./synthetic.js";

/** How many sentences the synthetic 1× workload has. The 10× one has a tenth as many. */
const SYNTHETIC_SENTENCES = { full: 100, quick: 10 };

export interface InputOptions {
  /** A text file. By default, the one that comes with framespan. */
  input?: string | undefined;
  /** How to read `input`. */
  read: ReadOptions;
  maxSentences: number;
  seed: number;
  quick: boolean;
  model?: string | undefined;
  decoder: string;
  onProgress(message: string): void;
}

/** Reads the text, records the bundle's score tables for it, and makes the synthetic ones. */
export async function prepare({
  input,
  read,
  maxSentences,
  seed,
  quick,
  model,
  decoder: named,
  onProgress,
}: InputOptions) {
  const text = await readSample(input, maxSentences, read);
  const bundle = await openBundle(model);
  const decoder = chooseDecoder(bundle.manifest, named);
  const lexicon = await readLexicon(bundle);
  const setup = await startOn("cpu", async (device) => ({ bundle, device, decoder }), onProgress);
  const jobsOf = (sample: string) =>
    Array.from(planSentences(checkRecord(sample), checkParseOptions({}), lexicon), ({ job }) => job);
  const jobs = jobsOf(text);

  onProgress("Recording the score tables.");
  const real = await recordWorkload(setup, jobs);
  if (real.problems.length === 0)
    throw new FramespanError(
      "INVALID_INPUT",
      "The model finds no frame in the text, so there is nothing to decode.",
    );
  const count = SYNTHETIC_SENTENCES[quick ? "quick" : "full"];
  const hard = await recordHardWorkload(setup, jobsOf(await readSample(CLASHING_TEXT, maxSentences)));
  const workloads = [
    real,
    // A bundle of another inventory may find no target in that text.
    ...(hard.problems.length > 0 ? [hard] : []),
    syntheticWorkload(1, count, seed),
    syntheticWorkload(10, count / 10, seed),
  ];
  const decoders = await Decoders.load();

  const about = {
    version: createRequire(import.meta.url)("../../package.json").version as string,
    bundle: bundle.id,
    cpu: { model: cpus()[0]?.model ?? arch(), cores: availableParallelism() },
    platform: `${platform()} ${arch()}`,
    node: process.versions.node,
    onnxruntime: onnxRuntime().onnx.env.versions.common,
    seed,
    quick,
    input: {
      file: input ?? null,
      sentences: jobs.length,
      tokens: sum(jobs.map(({ tokens }) => tokens.length)),
    },
  };
  return { about, setup, lexicon, text, jobs, workloads, decoders };
}

export type About = Awaited<ReturnType<typeof prepare>>["about"] & { checksum: string };
