// A lane draws a structure: an instance of a frame, or a predicate whose word evokes none.
import type { Offsets } from "framespan/browser";
import { covers, type Instance, type Predicate, type Sentence, verdictOf } from "../parse/document.js";

export interface Structure {
  /** Unique in the text, and the same at every width, so that an address can select it. */
  id: string;
  label: string;
  /** The name of its frame. A predicate has none. */
  frame?: string;
  /** Its lexical unit, or its roleset. */
  sense: string | undefined;
  confidence: number;
  target: Offsets[];
  arguments: { label: string; kind: string; confidence: number; spans: Offsets[] }[];
  /** Its voice, negation, modal, verdict and cue, in words. */
  traits: string[];
  alternatives: Instance["alternatives"];
}

/** A role's description is cut at its first comma, and to about this many characters, to fit in a bar. */
const MAX_LABEL = 24;

export function structuresOf({ frames, predicates }: Sentence): Structure[] {
  const frameless = predicates.filter(
    ({ target: [word] }) => !frames.some(({ target }) => target.some((span) => covers(span, word!.start))),
  );
  return [...frames.map(ofInstance), ...frameless.map(ofPredicate)].sort(
    (left, right) => left.target[0]!.start - right.target[0]!.start,
  );
}

function ofInstance(instance: Instance): Structure {
  const { frame, lexicalUnit, confidence, target, alternatives } = instance;
  return {
    id: `${frame.name}.${target[0]!.start}`,
    label: frame.label,
    frame: frame.name,
    sense: lexicalUnit?.name,
    confidence,
    target,
    arguments: instance.arguments.map(({ role, ...rest }) => ({
      ...rest,
      label: role.label,
      kind: role.coreType,
    })),
    traits: traitsOf(instance),
    alternatives,
  };
}

function ofPredicate(predicate: Predicate): Structure {
  const { roleset, lemma, confidence, target } = predicate;
  return {
    id: `${roleset.id}.${target[0]!.start}`,
    label: lemma,
    sense: roleset.id,
    confidence,
    target,
    arguments: predicate.arguments.map(({ role, confidence, spans }) => ({
      label: shortened(role.description) || role.name,
      kind: role.name,
      confidence,
      spans,
    })),
    traits: [...(roleset.name ? [`in the sense “${roleset.name}”`] : []), ...traitsOf(predicate)],
    alternatives: [],
  };
}

function shortened(description: string): string {
  const first = description.split(/[,;(]/)[0]!.trim();
  return first.length <= MAX_LABEL ? first : `${first.slice(0, MAX_LABEL).replace(/ \S*$/, "")}…`;
}

function traitsOf(event: Instance | Predicate): string[] {
  const { voice, negated, modal, cue } = event;
  const traits = [
    voice && `${voice} voice`,
    negated && "negated",
    modal && `with “${modal}”`,
    verdictOf(event),
    cue && `cue “${cue.text}”`,
  ];
  return traits.filter((trait) => typeof trait === "string");
}
