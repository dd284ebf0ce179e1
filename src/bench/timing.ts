import type { Decoders, PackedProblems } from "../decode/index.js";
import { type Distribution, distributionOf, median } from "./statistics.js";

/** In microseconds. */
export interface Timing extends Distribution {
  mean: number;
}

/** A figure is the median of this many rounds. */
export const ROUNDS = 7;

/** Bounds the memory that the times of single calls take. */
const MAX_SAMPLES = 100_000;

/** Keeps the compiler from dropping a call whose result nothing reads. */
const sink: { result?: unknown } = {};

/** Runs whole passes over some inputs for at least `seconds`, and gives the mean microseconds of a call. */
export type Round = (seconds: number) => number;

export function roundOf<Input>(inputs: readonly Input[], call: (input: Input) => unknown): Round {
  return (seconds) => {
    const start = performance.now();
    let calls = 0;
    let elapsed = 0;
    do {
      for (let i = 0; i < inputs.length; i++) sink.result = call(inputs[i]!);
      calls += inputs.length;
      elapsed = performance.now() - start;
    } while (elapsed < 1000 * seconds);
    return (1000 * elapsed) / calls;
  };
}

/** A round in which each call decodes all the problems. It gives the mean for one problem. */
export function packedRoundOf(packed: PackedProblems, decoders: Decoders): Round {
  const round = roundOf([packed], (all) => decoders.decodePacked(all));
  return (seconds) => round(seconds) / packed.problems.length;
}

/** Repeats an asynchronous pass for at least `seconds`, and gives the mean microseconds of one. */
export async function timePasses(pass: () => Promise<unknown>, seconds: number): Promise<number> {
  const start = performance.now();
  let passes = 0;
  do {
    await pass();
    passes++;
  } while (performance.now() - start < 1000 * seconds);
  return (1000 * (performance.now() - start)) / passes;
}

/**
 * Times several implementations after a warm-up, and gives the median round of each. They take turns, so that
 * a slow spell of the machine affects all alike.
 */
export function race(contestants: readonly Round[], seconds: number): number[] {
  for (const round of contestants) round(seconds / 2);
  const turns = Array.from({ length: ROUNDS }, () => contestants.map((round) => round(seconds / ROUNDS)));
  return contestants.map((_, contestant) => median(turns.map((turn) => turn[contestant]!)));
}

/** The quantiles are of single calls, and so include a reading of the clock. The mean does not. */
export function timeCalls<Input>(
  inputs: readonly Input[],
  call: (input: Input) => unknown,
  seconds: number,
): Timing {
  const [mean] = race([roundOf(inputs, call)], seconds / 2);
  const samples: number[] = [];
  const deadline = performance.now() + (1000 * seconds) / 4;
  do {
    for (const input of inputs) {
      const start = performance.now();
      sink.result = call(input);
      samples.push(1000 * (performance.now() - start));
    }
  } while (performance.now() < deadline && samples.length < MAX_SAMPLES);
  return { mean: mean!, ...distributionOf(samples) };
}
