import type { Parser } from "../../host/parser.js";
import { labelsOf } from "../../lexicon/rolesets.js";
import type { Bundle } from "../../models/bundle.js";
import { hasGraph } from "../../models/encoder-crf/graphs.js";
import { isLikelyMention } from "../../models/system.js";
import type { Analysis } from "../../parser/analysis.js";
import type { LayeredSentence } from "./corpora.js";

/** Which layers of a sentence are to be the bundle's own answers. */
export type Rehearsed = Partial<Record<"tree" | "propositions" | "happened" | "mentions", boolean>>;

/** The optional layers that a bundle has. */
export function layersOf(bundle: Bundle): Required<Omit<Rehearsed, "tree">> {
  return {
    propositions: hasGraph(bundle, "predicates"),
    happened: hasGraph(bundle, "factuality"),
    mentions: hasGraph(bundle, "mentions"),
  };
}

/**
 * Labels sentences with a bundle's own answers. Training changes the encoder that all heads share, so a head with
 * no data in a run would drift. Learning its own earlier answers holds it in place.
 */
export async function withOwnAnswers(
  parser: Parser,
  sentences: readonly LayeredSentence[],
  layers: Rehearsed,
): Promise<LayeredSentence[]> {
  const analyses = await parser.analyse(
    sentences.map(({ words }) => ({
      tokens: words,
      targets: [],
      alternatives: 0,
      mentions: layers.mentions === true,
    })),
  );
  return sentences.map((sentence, index) => {
    const { syntax, predicates, mentions } = analyses[index]!;
    return {
      ...sentence,
      ...(layers.tree && {
        tree: syntax.map((token, place) => ({ ...token, form: sentence.words[place]! })),
      }),
      ...(layers.propositions && { propositions: propositionsOf(predicates, parser) }),
      ...(layers.happened && {
        happened: predicates.map(({ tokens, happened }): [number, number] => [tokens[0]!, happened!]),
      }),
      ...(layers.mentions && { mentions: mentions.filter(isLikelyMention) }),
    };
  });
}

function propositionsOf(
  predicates: Analysis["predicates"],
  { lexicon }: Parser,
): LayeredSentence["propositions"] {
  return predicates.map(({ tokens, roleset, arguments: found }) => {
    const labels = labelsOf(lexicon.rolesets[roleset]!);
    return {
      predicate: tokens[0]!,
      roleset: lexicon.rolesets[roleset]!.id,
      phrases: found.flatMap(({ role, spans }) => spans.map((span) => ({ ...span, label: labels[role]! }))),
    };
  });
}
