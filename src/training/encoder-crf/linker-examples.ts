import { mentionsByHead } from "../../corpora/mentions/align.js";
import type { MentionDocument } from "../../corpora/mentions/document.js";
import type { Verdict } from "../../evaluate/calibration.js";
import type { Parser } from "../../host/parser.js";
import type { ScoredMention } from "../../models/system.js";
import { SentenceTree } from "../../parser/sentence-tree.js";
import type { Chain, PlacedMention } from "../../references/chain.js";
import { nameRunsOf } from "../../references/name-runs.js";
import { type LinkKind, type LinkScorer, Resolver } from "../../references/resolver.js";

/** A corpus's sentence as the network reads it, with a way to find the gold entity of each of its mentions. */
export interface AnalysedSentence {
  tree: SentenceTree;
  mentions: ScoredMention[];
  entityOf(mention: PlacedMention): string | undefined;
}

/** One decision of the linker. `training/framespan_training/linker.py` reads it. */
export interface LinkExample {
  /** These three are places in the list of vectors. */
  anaphor: number;
  nearest: number[];
  main: number[];
  /** For starting a new chain, and then for each candidate. */
  features: readonly string[][];
  right: boolean[];
}

/** Runs the network over a document, from its gold tokens. */
export async function analyseDocument(
  parser: Pick<Parser, "analyse">,
  document: MentionDocument,
): Promise<AnalysedSentence[]> {
  const analyses = await parser.analyse(
    document.map(({ words }) => ({ tokens: words, targets: [], alternatives: 0, mentions: true })),
  );
  const text = document.map(({ words }) => words.join(" ")).join(" ");
  let end = -1;
  return document.map(({ words, mentions: gold }, index) => {
    const { syntax, mentions } = analyses[index]!;
    const tokens = words.map((word, token) => {
      end += 1 + word.length;
      return { start: end - word.length, end, text: word, ...syntax[token]! };
    });
    const goldOf = mentionsByHead(syntax, gold);
    return {
      tree: new SentenceTree(text, tokens),
      mentions,
      entityOf: (mention) => (goldOf(mention.head, mention.scored) ?? goldOf(mention.head, mention))?.entity,
    };
  });
}

/** Collects the linker's decisions over documents, as the resolver meets them when every earlier one was right. */
export class LinkExamples {
  readonly vectors: number[][] = [];
  readonly examples: LinkExample[] = [];
  readonly #places = new WeakMap<ScoredMention, number>();

  /** @param hasAllMentions Whether a phrase that the corpus leaves unmarked is known to refer to nothing earlier. */
  add(document: readonly AnalysedSentence[], hasAllMentions: boolean): void {
    const entityOf = (mention: PlacedMention): string | undefined =>
      document[mention.sentence]!.entityOf(mention);
    const oracle: LinkScorer = {
      calibration: {},
      probabilities: (mention, candidates, features) => {
        const entity = entityOf(mention);
        const joins = candidates.map(
          ({ chain, nearest }) =>
            entity !== undefined && [nearest, chain.main].some((other) => entityOf(other) === entity),
        );
        const right = [!joins.includes(true), ...joins];
        if (hasAllMentions || entity !== undefined) {
          const [nearest, main] = [
            candidates.map((each) => each.nearest),
            candidates.map(({ chain }) => chain.main),
          ];
          const placeOf = (each: PlacedMention): number => this.#placeOf(each.scored);
          this.examples.push({
            anaphor: placeOf(mention),
            nearest: nearest.map(placeOf),
            main: main.map(placeOf),
            features,
            right,
          });
        }
        return right.map(Number);
      },
    };
    const resolver = new Resolver(oracle);
    for (const { tree, mentions } of document) resolver.resolve(tree, nameRunsOf(tree), mentions);
  }

  #placeOf(mention: ScoredMention): number {
    if (!this.#places.has(mention)) this.#places.set(mention, this.vectors.push(mention.vector) - 1);
    return this.#places.get(mention)!;
  }
}

/** Resolves a document with a fitted linker. A link is right if the mention that names its chain is of the same entity. */
export function linkVerdicts(
  document: readonly AnalysedSentence[],
  linker: LinkScorer,
): (Verdict & { kind: LinkKind })[] {
  const entityOf = (mention: PlacedMention): string | undefined =>
    document[mention.sentence]!.entityOf(mention);
  const resolver = new Resolver(linker);
  const mains = new Map<Chain, PlacedMention>();
  return document.flatMap(({ tree, mentions }) => {
    const resolved = resolver.resolve(tree, nameRunsOf(tree), mentions);
    for (const { chain } of resolved) if (!mains.get(chain)?.name) mains.set(chain, chain.main);
    return resolved.flatMap(({ mention, chain, link }) => {
      const entity = entityOf(mention);
      // Nothing is known of a phrase that the corpus does not mark, except that a pronoun then refers to nothing.
      const isKnown = entityOf(mains.get(chain)!) !== undefined && (entity !== undefined || mention.pronoun);
      if (!link || !isKnown || mention === mains.get(chain)) return [];
      return {
        kind: link.kind,
        confidence: link.probability,
        isRight: entity !== undefined && entity === entityOf(mains.get(chain)!),
      };
    });
  });
}
