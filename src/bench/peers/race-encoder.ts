import { readFile } from "node:fs/promises";
import { pathIn } from "../../host/bundle-files.js";
import type { AnalyserSetup } from "../../host/start-analyser.js";
import { workerLoadOf } from "../../host/worker-load.js";
import { WorkerPool } from "../../host/worker-pool.js";
import { FILES } from "../../models/encoder-crf/files.js";
import { encoderInputOf, windowsOf } from "../../models/encoder-crf/window.js";
import type { SentenceJob } from "../../parser/analysis.js";
import { plainForm } from "../../text/plain-form.js";
import { WordPieces } from "../../text/word-pieces.js";
import { countAgreed, type Heat } from "../comparison.js";
import { median, sum } from "../statistics.js";
import { ROUNDS, timePasses } from "../timing.js";
import type { EncoderJob } from "./encoder-worker.js";
import type { WarmParser } from "./warm-parser.js";

const WORKER_SCRIPT = new URL("../../../dist/bench/peers/encoder-worker.js", import.meta.url);

/**
 * Races the parsing of a file, from its bytes to JSON, against the encoder alone on a pool of the same size.
 * The encoder's word pieces are made beforehand. Its pool groups sentences by the parser's rule, so that as many share
 * a product. The two agree on a sentence if they read as many tokens.
 */
export async function raceEncoder(
  { workers, startSeconds, sample: { copies, parse } }: WarmParser,
  setup: AnalyserSetup,
  sample: readonly SentenceJob[],
  seconds: number,
): Promise<Heat> {
  const jobs = Array.from({ length: copies }, () => sample).flat();
  const wordPieces = new WordPieces(await readFile(pathIn(setup.bundle, FILES.vocabulary), "utf8"));
  const sentences = jobs.map(({ tokens }) => windowedInputOf(tokens, wordPieces));
  const inputs = sentences.map(({ job }) => job);

  const { depth, inTurn, weigh } = workerLoadOf(setup.device);
  const pool = await WorkerPool.start<AnalyserSetup, EncoderJob, number[]>({
    script: WORKER_SCRIPT,
    setup,
    size: workers,
    depth,
    inTurn,
    weigh: (windows) => weigh(sum(windows.map(({ bounds }) => bounds.length - 1))),
  });
  try {
    const encode = () => pool.map(inputs, undefined, { fillsGroups: true });
    const round = async (pass: () => Promise<unknown>): Promise<number> =>
      (await timePasses(pass, seconds)) / jobs.length;
    await timePasses(encode, 2 * startSeconds + 3 * seconds);
    const turns: Heat["microseconds"][] = [];
    while (turns.length < ROUNDS) turns.push({ ours: await round(parse), peer: await round(encode) });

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
    await pool.close();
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
