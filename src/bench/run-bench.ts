import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { isDecoderName, loadDecoderModule } from "../host/decoder-module.js";
import { ENCODER_CRF } from "../models/encoder-crf/files.js";
import type { DeviceChoice } from "../runtime/device.js";
import { type Comparison, comparisonsOf, type Heat } from "./comparison.js";
import { describeWorkload } from "./describe-workload.js";
import { exportFilesOf } from "./export-files.js";
import { checkPython } from "./peers/check-python.js";
import { buildAd3Timer, raceAd3 } from "./peers/race-ad3.js";
import { raceEncoder } from "./peers/race-encoder.js";
import { loadHighs, raceHighs } from "./peers/race-highs.js";
import { raceModule } from "./peers/race-module.js";
import { raceT5 } from "./peers/race-t5.js";
import { raceTorch } from "./peers/race-torch.js";
import { raceTypeScript } from "./peers/race-typescript.js";
import { withWarmParser } from "./peers/warm-parser.js";
import { type About, type InputOptions, prepare } from "./prepare.js";
import { runPeer } from "./run-peer.js";
import { type DecoderReport, timeDecoders } from "./time-decoders.js";
import { type DeviceReport, timeDevice } from "./time-device.js";
import { type StageReport, timeStages } from "./time-stages.js";

/** The seconds that one measurement takes. Those of whole sentences take a multiple of it. */
const SECONDS = { full: 0.5, quick: 0.02 };

export interface BenchOptions extends InputOptions {
  workers?: number | undefined;
  /** A device to time the parser on, beside the CPU. */
  device?: DeviceChoice | undefined;
  /** The path of `ad3_multi`. */
  ad3?: string | undefined;
  /** The path of a Python that has torch, and pytorch-crf or transformers. */
  python?: string | undefined;
}

export interface BenchReport extends About {
  workloads: (ReturnType<typeof describeWorkload> & { decoders: DecoderReport[] })[];
  pipeline: StageReport & { decoder: string; workers: number };
  comparisons: Comparison[];
  device?: DeviceReport | undefined;
}

export async function runBench(options: BenchOptions): Promise<BenchReport> {
  const { quick, decoder, ad3, python, workers = availableParallelism(), onProgress } = options;
  const seconds = SECONDS[quick ? "quick" : "full"];
  // Each peer is tried first, so that a wrong path fails at once and not after a minute of timing.
  if (ad3 !== undefined)
    await runPeer("--ad3", ad3, [`--file_graphs=${devNull}`, `--file_posteriors=${devNull}`]);
  const has = python === undefined ? undefined : await checkPython(python);
  const { about, setup, lexicon, text, jobs, workloads, decoders } = await prepare(options);
  const module = isDecoderName(decoder) ? undefined : await loadDecoderModule(setup.decoder);

  const device = options.device && (await timeDevice(text, options));
  onProgress("Timing the stages of a parse.");
  const pipeline = { decoder, workers, ...(await timeStages(setup, lexicon, text, 8 * seconds)) };
  const timed: BenchReport["workloads"] = [];
  const heats: Heat[] = [];
  let noT5 = "Name a Python that has torch and transformers with --python.";
  const highs = await loadHighs();
  const scratch = await mkdtemp(join(tmpdir(), "framespan-bench-"));
  try {
    const reference =
      ad3 === undefined ? undefined : { solver: ad3, timer: await buildAd3Timer(ad3, scratch) };
    // The real workload comes first, so that V8 has optimised the decoders only for a parser's own object
    // shapes when it is timed.
    for (const workload of workloads) {
      onProgress(`Timing the decoders on the ${workload.name} workload.`);
      if (workload.name !== "synthetic-10x") {
        const hasTables = workload.chains.length > 0;
        if (hasTables) heats.push(...raceTypeScript(workload, decoders, seconds));
        if (reference) heats.push(...(await raceAd3(workload, decoders, reference, scratch, seconds)));
        if (highs) heats.push(...(await raceHighs(workload, decoders, highs, seconds)));
        if (module) heats.push(raceModule(workload, decoders, module, seconds));
        if (hasTables && python !== undefined && has?.crf)
          heats.push(...(await raceTorch(workload, decoders, python, scratch, seconds)));
      }
      timed.push({
        ...describeWorkload(workload, decoders),
        decoders: timeDecoders(workload, decoders, module, seconds),
      });
    }
    const hasEncoder = setup.bundle.manifest.system === ENCODER_CRF;
    const race = { workers, scratch, seconds: 2 * seconds, quick };
    if (hasEncoder || has?.t5) {
      onProgress("Timing the parser against its peers.");
      await withWarmParser(setup, [text, jobs.length], race, async (ours) => {
        if (hasEncoder) heats.push(await raceEncoder(ours, setup, jobs, race.seconds));
        const t5 = python !== undefined && has?.t5 ? await raceT5(ours, text, python, race) : noT5;
        if (typeof t5 === "string") noT5 = t5;
        else heats.push(...t5);
      });
    }
  } finally {
    await rm(scratch, { recursive: true });
  }
  const noAd3 = "Name the reference solver's ad3_multi with --ad3.";
  const noTables = "This bundle gives the CRF no span marginals to compute, so there are no real tables.";
  const comparisons = comparisonsOf(heats, {
    ad3: noAd3,
    joint: noAd3,
    "joint-packed": noAd3,
    "joint-highs": "Install the npm package highs beside framespan.",
    "joint-module": "Name a module of your own with --decoder.",
    "pipeline-t5": noT5,
    "crf-torch": has?.crf ? noTables : "Name a Python that has torch and pytorch-crf with --python.",
    "crf-typescript": noTables,
    "beam-typescript": noTables,
    "pipeline-encoder": `Only a bundle of the system "${ENCODER_CRF}" has an encoder to run alone.`,
  });
  const { checksum } = exportFilesOf(workloads, decoders);
  return { ...about, checksum, workloads: timed, pipeline, comparisons, device };
}
