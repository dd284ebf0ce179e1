import { z } from "zod";
import { DECODER_NAMES } from "../../decode/index.js";
import { FramespanError } from "../../errors.js";
import type { Analyser } from "../../parser/analyser.js";
import type { Analysis, SentenceJob } from "../../parser/analysis.js";
import { loadAnalyser } from "../../parser/load-analyser.js";
import { invalidOption } from "../../parser/options.js";
import { Pipeline } from "../../parser/pipeline.js";
import { loadLinker } from "../../references/linker.js";
import { referenceStage } from "../../references/stage.js";
import { validate } from "../../validate.js";
import { type Provider, pathsOf, RUNTIMES } from "../catalogue.js";
import { HostedFolder } from "../hosted-folder.js";
import type { LoadProgress } from "../options.js";
import type { FromWorker, LoadRequest } from "../protocol.js";
import { chooseProvider } from "./choose-provider.js";
import { JobRunner } from "./job-runner.js";
import { modelHostOn } from "./model-host.js";
import { Runtime } from "./onnx.js";

const optionsSchema = z.strictObject({
  device: z.enum(["auto", "cpu", "webgpu"]).optional(),
  decoder: z.enum(DECODER_NAMES).optional(),
  workers: z.int().min(1).optional(),
});

/** The limits of the sentences that a GPU works on together. The limit on tokens bounds its tensors. */
const GPU_GROUP = { tokens: 1024, sentences: 32 };

/** Reads the model and one runtime, and puts the pipeline together. If a GPU fails, then or later, the CPU takes over. */
export async function loadPipeline(
  request: LoadRequest,
  send: (message: FromWorker) => void,
): Promise<Pipeline> {
  const options = validate(optionsSchema, request.options, invalidOption);
  const warn = (warning: string): void => send({ warning });
  const folder = new HostedFolder(request.folder, request.catalogue, warn);
  const { bundle } = folder.catalogue;
  const decoder = options.decoder ?? bundle.manifest.decoding.decoder ?? "joint";
  let provider = await chooseProvider(options.device, warn);
  // Whichever runtime is read first also serves on the CPU, so that a second is never downloaded.
  const { script, binary } = RUNTIMES[provider];

  async function analyserOn(
    device: Provider,
    onProgress?: (progress: LoadProgress) => void,
  ): Promise<Analyser> {
    const files = await folder.readAll([binary, script, ...pathsOf(bundle)], onProgress);
    try {
      const runtime = await Runtime.load(files.get(script)!, files.get(binary)!, device);
      return await loadAnalyser(bundle, modelHostOn(runtime, files), decoder);
    } finally {
      // The runtime has copied the weights.
      files.clear();
    }
  }

  let onCpu: Promise<Analyser> | undefined;
  function fallBack(error: unknown): Promise<Analyser> {
    if (!(error instanceof FramespanError && error.code === "DEVICE_UNAVAILABLE")) throw error;
    if (provider === "webgpu") warn(`Running on the CPU, because ${error.message}`);
    provider = "cpu";
    onCpu ??= analyserOn("cpu").catch((failure: unknown) => {
      onCpu = undefined;
      throw failure;
    });
    return onCpu;
  }

  let analyser = await analyserOn(provider, (progress) => send({ progress })).catch((error: unknown) => {
    if (options.device === "webgpu") throw error;
    return fallBack(error);
  });
  async function analyse(job: SentenceJob): Promise<Analysis> {
    try {
      return await analyser.analyse(job);
    } catch (error) {
      analyser = await fallBack(error);
      send({ ready: { decoder, device: provider } });
      return analyser.analyse(job);
    }
  }

  // The CPU takes one sentence at a time, so that another call or a cancellation waits for no more than that.
  const runner = new JobRunner(analyse, ({ tokens }: SentenceJob) =>
    provider === "cpu" ? 1 : Math.max(tokens.length / GPU_GROUP.tokens, 1 / GPU_GROUP.sentences),
  );
  const pipeline = new Pipeline({
    bundle,
    lexicon: analyser.lexicon,
    documentStage: referenceStage(
      await loadLinker(bundle, (file) => folder.read(`${bundle.folder}/${file}`)),
    ),
    capacity: provider === "cpu" ? 4 : GPU_GROUP.sentences,
    runJobs: (jobs, signal, caller) => runner.map(jobs, signal, caller),
  });
  await folder.remember();
  send({ ready: { decoder, device: provider } });
  return pipeline;
}
