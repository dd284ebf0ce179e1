import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { CACHE_FOLDER } from "../cache-folder.js";
import { findRelease, packageName } from "../corpora/framenet/find-release.js";
import type { ReleaseVersion } from "../corpora/framenet/release.js";
import { FramespanError } from "../errors.js";
import type { ExportFlags } from "./data-export.js";
import { warn, write } from "./output.js";

interface FetchFlags {
  release: ReleaseVersion;
  out: string;
  url?: string;
  md5?: string;
}

export function dataCommand(): Command {
  const command = new Command("data").description("get FrameNet, and work with its data");
  command
    .command("fetch")
    .description("download a FrameNet release, for definitions and examples, and print its path")
    .addOption(
      new Option("--release <version>", "which release; 1.5 is for non-commercial use")
        .choices(["1.7", "1.5"])
        .default("1.7"),
    )
    .option("--out <folder>", "where to put the zip", CACHE_FOLDER)
    .option("--url <address>", "a mirror of the zip (default: NLTK's copy)")
    .option("--md5 <hex>", "the checksum of a zip that differs from NLTK's", md5Of)
    .action(fetchData);
  command
    .command("export")
    .description("write a standard split of FrameNet's full text as Documents, one for each sentence")
    .option("--framenet <path>", "a release, as a folder or a zip (default: 1.7, where fetch or NLTK put it)")
    .addOption(new Option("--split <name>", "which split").choices(["train", "dev", "test"]).default("dev"))
    .addOption(
      new Option("-f, --format <format>", "lines: only the text, as other parsers read it")
        .choices(["jsonl", "lines"])
        .default("jsonl"),
    )
    .action(exportData);
  return command;
}

async function exportData(flags: ExportFlags & { framenet?: string }): Promise<void> {
  const path = flags.framenet ?? findRelease("1.7");
  if (path === undefined)
    throw new FramespanError(
      "INVALID_OPTION",
      'Give a release with --framenet, or run "framespan data fetch".',
    );
  return (await import("./data-export.js")).exportSplit(path, flags);
}

async function fetchData(flags: FetchFlags): Promise<void> {
  const { fetchRelease, isFetched, publishedRelease } = await import("../corpora/framenet/fetch-release.js");
  const version = flags.release;
  const published = publishedRelease(version);
  const { url = published.url, md5 = published.md5 } = flags;
  const path = resolve(flags.out, `${packageName(version)}.zip`);
  if (await isFetched({ path, md5 })) {
    warn(`FrameNet ${version} is there already, and its checksum is right.`);
  } else {
    warn(
      `Downloading FrameNet ${version} (by the Berkeley FrameNet project, ${published.licence}) from ${url}`,
    );
    const stopping = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
    await fetchRelease({ version, url, md5, path, signal: stopping.signal, onProgress: progressReporter() });
    const how = findRelease(version) === path ? "will find it" : `takes it with --framenet ${path}`;
    warn(`Its checksum is right. "framespan serve" ${how}.`);
  }
  await write(`${path}\n`);
}

/** Writes a line for each tenth of the file, or for each 10 MB if its size is unknown. */
function progressReporter(): (bytes: number, total: number | undefined) => void {
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  let reported = 0;
  return (bytes, total) => {
    const step = Math.floor((10 * bytes) / (total ?? 1e8));
    if (step === reported) return;
    reported = step;
    warn(
      total ? `${Math.floor((100 * bytes) / total)}% of ${megabytes(total)} MB` : `${megabytes(bytes)} MB`,
    );
  };
}

function md5Of(value: string): string {
  if (/^[\da-f]{32}$/i.test(value)) return value.toLowerCase();
  throw new InvalidArgumentError("Expected 32 hexadecimal digits.");
}
