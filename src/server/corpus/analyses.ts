import type { QuestionInput } from "../../store/index.js";
import type { Relation } from "../../store/query/profile.js";
import type { NameProfileResolvers, Resolvers } from "../schema.generated.js";
import { selects } from "../selection.js";
import { askOptions, connectionFrom, typed, wantsField } from "./ask.js";

function profileList(relation: Relation): NonNullable<NameProfileResolvers[Relation]> {
  return ({ corpus, others, examples, ...question }, page, context, info) => {
    const wants = (name: string): boolean => selects(name, info.fieldNodes, info.fragments);
    const details = { others: wants("others") ? others : 0, examples: wants("examples") ? examples : 0 };
    return connectionFrom(corpus, page, context, () =>
      corpus.profileList(relation, { ...question, ...details, ...page }, askOptions(context, info)),
    );
  };
}

/** Tables of events, search, names, profiles and comparisons. A part of an answer that takes a query of its own is asked only if it is selected. */
export const analysisResolvers: Resolvers = {
  Corpus: {
    events: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, async () => {
        const page = await corpus.events(typed(given), askOptions(context, info));
        const { orderBy: _, first: __, after: ___, ...question } = typed(given);
        const again = () => ({ ...askOptions(context), readings: page.readings });
        const [sums, related] = await Promise.all([
          wantsField("sums", info) ? corpus.eventSums(question, again()) : [],
          wantsField("related", info) ? corpus.relatedEvents(question, again()) : [],
        ]);
        return { ...page, sums, related };
      }),
    eventCounts: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () =>
        corpus.eventCounts(typed(given), askOptions(context, info)),
      ),
    search: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, async () => {
        const senses = (of: "frames" | "rolesets") =>
          wantsField(of, info)
            ? corpus.senses(of, typed({ words: given.words, where: given.where }), askOptions(context))
            : [];
        const page = await corpus.search(typed(given), askOptions(context, info));
        return { ...page, frames: await senses("frames"), rolesets: await senses("rolesets") };
      }),
    names: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () =>
        corpus.names(given as QuestionInput<"names">, askOptions(context, info)),
      ),
    profile: (corpus, given) => ({ ...typed(given), corpus }),
    keyness: (corpus, given, context, info) =>
      connectionFrom(corpus, given, context, () => corpus.keyness(typed(given), askOptions(context, info))),
  },
  NameProfile: { does: profileList("does"), undergoes: profileList("undergoes"), is: profileList("is") },
};
