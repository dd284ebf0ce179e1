import { Command, Option } from "commander";
import { type InputFlags, readOptionsOf, withInputFlags } from "./input-flags.js";
import { deviceOption, numberFrom, type ParserFlags } from "./options.js";
import { warn } from "./output.js";

const MAX_SENTENCES = { full: 200, quick: 10 };

interface Flags extends ParserFlags, InputFlags {
  input?: string;
  maxSentences?: number;
  seed: number;
  quick?: boolean;
  decoder: string;
  ad3?: string;
  python?: string;
  export?: string;
  json?: boolean;
}

export function benchCommand(): Command {
  const command = new Command("bench")
    .description("time the decoders and the pipeline on the CPU, and race them against their peers")
    .option(
      "-i, --input <file>",
      "a file of text, read as parse reads it, to take real score tables from (default: a sample)",
    )
    .option(
      "--max-sentences <count>",
      `how much of the text to use (default: ${MAX_SENTENCES.full}, or ${MAX_SENTENCES.quick} with --quick)`,
      numberFrom("whole number", 1, 5000),
    )
    .option(
      "--seed <number>",
      "the seed of the synthetic inputs",
      numberFrom("whole number", 0, 2 ** 32 - 1),
      1,
    )
    .option("--quick", "take seconds and not a minute, for rough figures")
    .option("--model <folder>", "a bundle (default: the one that comes with framespan)")
    .option("--decoder <name>", "the pipeline's decoder; the path of your own module also races it", "joint")
    .option(
      "--workers <count>",
      "the worker processes that parse the file (default: one for each core)",
      numberFrom("whole number", 1),
    )
    .addOption(deviceOption("also time the parser on this device, beside the CPU"))
    .option("--ad3 <path>", "race the reference solver: the ad3_multi program of andre-martins/AD3")
    .option("--python <path>", "race PyTorch: a Python that has torch, and pytorch-crf or transformers")
    .addOption(
      new Option(
        "--export <folder>",
        "write the inputs and their optimal objectives there, and time nothing, so give no peer, workers, decoder or device",
      ).conflicts(["ad3", "python", "workers", "decoder", "device"]),
    )
    .option("--json", "write the report as JSON")
    .action(bench);
  // The readers' errors suggest these flags. The exception is --sentences, since finding sentences is timed.
  for (const option of withInputFlags(new Command()).options)
    if (option.long !== "--sentences") command.addOption(option);
  return command;
}

async function bench(flags: Flags): Promise<void> {
  const { quick = false, maxSentences = MAX_SENTENCES[quick ? "quick" : "full"] } = flags;
  const options = { ...flags, quick, maxSentences, read: readOptionsOf(flags), onProgress: warn };
  const write = reserveStandardOutput();
  const print = (report: object, forPeople: string): void =>
    write(flags.json ? `${JSON.stringify(report, null, 2)}\n` : forPeople);
  if (flags.export !== undefined) {
    const { exportBench } = await import("../bench/export-bench.js");
    const about = await exportBench(flags.export, options);
    return print(about, `Wrote ${flags.export}. Checksum of the inputs: ${about.checksum}\n`);
  }
  const { runBench } = await import("../bench/run-bench.js");
  const { formatBench } = await import("../bench/format-bench.js");
  const report = await runBench(options);
  return print(report, formatBench(report));
}

/**
 * Gives the only way left to write to standard output. Whatever else is written there goes to standard error,
 * since a user's decoder runs in this process, and its logs would corrupt the report.
 */
function reserveStandardOutput(): (text: string) => void {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return write;
}
