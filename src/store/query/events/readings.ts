import type { Parser } from "../../../host/parser.js";
import type { Lexicon } from "../../../lexicon/lexicon.js";
import { ROLE_LABELS } from "../../../lexicon/rolesets.js";
import { type EventQuestion, invalidQuestion, ROLESET_ID } from "../arguments.js";
import { expectNeeds } from "../layers.js";
import { rolesOf } from "../role-names.js";
import type { Snapshot } from "../snapshot.js";
import { readExample } from "./example.js";
import { type EventReading, understand } from "./understand.js";

export interface EventOptions {
  /** Parses the examples of `like`. Without one, the model that comes with framespan is loaded for each question. */
  parser?: Parser | undefined;
  /**
   * Runs the parsing of the examples, whose length it is given. A server queues it here.
   * @internal
   */
  schedule?: (<T>(characters: number, work: () => Promise<T>) => Promise<T>) | undefined;
  /**
   * What an earlier page of the same question gave, so that its examples are not parsed again.
   * @internal
   */
  readings?: EventReading[] | undefined;
  signal?: AbortSignal | undefined;
}

/** How each example and each pattern of a question is understood. */
export async function readingsOf(
  snapshot: Snapshot,
  { like = [], patterns = [] }: EventQuestion,
  options: EventOptions,
): Promise<EventReading[]> {
  const { parser, schedule = (_, work) => work(), readings: known, signal } = options;
  if (known) return known;
  if (like.length + patterns.length === 0)
    throw invalidQuestion('expected an example in "like", or a frame or a roleset in "patterns"');
  const examples = like.map(readExample);
  const { lexicon } = snapshot;
  await expectNeeds(
    snapshot,
    "fillers",
    (like.length > 0 || patterns.some(({ roleset }) => roleset)) && "predicates",
  );
  const named = patterns.map((pattern) => readingOfPattern(pattern, lexicon));
  if (like.length === 0) return named;
  const loaded = parser
    ? undefined
    : await (await import("../../../host/parser.js")).Parser.load({ workers: 1 });
  try {
    const parses = await schedule(like.join("").length, () =>
      Promise.all(
        examples.map(({ text }) => (parser ?? loaded!).parse(text, { sentences: "given", signal })),
      ),
    );
    const understood = parses.map((parse, at) => understand(like[at]!, examples[at]!, parse, lexicon));
    return [...understood.map((reading) => inAgreement(reading, understood)), ...named];
  } finally {
    await loaded?.close();
  }
}

/** A frame that one example shows to be wider than its roleset stays unused in the others of that roleset, which only mark fewer phrases. */
function inAgreement(reading: EventReading, all: readonly EventReading[]): EventReading {
  const { roleset, frame, columns } = reading;
  if (!roleset || !frame || !all.some((other) => other.roleset === roleset && other.note && !other.frame))
    return reading;
  return {
    ...reading,
    frame: null,
    columns: columns.map((column) => ({ ...column, frameRole: null })),
    note: `The frame ${frame} is not used, since it does not fit another example of ${roleset}.`,
  };
}

function readingOfPattern(
  { frame, roleset, columns }: NonNullable<EventQuestion["patterns"]>[number],
  lexicon: Lexicon,
): EventReading {
  if (frame) lexicon.expectFrame(frame);
  else if (!ROLESET_ID.test(roleset!))
    throw invalidQuestion(`expected a roleset such as buy.01, but it is "${roleset}"`);
  const roleOf = (role: string): string => {
    if (frame) return rolesOf(lexicon, { frames: [frame], includeDescendants: false }, [role])[0]!.name;
    if (ROLE_LABELS.includes(role)) return role;
    throw invalidQuestion(`expected a role of ${roleset} such as ARG0 or ARGM-TMP, but it is "${role}"`);
  };
  return {
    ...{ example: null, word: null, roleset: roleset ?? null, frame: frame ?? null },
    columns: columns.map(({ name, role }) => ({
      column: name,
      rolesetRole: frame ? null : roleOf(role),
      frameRole: frame ? roleOf(role) : null,
    })),
    note: null,
  };
}
