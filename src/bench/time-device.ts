import { FramespanError } from "../errors.js";
import { Parser } from "../host/parser.js";
import type { Document } from "../parser/document.js";
import type { ParserOptions } from "../parser/options.js";
import { countAgreed, type Heat } from "./comparison.js";
import type { InputOptions } from "./prepare.js";
import { median } from "./statistics.js";

/** The least seconds that a timed pass takes, and how many passes a figure is the median of. */
const PASSES = { full: { seconds: 2, count: 5 }, quick: { seconds: 0.1, count: 1 } };

/** The whole parser on one device. */
export interface DeviceTiming {
  device: Parser["device"];
  /** Loading the parser and parsing the text for the first time, which compiles a GPU's shaders. */
  startSeconds: number;
  /** With enough text to keep every worker busy. */
  sentencesPerSecond: number;
  /** The median for a sentence that is parsed alone. */
  sentenceMilliseconds: number;
}

export interface DeviceReport {
  chosen: DeviceTiming;
  cpu: DeviceTiming;
  /** The chosen device's sentences a second, over the CPU's. */
  ratio: number;
  /** The sentences with the same frames and arguments on both. The CPU's 8-bit graphs round differently. */
  answers: Heat["answers"];
}

/** Times the parser on a device, and then on the CPU. */
export async function timeDevice(
  text: string,
  {
    model,
    decoder,
    workers,
    device,
    quick,
    onProgress,
  }: ParserOptions & Pick<InputOptions, "quick" | "onProgress">,
): Promise<DeviceReport> {
  onProgress(`Timing the parser on the device ${device}, and on the CPU.`);
  const options = { model, decoder, workers, device, onWarning: onProgress };
  const chosen = await timeParser(text, options, quick);
  const cpu = await timeParser(text, { ...options, device: "cpu" }, quick);
  return {
    chosen: chosen.timing,
    cpu: cpu.timing,
    ratio: chosen.timing.sentencesPerSecond / cpu.timing.sentencesPerSecond,
    answers: countAgreed(chosen.answers.map((answer, index) => answer === cpu.answers[index])),
  };
}

async function timeParser(
  text: string,
  options: ParserOptions,
  quick: boolean,
): Promise<{ timing: DeviceTiming; answers: string[] }> {
  const { seconds, count } = PASSES[quick ? "quick" : "full"];
  const opened = performance.now();
  const parser = await Parser.load(options);
  try {
    const { device } = parser;
    const { sentences } = await parser.parse(text);
    const startSeconds = (performance.now() - opened) / 1000;

    let copies = 1;
    const pass = (): Promise<number> =>
      secondsOf(() => Promise.all(Array.from({ length: copies }, () => parser.parse(text))));
    // Finding how many copies fill a pass also starts the other workers and warms them up.
    while ((await pass()) < seconds) copies *= 2;
    const passes: number[] = [];
    while (passes.length < count) passes.push(await pass());

    const alone: number[] = [];
    for (const sentence of sentences.slice(0, 10 * count))
      alone.push(await secondsOf(() => parser.parse(sentence.text, { sentences: "given" })));

    if (parser.device !== device)
      throw new FramespanError("DEVICE_UNAVAILABLE", `The device ${device} failed while it was being timed.`);
    const sentencesPerSecond = (copies * sentences.length) / median(passes);
    return {
      timing: { device, startSeconds, sentencesPerSecond, sentenceMilliseconds: 1000 * median(alone) },
      answers: sentences.map(answerOf),
    };
  } finally {
    await parser.close();
  }
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** A sentence's frames and arguments, without their confidences. */
function answerOf({ frames }: Document["sentences"][number]): string {
  return JSON.stringify(
    frames.map(({ frame, target, arguments: all }) => [
      frame,
      target,
      all.map(({ role, spans }) => [role, spans]),
    ]),
  );
}
