import type { Decoders } from "../../decode/index.js";
import type { Points } from "../../evaluate/tally.js";
import type { Settings } from "../../models/yang-mitchell/files.js";
import type { FrameScorer } from "../../models/yang-mitchell/frame-scorer.js";
import { relationalFeatures } from "../../models/yang-mitchell/relational-features.js";
import type { RoleRows } from "../../models/yang-mitchell/role-rows.js";
import type { SequenceTagger } from "../../models/yang-mitchell/sequence-tagger.js";
import type { Symbols } from "../../models/yang-mitchell/symbols.js";
import type { AlignedCandidate } from "../align.js";
import type { TrainingSentence } from "./training-sentences.js";
import type { Row } from "./write-columns.js";

/** Seq as the source of candidates and the teacher. It runs as it does in a parse, on the WASM CRF. */
export interface Teacher extends Pick<Settings, "bestPaths" | "spanShapes"> {
  tagger: SequenceTagger;
  decoders: Decoders;
  roleRows: RoleRows;
  symbols: Symbols;
  /** Given where each target's likeliest wrong frame is to be learnt too. */
  frameScorer?: FrameScorer | undefined;
}

/**
 * The examples of Rel and Seq+Rel: one for each instance, with its candidates' gold roles and span marginals.
 * @param recall Given for dev, where it counts how the candidates fare. In training the gold spans join them.
 */
export async function* relationalExamples(
  sentences: Iterable<TrainingSentence>,
  teacher: Teacher,
  recall?: Points,
): AsyncGenerator<Row> {
  for (const sentence of sentences) {
    const { words, candidates, tree } = sentence;
    for (const candidate of candidates) {
      const { tokens, gold } = candidate;
      if (!gold) continue;
      if (!recall) yield* underWrongFrame(sentence, candidate, teacher);
      const roles = teacher.roleRows.ofFrames[gold.frame]!;
      const { spans, frames } = await teacher.tagger.propose(words, tokens, [roles], teacher.bestPaths);
      const labels = spans.map(() => 0);
      for (const [role, start, end] of gold.arguments) {
        const place = spans.findIndex((span) => span.start === start && span.end === end);
        if (place >= 0) labels[place] = role + 1;
        else if (!recall) labels[spans.push({ start, end }) - 1] = role + 1;
      }
      if (recall) {
        recall.matched += labels.filter((label) => label > 0).length;
        recall.predicted += spans.length;
        recall.gold += gold.arguments.length;
      }
      if (spans.length === 0) continue;
      yield {
        ...words,
        ...relationalFeatures(tokens, spans, tree, teacher.symbols, teacher),
        roles,
        gold: labels,
        goldCount: [gold.arguments.length],
        teacher: teacher.decoders.spanMarginals(frames[0]!.crf, spans),
      };
    }
  }
}

/**
 * The example of a target under its likeliest wrong frame, in which no span has a role. A network that has seen only
 * right frames cannot speak against a wrong one when frames and arguments are chosen jointly.
 */
async function* underWrongFrame(
  { words, tree }: TrainingSentence,
  candidate: AlignedCandidate,
  teacher: Teacher,
): AsyncGenerator<Row> {
  if (!teacher.frameScorer || candidate.units.length < 2) return;
  const { frames } = await teacher.frameScorer.score(words, candidate, tree);
  const wrong = frames.find(({ frame }) => frame !== candidate.gold!.frame);
  if (!wrong) return;
  const roles = teacher.roleRows.ofFrames[wrong.frame]!;
  const { spans } = await teacher.tagger.propose(words, candidate.tokens, [roles], teacher.bestPaths);
  if (spans.length === 0) return;
  yield {
    ...words,
    ...relationalFeatures(candidate.tokens, spans, tree, teacher.symbols, teacher),
    roles,
    gold: spans.map(() => 0),
    goldCount: [0],
    teacher: Float32Array.from(spans.flatMap(() => [1, ...roles.map(() => 0)])),
  };
}
