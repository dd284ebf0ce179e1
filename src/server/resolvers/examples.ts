import type { Prose } from "../../corpora/framenet/prose.js";
import type { Example, UnitProse } from "../../corpora/framenet/read-frame-prose.js";
import { spanOf } from "../../text/span.js";
import { checkFirst, connectionOf } from "../connection.js";
import type { Context } from "../context.js";
import { perRequest } from "../per-request.js";
import type { Resolvers } from "../schema.generated.js";
import { frameOf, roleOf, unitOf } from "./instances.js";

/** What reading one unit's file costs. It is charged for a cached one too, so that whether a query is refused never depends on the cache. */
const FILE_COST = 500;

export const exampleResolvers: Resolvers = {
  Frame: {
    async examples({ name }, { first }, context) {
      checkFirst(first, context.limits.frameExamples);
      const { prose } = context;
      const units = prose?.frames.get(name)?.units;
      if (!prose || !units) return null;
      const best = [...units.values()]
        .sort((left, right) => right.annotated - left.annotated)
        .slice(0, first);
      const lists = await Promise.all(best.map((unit) => examplesOf(unit, prose, context)));
      // The units give one example each in turn, so that the first few show different words.
      const length = Math.min(first, Math.max(0, ...lists.map((list) => list.length)));
      const rounds = Array.from({ length }, (_, round) => lists.flatMap((list) => list[round] ?? []));
      return rounds.flat().slice(0, first);
    },
  },
  Role: {
    examples: ({ frame, name }, _, { prose }) =>
      prose?.frames.get(frame.name)?.roles.get(name)?.examples ?? null,
  },
  LexicalUnit: {
    async examples({ frame, name }, page, context) {
      const { prose } = context;
      const unit = prose?.frames.get(frame)?.units.get(name);
      return prose && unit ? connectionOf(await examplesOf(unit, prose, context), page, context) : null;
    },
  },
  Example: {
    frame: frameOf,
    lexicalUnit: unitOf,
    target: ({ text, target }) => target.map((span) => spanOf(text, span)),
    // A release other than the bundle's may have roles that the lexicon lacks.
    arguments: ({ text, frame, arguments: all }, _, { lexicon }) =>
      all.filter(({ role }) => lexicon.role(frame, role)).map((argument) => ({ ...argument, frame, text })),
  },
  ExampleArgument: {
    role: roleOf,
    spans: ({ text, spans }) => spans.map((span) => spanOf(text, span)),
  },
};

const fileReadsOf = perRequest(() => ({
  units: new Map<UnitProse, Promise<Example[]>>(),
  last: Promise.resolve<unknown>(undefined),
}));

/** A request reads each file once, and one at a time, so that it does not crowd the event loop. */
function examplesOf(unit: UnitProse, prose: Prose, context: Context): Promise<Example[]> {
  const reads = fileReadsOf(context);
  const known = reads.units.get(unit);
  if (known) return known;
  const read = async (turn: Promise<unknown>): Promise<Example[]> => {
    context.meter.charge(FILE_COST);
    await turn;
    context.meter.charge(0);
    return prose.examplesOf(unit);
  };
  const examples = read(reads.last);
  reads.units.set(unit, examples);
  reads.last = examples.catch(() => {});
  return examples;
}
