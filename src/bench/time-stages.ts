import { type AnalyserSetup, startAnalyser } from "../host/start-analyser.js";
import type { Lexicon } from "../lexicon/lexicon.js";
import type { System } from "../models/system.js";
import { annotate } from "../parser/annotate.js";
import { checkRecord } from "../parser/input.js";
import { checkParseOptions } from "../parser/options.js";
import { planSentences } from "../parser/plan.js";
import { distributionOf, mean, sum } from "./statistics.js";
import { tapDecoders } from "./tap-decoders.js";
import type { Timing } from "./timing.js";

const STAGES = ["text", "syntax", "targets", "arguments", "joint", "document"] as const;

/** `decoders` is the part of the other stages that is spent in a decoder. */
type Spent = Record<(typeof STAGES)[number] | "decoders", number>;

export interface StageReport {
  /** The times are for one sentence. */
  stages: { name: (typeof STAGES)[number]; microseconds: Timing; share: number }[];
  sentenceMicroseconds: Timing;
  /** The share of all that time that is spent in the decoders, in whichever stage. */
  decodingShare: number;
}

/** Parses a text again and again in this process, after a warm-up, and times each stage of each sentence. */
export async function timeStages(
  setup: AnalyserSetup,
  lexicon: Lexicon,
  text: string,
  seconds: number,
): Promise<StageReport> {
  let spent: Spent;
  const add = (stage: keyof Spent, milliseconds: number): void => {
    spent[stage] += 1000 * milliseconds;
  };
  const analyser = await startAnalyser(setup, {
    decoders: (decoders) =>
      tapDecoders(decoders, (_method, _args, milliseconds) => add("decoders", milliseconds)),
    system: (system) => timedSystem(system, add),
    jointDecoder: (decode) => (problem) => {
      const start = performance.now();
      const answer = decode(problem);
      add("decoders", performance.now() - start);
      return answer;
    },
  });
  const options = checkParseOptions({});
  const context = { text, lexicon, calibration: setup.bundle.manifest.calibration, options };

  const parseFor = async (duration: number): Promise<Spent[]> => {
    const sentences: Spent[] = [];
    const deadline = performance.now() + 1000 * duration;
    do {
      const opened = performance.now();
      const planned = [...planSentences(checkRecord(text), options, lexicon)];
      const planning = (1000 * (performance.now() - opened)) / planned.length;
      for (const sentence of planned) {
        spent = { text: planning, syntax: 0, targets: 0, arguments: 0, joint: 0, document: 0, decoders: 0 };
        const start = performance.now();
        const analysis = await analyser.analyse(sentence.job);
        const analysed = performance.now();
        JSON.stringify(annotate(sentence, analysis, context));
        add("document", performance.now() - analysed);
        spent.joint = 1000 * (analysed - start) - spent.syntax - spent.targets - spent.arguments;
        sentences.push(spent);
      }
    } while (performance.now() < deadline);
    return sentences;
  };
  await parseFor(seconds / 2);
  return summarise(await parseFor(seconds));
}

function timedSystem(system: System, add: (stage: keyof Spent, milliseconds: number) => void): System {
  const timed = async <Result>(stage: keyof Spent, work: () => Promise<Result>): Promise<Result> => {
    const start = performance.now();
    const result = await work();
    add(stage, performance.now() - start);
    return result;
  };
  return {
    async *read(tokens) {
      let start = performance.now();
      for await (const window of system.read(tokens)) {
        add("syntax", performance.now() - start);
        yield {
          ...window,
          scoreTargets: (given) => timed("targets", () => window.scoreTargets(given)),
          scoreArguments: (targets) => timed("arguments", () => window.scoreArguments(targets)),
        };
        start = performance.now();
      }
    },
  };
}

function summarise(sentences: readonly Spent[]): StageReport {
  const timingOf = (values: number[]): Timing => ({ mean: mean(values), ...distributionOf(values) });
  const whole = timingOf(sentences.map((spent) => sum(STAGES.map((stage) => spent[stage]))));
  return {
    stages: STAGES.map((name) => {
      const microseconds = timingOf(sentences.map((spent) => spent[name]));
      return { name, microseconds, share: microseconds.mean / whole.mean };
    }),
    sentenceMicroseconds: whole,
    decodingShare: mean(sentences.map(({ decoders }) => decoders)) / whole.mean,
  };
}
