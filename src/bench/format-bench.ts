import type { Comparison } from "./comparison.js";
import { deviceLines } from "./format-device.js";
import type { BenchReport } from "./run-bench.js";
import type { Timing } from "./timing.js";

const TIMING_COLUMNS = ["mean", "median", "p25", "p75", "p99"] as const;

const { format: figure } = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const cellsOf = (timing: Timing): string[] => TIMING_COLUMNS.map((column) => figure(timing[column]));
const row = (name: string, cells: readonly string[]): string =>
  name.padEnd(36) + cells.map((cell) => ` ${cell}`.padStart(10)).join("");

/** A report as tables for a terminal. */
export function formatBench(report: BenchReport): string {
  const { version, bundle, cpu, platform, node, onnxruntime, seed, input, checksum, quick } = report;
  const heading = [
    `framespan ${version}, bundle ${bundle}, seed ${seed}`,
    `${cpu.model}, ${cpu.cores} cores, ${platform}, Node ${node}, ONNX Runtime ${onnxruntime}`,
    `${input.file ?? "The sample text"}: ${input.sentences} sentences, ${input.tokens} tokens`,
    `Checksum of the inputs: ${checksum}`,
    `Times are in microseconds.${quick ? " This is a quick run, too short for figures to quote." : ""}`,
  ];
  const comparisons = [
    row("Comparisons", ["ours", "peer", "ratio", "agreed"]),
    ...report.comparisons.flatMap(comparisonLines),
  ];
  const sections = [
    heading,
    ...report.workloads.map(workloadLines),
    pipelineLines(report.pipeline),
    comparisons,
    ...(report.device ? [deviceLines(report.device)] : []),
  ];
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function workloadLines({
  name,
  tables,
  trees,
  problems,
  decoders,
}: BenchReport["workloads"][number]): string[] {
  const sizes = `  ${tables.count} tables of ${figure(tables.tokens)} tokens, ${figure(tables.roles)} roles and ${figure(tables.spans)} spans; ${trees.count} trees of ${figure(trees.tokens)} tokens`;
  return [
    row(`Workload ${name}`, [...TIMING_COLUMNS, "optimal", "mean gap"]),
    ...decoders.map(({ name, microseconds, quality }) =>
      row(`  ${name}`, [
        ...cellsOf(microseconds),
        ...(quality ? [percent(quality.optimalShare), quality.meanGap.toFixed(4)] : []),
      ]),
    ),
    ...(trees.count > 0 ? [sizes] : []),
    `  ${problems.count} problems of ${figure(problems.targets)} targets, ${figure(problems.variables)} variables and ${figure(problems.factors)} factors`,
    `  joint solved ${problems.solvedBy.shortcut} by its shortcut and ${problems.solvedBy.ad3} by AD³; AD³ alone branched on ${problems.branched}`,
  ];
}

function pipelineLines({ stages, sentenceMicroseconds, decodingShare }: BenchReport["pipeline"]): string[] {
  return [
    row("A sentence, on one thread", [...TIMING_COLUMNS, "share"]),
    ...stages.map(({ name, microseconds, share }) =>
      row(`  ${name}`, [...cellsOf(microseconds), percent(share)]),
    ),
    row("  all", cellsOf(sentenceMicroseconds)),
    `  Decoding takes ${percent(decodingShare)} of it`,
  ];
}

function comparisonLines({ name, peer, ratio, skipped, heats }: Comparison): string[] {
  if (ratio === null) return [`${name}: skipped. ${skipped}`];
  const { method } = heats[0]!;
  return [
    `${name}: ${figure(ratio)}× the speed of ${peer}${method ? `, ${method}` : ""}`,
    ...heats.map(({ workload, task, microseconds, ratio, answers, fractional }) => {
      const cells = [
        figure(microseconds.ours),
        figure(microseconds.peer),
        figure(ratio),
        `${answers.agreed}/${answers.compared}`,
      ];
      return (
        row(`  ${workload} ${task}`, cells) +
        (answers.oursBetter ? `, ours better on ${answers.oursBetter}` : "") +
        (fractional === undefined ? "" : `, ${fractional} fractional`)
      );
    }),
  ];
}
