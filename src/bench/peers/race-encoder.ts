import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorOf } from "../../errors.js";
import { fileSource } from "../../files/read-text.js";
import { pathIn } from "../../host/bundle-files.js";
import { Parser } from "../../host/parser.js";
import type { AnalyserSetup } from "../../host/start-analyser.js";
import { workerLoadOf } from "../../host/worker-load.js";
import { WorkerPool } from "../../host/worker-pool.js";
import { readRecords } from "../../input/read-records.js";
import { FILES } from "../../models/encoder-crf/files.js";
import { encoderInputOf, windowsOf } from "../../models/encoder-crf/window.js";
import { jsonLinesOutput } from "../../output/json-lines.js";
import type { SentenceJob } from "../../parser/analysis.js";
import { plainForm } from "../../text/plain-form.js";
import { WordPieces } from "../../text/word-pieces.js";
import { countAgreed, type Heat } from "../comparison.js";
import { median, sum } from "../statistics.js";
import { ROUNDS } from "../timing.js";
import type { EncoderJob } from "./encoder-worker.js";

const WORKER_SCRIPT = new URL("../../../dist/bench/peers/encoder-worker.js", import.meta.url);

/**
 * A generous guess at the rate of parsing. A short text is repeated to fill a round at this rate, since
 * otherwise most of the time measured would have workers idle.
 */
const SENTENCES_PER_SECOND = 400;

/**
 * Races the parsing of a file, from its bytes to JSON, against the encoder alone on a pool of the same size.
 * The encoder's word pieces are made beforehand. The two agree on a sentence if they read as many tokens.
 */
export async function raceEncoder(
  setup: AnalyserSetup,
  { text, jobs: sample }: { text: string; jobs: readonly SentenceJob[] },
  workers: number,
  scratch: string,
  seconds: number,
): Promise<Heat> {
  const file = join(scratch, "sample.txt");
  const copies = Math.ceil((SENTENCES_PER_SECOND * seconds) / sample.length);
  const jobs = Array.from({ length: copies }, () => sample).flat();
  await writeFile(file, `${text}\n\n`.repeat(copies));
  const wordPieces = new WordPieces(await readFile(pathIn(setup.bundle, FILES.vocabulary), "utf8"));
  const sentences = jobs.map(({ tokens }) => windowedInputOf(tokens, wordPieces));
  const inputs = sentences.map(({ job }) => job);

  const opened = performance.now();
  const parser = await Parser.load({
    model: setup.bundle.folder,
    decoder: setup.decoder,
    device: "cpu",
    workers,
  });
  const startSeconds = (performance.now() - opened) / 1000;
  let pool: WorkerPool<AnalyserSetup, EncoderJob, number[]> | undefined;
  try {
    const { depth, weigh } = workerLoadOf(setup.device);
    pool = await WorkerPool.start<AnalyserSetup, EncoderJob, number[]>({
      script: WORKER_SCRIPT,
      setup,
      size: workers,
      depth,
      weigh: (windows) => weigh(sum(windows.map(({ bounds }) => bounds.length - 1))),
    });
    const parse = () => parseFile(parser, file);
    const encode = pool.map.bind(pool, inputs);
    const round = async (pass: () => Promise<unknown>, duration: number): Promise<number> => {
      const start = performance.now();
      let passes = 0;
      do {
        await pass();
        passes++;
      } while (performance.now() - start < 1000 * duration);
      return (1000 * (performance.now() - start)) / (passes * jobs.length);
    };
    // A pool starts its other workers once it has work, each as slowly as the first, and then the JIT must settle.
    await round(parse, 2 * startSeconds + 15 * seconds);
    await round(encode, 2 * startSeconds + 3 * seconds);
    const turns: Heat["microseconds"][] = [];
    while (turns.length < ROUNDS)
      turns.push({ ours: await round(parse, seconds), peer: await round(encode, seconds) });

    const [parsed, encoded] = [await parse(), await encode()];
    return {
      comparison: "pipeline-encoder",
      workload: "real",
      task: "sentence",
      microseconds: {
        ours: median(turns.map(({ ours }) => ours)),
        peer: median(turns.map(({ peer }) => peer)),
      },
      answers: countAgreed(
        sentences.map(({ context }, index) => sum(encoded[index]!) - context === parsed[index]),
      ),
    };
  } finally {
    await Promise.all([parser.close(), pool?.close()]);
  }
}

/**
 * The encoder's input for each window of a sentence. `context` counts the tokens that the windows read
 * outside their cores.
 */
function windowedInputOf(
  tokens: readonly string[],
  wordPieces: WordPieces,
): { job: EncoderJob; context: number } {
  const piecesOfTokens = tokens.map((token) => wordPieces.of(plainForm(token)));
  const windows = windowsOf(piecesOfTokens.map(({ length }) => length));
  const job = windows.map(({ start, end }) =>
    encoderInputOf(tokens.slice(start, end), piecesOfTokens.slice(start, end), wordPieces),
  );
  return { job, context: sum(windows.map(({ start, end, core }) => core.start - start + end - core.end)) };
}

/** Does what `framespan parse --format jsonl` does, short of writing. Gives each sentence's number of tokens. */
async function parseFile(parser: Parser, file: string): Promise<number[]> {
  const counts: number[] = [];
  const output = jsonLinesOutput("utf16");
  const records = readRecords(fileSource(file), { format: "text", plainFormat: "text" });
  for await (const part of parser.parseInParts(records, {})) {
    if ("error" in part) throw errorOf(part.error);
    output.write(part);
    for (const { tokens } of part.sentences) counts.push(tokens.length);
  }
  return counts;
}
