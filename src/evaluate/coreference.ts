import { mentionsByHead } from "../corpora/mentions/align.js";
import type { AnnotatedMention } from "../corpora/mentions/document.js";
import type { MentionType } from "../lexicon/mention-types.js";
import { Tree } from "../models/tree.js";
import type { Mention } from "../parser/document.js";
import { isThirdPerson, pronounOf } from "../references/pronouns.js";
import { tokensUnder } from "../text/span.js";
import { calibrationError, type Verdict } from "./calibration.js";
import { type Clusters, type ConllScores, conllScores } from "./conll-f1.js";
import type { RawDocument } from "./raw-documents.js";
import { type Points, type Rates, ratesOf, sum } from "./tally.js";

export interface CoreferenceReport extends ConllScores {
  /** Third-person pronouns whose entity's nearest noun phrase is a right one, among those that have such a phrase. */
  pronouns: Rates;
  /** The types of the mentions of entities that are mentioned more than once. */
  types: Rates;
  /** Of the confidences of all mentions but an entity's first. */
  calibrationError: number;
}

/** A predicted mention, with its entity's type and the gold mention that has the same head word. */
interface Matched extends Mention {
  type: MentionType;
  gold: AnnotatedMention | undefined;
}

/** Scores the entities of raw documents that have gold trees. Mentions match by their heads, and lone ones do not count. */
export function scoreCoreference(documents: readonly RawDocument[]): CoreferenceReport {
  const clusters: { gold: Clusters; predicted: Clusters }[] = [];
  const [pronouns, types]: [Points[], Points[]] = [[], []];
  const verdicts: Verdict[] = [];
  for (const document of documents) {
    const all = document.gold.flatMap(({ words, mentions }) =>
      mentions.map((mention) => ({ mention, text: words.slice(mention.start, mention.end).join(" ") })),
    );
    const keys = new Map(all.map(({ mention }, place) => [mention, String(place)]));
    const gold = [...new Set(all.map(({ mention }) => mention.entity))]
      .map((entity) => all.filter(({ mention }) => mention.entity === entity))
      .filter(({ length }) => length > 1);
    const predicted = matchedEntitiesOf(document).filter(({ length }) => length > 1);
    clusters.push({
      gold: gold.map((chain) => chain.map(({ mention }) => keys.get(mention)!)),
      predicted: predicted.map((chain) =>
        chain.map((each) => (each.gold ? keys.get(each.gold)! : `${each.start}-${each.end}`)),
      ),
    });

    const corefer = (left: Matched, right: Matched): boolean =>
      left.gold !== undefined && left.gold.entity === right.gold?.entity;
    const links = predicted.flatMap((chain) => {
      const phrases = chain.filter(({ text }) => !pronounOf(text));
      const main = phrases[0] ?? chain[0]!;
      for (const each of chain)
        if (each !== main && main.gold && (each.gold || pronounOf(each.text)))
          verdicts.push({ confidence: each.confidence, isRight: corefer(each, main) });
      if (phrases.length === 0) return [];
      return chain
        .filter(isThirdPersonPronoun)
        .map((pronoun) => corefer(pronoun, phrases.findLast(({ start }) => start < pronoun.start) ?? main));
    });
    const linkable = gold
      .filter((chain) => chain.some(({ text }) => !pronounOf(text)))
      .flat()
      .filter(isThirdPersonPronoun);
    pronouns.push({ matched: links.filter(Boolean).length, predicted: links.length, gold: linkable.length });
    const repeated = new Set(gold.flat().map(({ mention }) => mention));
    const typed = predicted
      .flat()
      .filter((each) => repeated.has(each.gold!) && each.gold!.type === each.type);
    types.push({ matched: typed.length, predicted: predicted.flat().length, gold: repeated.size });
  }
  return {
    ...conllScores(clusters),
    pronouns: ratesOf(sum(pronouns)),
    types: ratesOf(sum(types)),
    calibrationError: calibrationError(verdicts),
  };
}

function isThirdPersonPronoun({ text }: { text: string }): boolean {
  const pronoun = pronounOf(text);
  return pronoun !== undefined && isThirdPerson(pronoun);
}

/** Each gold mention is matched at most once. */
function matchedEntitiesOf({ gold, places, parsed }: RawDocument): Matched[][] {
  const finders = gold.map(({ tree = [], mentions }) => ({
    tree: new Tree(tree),
    find: mentionsByHead(tree, mentions),
  }));
  const taken = new Set<AnnotatedMention>();
  const goldOf = (mention: Mention): AnnotatedMention | undefined => {
    const sentence = places.findIndex((words) => words.at(-1)!.end > mention.start);
    const tokens = tokensUnder(places[sentence] ?? [], [mention]);
    if (tokens.length === 0) return undefined;
    const { tree, find } = finders[sentence]!;
    const span = { start: tokens[0]!, end: tokens.at(-1)! + 1 };
    // The gold tree makes "Mr" or "President" the head of a name that we give without its title.
    let head = tree.contentHeadOf(tokens);
    if (tree.syntax[head]!.relation === "flat") head = tree.syntax[head]!.head!;
    const found = find(head, span);
    return found && !taken.has(found) && taken.add(found) ? found : undefined;
  };
  return parsed.entities.map(({ type, mentions }) =>
    mentions.map((mention) => ({ ...mention, type, gold: goldOf(mention) })),
  );
}
