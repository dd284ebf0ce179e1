import type { Decoders } from "../../decode/index.js";
import type { Points } from "../../evaluate/tally.js";
import type { Settings } from "../../models/yang-mitchell/files.js";
import { relationalFeatures } from "../../models/yang-mitchell/relational-features.js";
import type { RoleRows } from "../../models/yang-mitchell/role-rows.js";
import type { SequenceTagger } from "../../models/yang-mitchell/sequence-tagger.js";
import type { Symbols } from "../../models/yang-mitchell/symbols.js";
import type { TrainingSentence } from "./training-sentences.js";
import type { Row } from "./write-columns.js";

/** Seq as the source of candidates and the teacher. It runs as it does in a parse, on the WASM CRF. */
export interface Teacher extends Pick<Settings, "bestPaths" | "spanShapes"> {
  tagger: SequenceTagger;
  decoders: Decoders;
  roleRows: RoleRows;
  symbols: Symbols;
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
  for (const { words, candidates, tree } of sentences) {
    for (const { tokens, gold } of candidates) {
      if (!gold) continue;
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
