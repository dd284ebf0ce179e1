import { partOfSpeechOf } from "../../lexicon/inventory.js";
import { connectionOf } from "../connection.js";
import type { Context } from "../context.js";
import { checkSize } from "../limits.js";
import type { Resolvers } from "../schema.generated.js";
import { checkChoices, checkTypes } from "./choices.js";

const MAX_SEARCH_LENGTH = 200;

/** A search reads every name. */
const SEARCH_COST = 1000;

const PARTS_OF_SPEECH = "v n a adv prep num art c scon intj pron idio".split(" ");

export const lookUpResolvers: Resolvers = {
  Query: {
    frame: (_, { name }, { lexicon }) => lexicon.frame(name) ?? null,
    frames(_, { search, names, ...page }, context) {
      const frames = context.search.frames(checkSearch(search ?? "", context));
      const wanted = names && new Set(names);
      return connectionOf(wanted ? frames.filter(({ name }) => wanted.has(name)) : frames, page);
    },
    lexicalUnits(_, { search, lemma, partOfSpeech, ...page }, context) {
      const units = context.search.units(
        checkSearch(search ?? "", context),
        lemma == null ? undefined : checkSearch(lemma, context),
      );
      if (partOfSpeech == null) return connectionOf(units, page);
      checkChoices("partOfSpeech", [partOfSpeech], PARTS_OF_SPEECH);
      return connectionOf(
        units.filter((unit) => partOfSpeechOf(unit) === partOfSpeech),
        page,
      );
    },
    frameRelations(_, { types, ...page }, { lexicon }) {
      const wanted = checkTypes(types);
      return connectionOf(
        lexicon.relations.all.filter(({ type }) => wanted.includes(type)),
        page,
      );
    },
    semanticTypes: (_, __, { semanticTypes }) => [...semanticTypes.values()],
  },
};

function checkSearch(search: string, { meter }: Context): string {
  checkSize("A search", search.length, MAX_SEARCH_LENGTH, "characters");
  meter.charge(SEARCH_COST);
  return search;
}
