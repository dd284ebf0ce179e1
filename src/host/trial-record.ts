import { mkdir, readFile, writeFile } from "node:fs/promises";
import { availableParallelism, cpus } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";
import { CACHE_FOLDER } from "../cache-folder.js";
import { sha256 } from "../sha256.js";

/** A record is used for a week, since drivers change and a trial may have met a busy machine. */
const LIFETIME = 7 * 24 * 60 * 60 * 1000;

const recordSchema = z.object({
  /** The sentences a second of all the cores. Absent if the GPU failed before they were timed. */
  cpuRate: z.number().optional(),
  /** Why WebGPU was passed over, if it was. */
  rejection: z.string().optional(),
});

/** What the last trial of WebGPU found, for one bundle on this machine. */
export type TrialRecord = z.infer<typeof recordSchema>;

export function trialFileOf(bundleId: string): string {
  const key = sha256(JSON.stringify([bundleId, cpus()[0]?.model, availableParallelism()]));
  return join(CACHE_FOLDER, "webgpu", `${key.slice(0, 12)}.json`);
}

/** A record that is missing, old or damaged is empty, so the trial is run again. */
export async function readTrial(file: string): Promise<TrialRecord> {
  try {
    const { time, ...record } = JSON.parse(await readFile(file, "utf8"));
    return Date.now() - time < LIFETIME ? recordSchema.parse(record) : {};
  } catch {
    return {};
  }
}

export async function writeTrial(file: string, record: TrialRecord): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, JSON.stringify({ time: Date.now(), ...record }));
  } catch {
    // Where the cache is read-only, each start runs the trial.
  }
}
