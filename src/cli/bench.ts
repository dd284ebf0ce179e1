import { Command, Option } from "commander";
import { deviceOption, encodingOption, numberFrom, type ParserFlags } from "./options.js";
import { warn, write } from "./output.js";

const MAX_SENTENCES = { full: 200, quick: 10 };

interface Flags extends ParserFlags {
  input?: string;
  encoding: string;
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
  return new Command("bench")
    .description("time the decoders and the pipeline on the CPU, and race them against their peers")
    .option(
      "-i, --input <file>",
      "a plain text or JSON Lines file to take real score tables from (default: a sample)",
    )
    .addOption(encodingOption())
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
}

async function bench(flags: Flags): Promise<void> {
  const { quick = false, maxSentences = MAX_SENTENCES[quick ? "quick" : "full"] } = flags;
  const options = { ...flags, quick, maxSentences, onProgress: warn };
  const print = (report: object, forPeople: string): Promise<void> =>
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
