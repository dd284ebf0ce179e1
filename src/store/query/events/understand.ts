import { quoted } from "../../../fields/options.js";
import type { Lexicon } from "../../../lexicon/lexicon.js";
import { predicateOf } from "../../../output/predicate-of.js";
import type { Document, FrameInstance, Predicate, PredicateArgument } from "../../../parser/document.js";
import { type Offsets, overlaps } from "../../../text/span.js";
import { type Example, notUnderstood } from "./example.js";

/** A kind of event, and the role that gives each column: how an example was understood, or what was named in its place. */
export interface EventReading {
  example: string | null;
  /** The word of the example whose arguments are the marked phrases. */
  word: string | null;
  roleset: string | null;
  frame: string | null;
  columns: { column: string; rolesetRole: string | null; frameRole: string | null }[];
  /** Why the word's frame, or its roleset, is not used. */
  note: string | null;
}

/** A role that is not core and that this many frames have, such as `Means`, is a circumstance and no party to the event. */
const GENERIC_FRAMES = 30;

/** What a word makes of the marked phrases: the role of each, if it has one. */
interface Fit {
  roles: (string | undefined)[];
  /** The mean share that a phrase and its argument have in common, or 0 unless each has a role of its own. */
  score: number;
}

/** Finds the word whose arguments are the marked phrases, in an example's parse. */
export function understand(
  written: string,
  example: Example,
  { sentences }: Document,
  lexicon: Lexicon,
): EventReading {
  const words = sentences
    .flatMap(({ frames, predicates }) => {
      const framed = frames.map((instance) => ({ instance, predicate: predicateOf(instance, predicates) }));
      const others = predicates.filter((predicate) => !framed.some((each) => each.predicate === predicate));
      return [...framed, ...others.map((predicate) => ({ instance: undefined, predicate }))];
    })
    .map((word) => ({
      ...word,
      target: (word.predicate ?? word.instance!).target[0]!,
      own: fitOf(word.predicate, example),
      framed: fitOf(word.instance, example),
    }))
    .filter(({ target }) => !example.phrases.some((phrase) => overlaps(phrase, target)));
  const rank = ({ own, framed }: (typeof words)[number]): number =>
    (own.score || framed.score) + framed.score / 1000;
  // Of words that fit alike the later wins, since in "agreed to resign" the first only governs the event.
  const best = words.toReversed().sort((left, right) => rank(right) - rank(left))[0];
  if (!best) throw notUnderstood(written, "no word outside its marks names an event");
  if (rank(best) === 0) {
    const placed = ({ own, framed }: (typeof words)[number]) =>
      example.phrases.filter((_, at) => own.roles[at] ?? framed.roles[at]);
    const nearest = words.toSorted((left, right) => placed(right).length - placed(left).length)[0]!;
    const stray = example.phrases.find((phrase) => !placed(nearest).includes(phrase));
    const [word, phrase] = [quoted(nearest.target.text), stray && quoted(stray.text)];
    const reason = stray
      ? `${phrase} is no argument of ${word}`
      : `its marks do not each fill one role of ${word}`;
    throw notUnderstood(written, `${reason}. Mark whole phrases of one verb, in a plain sentence`);
  }

  const { instance, predicate, own, framed, target } = best;
  const hasRoleset = own.score > 0;
  const unlike = example.phrases.find((_, at) => {
    const role = framed.roles[at];
    return (
      !role || (hasRoleset && /^ARG\d/.test(own.roles[at]!) && isGeneric(lexicon, instance!.frame, role))
    );
  });
  const hasFrame = framed.score > 0 && !unlike;
  let note = null;
  if (instance && !hasFrame)
    note = `The frame ${instance.frame} is not used, since it has no role of its own for ${unlike ? quoted(unlike.column) : "each column"}.`;
  if (predicate && !hasRoleset)
    note = `The roleset ${predicate.roleset} is not used, since the marked phrases are not all its arguments.`;
  return {
    ...{ example: written, word: target.text },
    ...{ roleset: hasRoleset ? predicate!.roleset : null, frame: hasFrame ? instance!.frame : null },
    columns: example.phrases.map(({ column }, at) => ({
      column,
      rolesetRole: hasRoleset ? own.roles[at]! : null,
      frameRole: hasFrame ? framed.roles[at]! : null,
    })),
    note,
  };
}

function fitOf(word: FrameInstance | Predicate | undefined, { phrases }: Example): Fit {
  const filled = (word?.arguments ?? []).filter(({ role }) => !role.startsWith("R-"));
  const fits = phrases.map((phrase) => {
    const shares = filled.map((argument) => ({ role: argument.role, share: shareOf(phrase, argument) }));
    return shares.filter(({ share }) => share > 0).sort((left, right) => right.share - left.share)[0];
  });
  const roles = fits.map((fit) => fit?.role);
  const isWhole = !roles.includes(undefined) && new Set(roles).size === roles.length;
  return { roles, score: isWhole ? fits.reduce((sum, fit) => sum + fit!.share, 0) / fits.length : 0 };
}

/** How much a phrase and an argument have in common. It is 0 unless the phrase has the argument's head, or most of it or of a filler. */
function shareOf(phrase: Offsets, { spans, fillers, head }: PredicateArgument): number {
  const shares = [...spans, ...fillers].map(
    ({ start, end }) =>
      (Math.min(end, phrase.end) - Math.max(start, phrase.start)) /
      (Math.max(end, phrase.end) - Math.min(start, phrase.start)),
  );
  const share = Math.max(...shares);
  return overlaps(head, phrase) || share > 2 / 3 ? share : 0;
}

function isGeneric(lexicon: Lexicon, frame: string, role: string): boolean {
  if (lexicon.role(frame, role)?.coreType.startsWith("Core")) return false;
  const isCircumstance = ({ name }: { name: string }): boolean =>
    lexicon.role(name, role)?.coreType.startsWith("Core") === false;
  return lexicon.inventory.frames.filter(isCircumstance).length >= GENERIC_FRAMES;
}
