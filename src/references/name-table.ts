import { type Chain, personOfTitle } from "./chain.js";
import type { SentenceMention } from "./mention.js";
import { PART_NOUNS } from "./name-words.js";
import type { Name } from "./names.js";

/** How a name was matched: by all its words, or as a shorter or longer form of another. */
export type NameMatch = "sameName" | "partOfName";

/** A spelling keeps only this many of the chains that had it, so that a lookup takes constant time. */
const CHAINS_PER_KEY = 4;
const SMALL_WORDS = new Set(["of", "the", "for", "on", "in", "de", "s"]);
const GENERATIONS = /^(jr|sr|ii|iii|iv)$/;

/** The names of a text so far. It finds the chain of a name that is repeated, shortened, or made an acronym. */
export class NameTable {
  readonly #byName = new Map<string, Chain[]>();
  readonly #byShortForm = new Map<string, Chain[]>();

  /** Records that a chain has been called by this mention's name. Later lookups prefer the chain met last. */
  add({ name }: SentenceMention, chain: Chain): void {
    if (!name) return;
    remember(this.#byName, keyOf(name.words), chain);
    for (const key of shortFormsOf(chain.name!, chain.type === "person"))
      remember(this.#byShortForm, key, chain);
  }

  find(mention: SentenceMention): { chain: Chain; match: NameMatch } | undefined {
    const name = mention.name!;
    const key = keyOf(name.words);
    const agrees = (chain: Chain): boolean => agreesInTitle(name, chain);
    const same = this.#byName.get(key)?.findLast((chain) => agrees(chain) && !isNamesake(mention, chain));
    const longer = this.#byShortForm
      .get(key)
      ?.findLast((chain) => agrees(chain) && mayShorten(mention, chain));
    // "Varga" is the Varga met last, even if an earlier one was called just that.
    if (same && !(longer && longer.latest.sentence > same.latest.sentence && same.type === "person"))
      return { chain: same, match: "sameName" };
    if (longer) return { chain: longer, match: "partOfName" };
    for (const short of shortFormsOf(name, mention.type === "person")) {
      const chain = this.#byName
        .get(short)
        ?.findLast(
          (other) => agrees(other) && keyOf(other.name!.words) === short && mayLengthen(other, mention),
        );
      if (chain) return { chain, match: "partOfName" };
    }
    return undefined;
  }
}

function keyOf(words: readonly string[]): string {
  return words.join("");
}

function remember(table: Map<string, Chain[]>, key: string, chain: Chain): void {
  const others = table.get(key)?.filter((other) => other !== chain) ?? [];
  table.set(key, [...others.slice(1 - CHAINS_PER_KEY), chain]);
}

/** A person goes by a surname or a given name. Anything else goes by its first words or by its initials. */
function shortFormsOf({ words: all, text }: Name, isPerson: boolean): string[] {
  const words = all.filter((word, place) => place === 0 || !GENERATIONS.test(word));
  const initials = (of: readonly string[]): string =>
    of.flatMap((word) => (SMALL_WORDS.has(word) ? [] : word[0]!)).join("");
  // "Tom & Mia" are two people, and neither goes by the name of both.
  if (isPerson && text.includes("&")) return [initials(words)];
  // The first words of "Alder Paints Safety Office" name the whole, which is another party.
  const cuts = isPerson || !PART_NOUNS.has(words.at(-1)!) ? [...words.keys()].slice(1) : [];
  const forms = isPerson
    ? [...cuts.map((cut) => keyOf(words.slice(cut))), words[0]!, words[0]! + words.at(-1)!, keyOf(words)]
    : [
        ...cuts.filter((cut) => !SMALL_WORDS.has(words[cut - 1]!)).map((cut) => keyOf(words.slice(0, cut))),
        initials(words),
        words.map((word) => word[0]).join(""),
        initials(text.toLowerCase().split(/[\s-]+/)),
      ];
  return forms.filter((form) => form.length > 1 && form !== keyOf(all));
}

/** "Mr Varga" is not "Mrs Varga". */
function agreesInTitle(name: Name, { person }: Chain): boolean {
  const implied = personOfTitle(name);
  return !implied || (person !== "he" && person !== "she") || implied === person;
}

/** Whether a name is only the same word as a chain's, as the person in "Mr Alder founded Alder Corp". */
function isNamesake({ name }: SentenceMention, chain: Chain): boolean {
  const main = chain.main.name!;
  const isCompany = chain.name!.hasCompanySuffix;
  // "Alder Corp" is a whole name, and so another company than "Alder Paints Inc".
  if (isCompany && name!.hasCompanySuffix) return keyOf(name!.words) !== keyOf(chain.name!.words);
  return Boolean(
    name!.title
      ? isCompany
      : name!.hasCompanySuffix &&
          chain.type === "person" &&
          (main.title || chain.name!.words.length > name!.words.length),
  );
}

/**
 * Whether a mention may be a chain's longer name cut short. "Texas" is not "Texas Instruments", and "Sydney" is not
 * "Sydney Harbour". The network seldom knows a rare name's type, so only a sure place counts against a company.
 */
function mayShorten(mention: SentenceMention, chain: Chain): boolean {
  const { name, type, typeProbability } = mention;
  if (isNamesake(mention, chain) || name!.hasCompanySuffix) return false;
  const isSurePlace = type === "place" && typeProbability >= 0.9;
  // "U.S." may be "United States", but not "Unity Software".
  if (/^[\p{Lu}.&]+$/u.test(name!.text) && chain.type !== "person")
    return !isSurePlace || chain.type === "place";
  if (chain.type === "place" || chain.type === "time") return false;
  if (chain.type === "person") return type === "person" || typeProbability < 0.9;
  if (chain.type !== "organization") return type === chain.type;
  return !name!.title && !isSurePlace;
}

/** Whether a chain's name may be a mention's cut short. A headline often has it so, and says little of its type. */
function mayLengthen({ name, type }: Chain, mention: SentenceMention): boolean {
  const isFromHeadline = !/\p{Ll}/u.test(name!.text) && mention.name!.hasCompanySuffix;
  return !name!.hasCompanySuffix && (isFromHeadline || (type === mention.type && type !== "place"));
}
