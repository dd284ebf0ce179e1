// Turns a sentence's predicates into statements. What is said, agreed or denied goes under the statement that says so.
import {
  covers,
  type Entity,
  type Predicate,
  type PredicateArgument,
  type Sentence,
  textAt,
  verdictOf,
} from "../parse/document.js";
import { clauseOf, isNoun, type Phrase, phrasesOf, recased, tokenAt } from "./phrases.js";

export interface Statement {
  /** Where its verb or noun starts. */
  start: number;
  phrases: Phrase[];
  verdict: string | undefined;
  /** Its own cue, and then those that govern that: "managed", "alleged". */
  cues: string[];
  below: Statement[];
}

export function statementsOf(sentence: Sentence, entities: readonly Entity[]): Statement[] {
  const stated = sentence.predicates.filter((predicate) => isWorthStating(predicate, sentence));
  const clauses = new Map(stated.map((predicate) => [predicate, clausesOf(predicate, stated, sentence)]));
  const parents = parentsOf(clauses);
  const under = (parent: Predicate | undefined): Statement[] =>
    stated
      .filter((predicate) => parents.get(predicate) === parent)
      .map((predicate) => {
        const below = under(predicate);
        const elided = clauses
          .get(predicate)!
          .filter((clause) => below.some(({ start }) => holds(clause, start)));
        const [first, ...rest] = phrasesOf(predicate, sentence, entities, elided);
        return {
          start: startOf(predicate),
          phrases: [parent ? first! : recased(first!, "upper"), ...rest],
          verdict: verdictOf(predicate),
          cues: cuesOf(predicate, sentence, parents),
          below,
        };
      });
  return under(undefined);
}

const startOf = ({ target }: Predicate) => target[0]!.start;

const holds = ({ spans }: PredicateArgument, offset: number) => spans.some((span) => covers(span, offset));

/** A noun with no participant, such as "a fire", says nothing of who did what. */
function isWorthStating(predicate: Predicate, sentence: Sentence): boolean {
  return (
    !isNoun(predicate, sentence) ||
    predicate.arguments.some(({ role, fillers }) => role.numbered && fillers.length > 0)
  );
}

/** A predicate's participants that are the clauses of other predicates. */
function clausesOf(predicate: Predicate, stated: Predicate[], sentence: Sentence): PredicateArgument[] {
  const heads = stated.flatMap((other) =>
    other === predicate || isNoun(other, sentence) ? [] : clauseOf(other, sentence),
  );
  return predicate.arguments.filter(
    ({ role, head, fillers }) =>
      role.numbered && fillers.length === 0 && heads.includes(tokenAt(sentence, head.start)),
  );
}

/** Puts each predicate under the one with the shortest clause that holds it. */
function parentsOf(clauses: ReadonlyMap<Predicate, PredicateArgument[]>): Map<Predicate, Predicate> {
  const lengthOf = ({ spans }: PredicateArgument) =>
    spans.reduce((sum, { start, end }) => sum + end - start, 0);
  const shortestFirst = [...clauses]
    .flatMap(([parent, own]) => own.map((clause) => ({ parent, clause })))
    .sort((left, right) => lengthOf(left.clause) - lengthOf(right.clause));
  const parents = new Map<Predicate, Predicate>();
  const isWithin = (inner: Predicate | undefined, outer: Predicate): boolean =>
    inner !== undefined && (inner === outer || isWithin(parents.get(inner), outer));
  for (const { parent, clause } of shortestFirst) {
    for (const predicate of clauses.keys()) {
      if (!parents.has(predicate) && holds(clause, startOf(predicate)) && !isWithin(parent, predicate))
        parents.set(predicate, parent);
    }
  }
  return parents;
}

/**
 * A predicate has one cue, which may hide another: in "said that it did not sell", "not" hides "said".
 * So this follows each cue to its own predicate, and each predicate to the one that it stands under.
 */
function cuesOf(
  predicate: Predicate,
  sentence: Sentence,
  parents: ReadonlyMap<Predicate, Predicate>,
): string[] {
  const cues = new Map<number, string>();
  const reached = new Set([predicate]);
  for (const each of reached) {
    const { cue } = each;
    if (cue) cues.set(cue.start, cue.text);
    const governor = sentence.predicates.find((other) => startOf(other) === cue?.start);
    for (const above of [governor, parents.get(each)]) {
      if (!above || reached.has(above)) continue;
      cues.set(startOf(above), textAt(sentence, above.target[0]!));
      reached.add(above);
    }
  }
  return [...new Set([...cues.values()].map((word) => word.toLowerCase()))];
}
