import type {
  Amount,
  Filler,
  FrameInstance,
  Predicate,
  PredicateArgument,
} from "../../../parser/document.js";
import { totalOf } from "../../../references/sums.js";
import type { OffsetUnit } from "../../../text/code-points.js";
import { byPosition, type Span } from "../../../text/span.js";
import { wordsIn } from "../../words-in.js";
import type { DetailOptions, Place } from "../details.js";
import { type Parsed, parsedAt } from "../instance-details.js";
import type { Layer } from "../layers.js";
import { type Setting, settingsAt } from "../sentences.js";
import type { Reader } from "../snapshot.js";
import type { EventTable } from "./event-table.js";

/** One row of a table of events. */
export interface CorpusEvent extends Setting {
  /** The word that names the event. */
  target: Span[];
  /** Those of that word, whether or not the question asked for them. */
  roleset: string | null;
  frame: string | null;
  /** One for each column. */
  cells: EventCell[];
  happened: number | null;
  /** The lemma of the word that bears most on `happened`. */
  cue: string | null;
  negated: boolean;
}

export interface EventCell {
  column: string;
  /** The role that fills it, or null if it is empty. */
  role: string | null;
  names: string[];
  /** Its words, without a leading preposition. */
  text: string | null;
  /** The sum of its fillers' amounts, in the unit of the first. */
  amount: Amount | null;
  fillers: Filler[];
}

export type EventKey = Place<"sentence"> & Record<Layer, number | null>;

export async function eventsAt(
  reader: Reader,
  table: EventTable,
  keys: readonly EventKey[],
  options: DetailOptions,
): Promise<CorpusEvent[]> {
  async function parsed<Name extends Layer>(layer: Name): Promise<(Parsed[Name] | undefined)[]> {
    const places = keys.filter((key) => key[layer] !== null) as unknown as Place<Name>[];
    const found = (await parsedAt(reader, layer, places, options.offsets)).values();
    return keys.map((key) => (key[layer] === null ? undefined : found.next().value));
  }
  const [predicates, instances, settings] = await Promise.all([
    parsed("predicate"),
    parsed("instance"),
    settingsAt(reader, keys, options),
  ]);
  const least = table.matches.filter.minArgumentConfidence ?? 0;
  const filling = (word: Predicate | FrameInstance | undefined, column: string): PredicateArgument[] => {
    if (!word) return [];
    const roles =
      "frame" in word
        ? table.rolesOf(column, "instance", word.frame)
        : table.rolesOf(column, "predicate", word.roleset);
    return word.arguments.filter(({ role, confidence }) => roles.includes(role) && confidence >= least);
  };
  return settings.map((setting, at) => {
    const [predicate, instance] = [predicates[at], instances[at]];
    const { target, happened, cue, negated } = predicate ?? instance!;
    const cells = table.columns.map((column) => {
      const isDoer = instance !== undefined && table.doerFramesOf(column).includes(instance.frame);
      const doers = predicate?.arguments.filter(
        ({ role, confidence }) => isDoer && role === "ARG0" && confidence >= least,
      );
      const choices = [filling(predicate, column), filling(instance, column), doers ?? []];
      const filled =
        choices.find((own) => own.some(({ fillers }) => fillers.length > 0)) ??
        choices.find((own) => own.length > 0);
      return cellOf(column, filled ?? [], setting.sentence, options.offsets);
    });
    const senses = { roleset: predicate?.roleset ?? null, frame: instance?.frame ?? null };
    return { ...setting, target, ...senses, cells, happened, cue: cue?.lemma ?? null, negated };
  });
}

function cellOf(
  column: string,
  filled: readonly PredicateArgument[],
  sentence: Span,
  unit: OffsetUnit | undefined,
): EventCell {
  const fillers = filled.flatMap((argument) => argument.fillers);
  const characters = unit === "codepoints" ? [...sentence.text] : sentence.text.split("");
  const texts = filled.map((argument) => {
    const own = argument.fillers.toSorted(byPosition);
    if (own.length < 2) return wordsIn(own.length > 0 ? own : argument.spans);
    return wordsIn([
      { text: characters.slice(own[0]!.start - sentence.start, own.at(-1)!.end - sentence.start).join("") },
    ]);
  });
  return {
    column,
    role: filled[0]?.role ?? null,
    names: fillers.map(({ name }) => name),
    text: texts.join(" … ") || null,
    amount: totalOf(fillers) ?? null,
    fillers,
  };
}
