import { availableParallelism } from "node:os";
import { FramespanError } from "../errors.js";
import type { SentenceJob } from "../parser/analysis.js";
import { CPU, inBatchesOn } from "../runtime/device.js";
import type { AnalyserPool, StartPool } from "./analyser-pool.js";
import { isDeviceFailure } from "./choose-device.js";
import { readTrial, writeTrial } from "./trial-record.js";

const SENTENCES = [
  "The council approved the plan on Monday .",
  "She told the court that she had never met the man who sold her the car .",
  "After two years of talks , the company agreed to buy its smaller rival for $ 45 million in cash .",
  "Farmers in the north , who lost most of their wheat to the drought , have asked the government to delay the new tax until prices recover next spring .",
];

/** How many sentences a timed pass has: enough to fill a GPU's batches, or a CPU worker's groups. */
const PASS = { gpu: 256, cpu: 48 };

/** The GPU's first passes are slow, since each worker compiles its shaders. It has so many to win. */
const GPU_PASSES = 5;
const GPU_SECONDS = 15;

/**
 * Starts a pool on WebGPU if it analyses more sentences a second than all the cores do, and else throws
 * `DEVICE_UNAVAILABLE`.
 *
 * onnxruntime-node does not say which adapter it has, so the trial is also what keeps out a software driver,
 * which runs on those same cores and many times slower. A win is therefore never taken from the record: the
 * driver may have changed, and the passes compile the shaders that parsing needs anyway.
 *
 * @param file Keeps the CPU's rate and any rejection, so that later starts do not wait for them.
 */
export async function startWebGpuIfFaster(start: StartPool, file: string): Promise<AnalyserPool> {
  const record = await readTrial(file);
  if (record.rejection)
    throw new FramespanError("DEVICE_UNAVAILABLE", `${record.rejection} To try again, delete ${file}.`);
  let gpu: AnalyserPool | undefined;
  try {
    gpu = await start(inBatchesOn("webgpu"));
    if (record.cpuRate === undefined) {
      record.cpuRate = await timeCpu(start);
      await writeTrial(file, record);
    }
    await outrun(gpu, record.cpuRate);
    return gpu;
  } catch (error) {
    await gpu?.pool.close();
    if (isDeviceFailure(error)) await writeTrial(file, { ...record, rejection: error.message });
    throw error;
  }
}

/** One worker's rate, times the cores. That flatters the CPU, so a GPU that is about as fast is not chosen. */
async function timeCpu(start: StartPool): Promise<number> {
  const cpu = await start(CPU, 1);
  try {
    await rateOf(cpu, PASS.cpu);
    return (await rateOf(cpu, PASS.cpu)) * availableParallelism();
  } finally {
    await cpu.pool.close();
  }
}

/** Resolves as soon as a pass of the GPU beats the CPU's rate. */
async function outrun(gpu: AnalyserPool, cpuRate: number): Promise<void> {
  const slower = new FramespanError(
    "DEVICE_UNAVAILABLE",
    `It did not beat the CPU's ${Math.round(cpuRate)} sentences a second.`,
  );
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(slower), 1000 * GPU_SECONDS);
  try {
    for (let pass = 0; pass < GPU_PASSES; pass++)
      if ((await rateOf(gpu, PASS.gpu, deadline.signal)) > cpuRate) return;
    throw slower;
  } finally {
    clearTimeout(timer);
  }
}

async function rateOf({ pool }: AnalyserPool, count: number, signal?: AbortSignal): Promise<number> {
  const jobs = Array.from(
    { length: count },
    (_, index): SentenceJob => ({
      tokens: SENTENCES[index % SENTENCES.length]!.split(" "),
      alternatives: 0,
      mentions: true,
    }),
  );
  const start = performance.now();
  await pool.map(jobs, signal);
  return (1000 * count) / (performance.now() - start);
}
