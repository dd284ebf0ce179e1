import { partOfSpeechOf } from "../../lexicon/inventory.js";
import { connectionOf } from "../connection.js";
import type { Context } from "../context.js";
import { checkSize } from "../limits.js";
import type { Resolvers } from "../schema.generated.js";
import { checkChoices, checkTypes } from "./choices.js";

/** What a search costs, since it reads every name in the lexicon. */
const SEARCH_COST = 1000;

const PARTS_OF_SPEECH = "v n a adv prep num art c scon intj pron idio".split(" ");

export const lookUpResolvers: Resolvers = {
  Query: {
    frame: (_, { name }, { lexicon }) => lexicon.frame(name) ?? null,
    frames(_, { search, names, ...page }, context) {
      const frames = context.search.frames(checkSearch(search ?? "", context));
      const wanted = names && new Set(names);
      return connectionOf(wanted ? frames.filter(({ name }) => wanted.has(name)) : frames, page, context);
    },
    lexicalUnits(_, { search, lemma, partOfSpeech, ...page }, context) {
      const units = context.search.units(
        checkSearch(search ?? "", context),
        lemma == null ? undefined : checkSearch(lemma, context),
      );
      if (partOfSpeech == null) return connectionOf(units, page, context);
      checkChoices("partOfSpeech", [partOfSpeech], PARTS_OF_SPEECH);
      return connectionOf(
        units.filter((unit) => partOfSpeechOf(unit) === partOfSpeech),
        page,
        context,
      );
    },
    frameRelations(_, { types, ...page }, context) {
      const wanted = checkTypes(types);
      return connectionOf(
        context.lexicon.relations.all.filter(({ type }) => wanted.includes(type)),
        page,
        context,
      );
    },
    semanticTypes: (_, __, { semanticTypes }) => [...semanticTypes.values()],
  },
};

export function checkSearch(search: string, { meter, limits }: Context): string {
  checkSize("A search", search.length, limits.searchLength, "characters");
  meter.charge(SEARCH_COST);
  return search;
}
