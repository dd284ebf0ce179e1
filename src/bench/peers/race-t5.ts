import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Sentence } from "../../parser/document.js";
import { MAX_ALTERNATIVES } from "../../parser/options.js";
import { countAgreed, type Heat } from "../comparison.js";
import { runPeer } from "../run-peer.js";
import { median } from "../statistics.js";
import { timePasses } from "../timing.js";
import type { WarmParser } from "./warm-parser.js";

const SCRIPT = fileURLToPath(new URL("../../../bench/t5_stand_in.py", import.meta.url));

/** A T5 takes seconds over each sentence, so it gets few. */
const SIZES = {
  full: { sentences: 2, shapes: ["small", "base"] },
  quick: { sentences: 1, shapes: ["small"] },
};
const OUR_ROUNDS = 3;

/** What a T5 is asked, and what it should write. */
export interface Generation {
  prompt: string;
  answer: string;
}

type T5Results =
  { skipped: string } | { shapes: Record<string, { microseconds: number; asLong: boolean[] }> };

/**
 * Races the parsing of a text's first sentences against a stand-in for frame-semantic-transformer, on as many cores. It
 * has the same shape and random weights, and generates as many pieces as our own answers would take in that
 * parser's notation. So only the lengths of the answers are compared. It gives the reason if the peer cannot run.
 */
export async function raceT5(
  { parser, workers, repeat }: WarmParser,
  text: string,
  python: string,
  { scratch, seconds, quick }: { scratch: string; seconds: number; quick: boolean },
): Promise<Heat[] | string> {
  const size = SIZES[quick ? "quick" : "full"];
  const sentences = (await parser.parse(text, { alternatives: MAX_ALTERNATIVES })).sentences.slice(
    0,
    size.sentences,
  );
  const taskFile = join(scratch, "generations.json");
  const resultFile = join(scratch, "t5.json");
  await writeFile(taskFile, JSON.stringify(generationsOf(sentences, parser.lexicon)));
  await runPeer("--python", python, [SCRIPT, taskFile, resultFile, String(workers), ...size.shapes]);
  const results: T5Results = JSON.parse(await readFile(resultFile, "utf8"));
  if ("skipped" in results) return results.skipped;

  const { copies, parse } = await repeat(sentences.map(({ text }) => text).join("\n\n"), sentences.length);
  const rounds: number[] = [];
  while (rounds.length < OUR_ROUNDS) rounds.push(await timePasses(parse, seconds));
  return Object.entries(results.shapes).map(([shape, { microseconds, asLong }]) => ({
    comparison: "pipeline-t5",
    workload: "real",
    task: `t5-${shape}`,
    microseconds: {
      ours: median(rounds) / (copies * sentences.length),
      peer: microseconds / sentences.length,
    },
    answers: countAgreed(asLong),
  }));
}

/**
 * The three stages of frame-semantic-transformer: it copies each sentence with a star before each target, and then for
 * each target names a frame, and lists its arguments.
 */
export function generationsOf(sentences: readonly Sentence[], lexicon: Lexicon): Generation[][] {
  const [targets, frames, roles]: [Generation[], Generation[], Generation[]] = [[], [], []];
  for (const { text, start, frames: instances } of sentences) {
    const places = instances.map(({ target }) => target[0]!.start - start);
    const starred = (stars: number[]): string =>
      [0, ...stars].map((from, index) => text.slice(from, stars[index])).join("* ");
    targets.push({ prompt: `TRIGGER: ${text}`, answer: starred(places) });
    for (const [index, { frame, alternatives = [], arguments: found }] of instances.entries()) {
      const marked = starred([places[index]!]);
      // Our alternatives may include frames that the lexicon does not list for the word, and it offers only those listed.
      const listed = alternatives.flatMap((other) => (other.lexicalUnit ? other.frame : []));
      const names = lexicon.expectFrame(frame).roles.map(({ name }) => name);
      frames.push({ prompt: `FRAME ${[frame, ...listed].join(" ")} : ${marked}`, answer: frame });
      roles.push({
        prompt: `ARGS ${frame} | ${names.join(" ")} : ${marked}`,
        answer: found.flatMap(({ role, spans }) => spans.map((span) => `${role} = ${span.text}`)).join(" | "),
      });
    }
  }
  return [targets, frames, roles];
}
