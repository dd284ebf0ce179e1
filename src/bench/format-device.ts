import type { DeviceReport } from "./time-device.js";

const { format: figure } = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const row = (name: string, cells: readonly string[]): string =>
  name.padEnd(24) + cells.map((cell) => cell.padStart(16)).join("");

/** A device's timings beside the CPU's, as a table for a terminal. */
export function deviceLines({ chosen, cpu, ratio, answers }: DeviceReport): string[] {
  return [
    row("The parser, by device", ["start (s)", "sentences/s", "one alone (ms)"]),
    ...[chosen, cpu].map(({ device, startSeconds, sentencesPerSecond, sentenceMilliseconds }) =>
      row(
        `  ${device}`,
        [startSeconds, sentencesPerSecond, sentenceMilliseconds].map((value) => figure(value)),
      ),
    ),
    `  ${figure(ratio)}× the speed of the CPU, with the same frames and arguments in ${answers.agreed} of ${answers.compared} sentences`,
  ];
}
