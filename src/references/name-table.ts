import type { Chain, PlacedMention } from "./chain.js";
import { genderOfGivenName, genderOfTitle } from "./gender.js";
import type { SentenceMention } from "./mention.js";
import { PART_NOUNS } from "./name-words.js";
import type { Name } from "./names.js";

/** How a name was matched: by all its words, or as a shorter or longer form of another. */
export type NameMatch = "sameName" | "partOfName";

/** A spelling keeps only this many of the chains that had it, so that a lookup takes constant time. */
const CHAINS_PER_KEY = 4;
const SMALL_WORDS = new Set(["of", "the", "for", "on", "in", "de", "s"]);
const GENERATIONS = /^(jr|sr|ii|iii|iv)$/;
/** A chain stops competing for a shared name when another has been mentioned this many sentences after it. */
const RIVAL_SENTENCES = 20;
/** News writers mix these up for one company. */
const LOOSE_FORMS = /^(inc|corp|co)$/;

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

  find(mention: PlacedMention): { chain: Chain; match: NameMatch } | undefined {
    const name = mention.name!;
    const key = keyOf(name.words);
    const called = this.#byName.get(key) ?? [];
    const companies = called.filter(
      (chain) => chain.legalForm.length > 0 && keyOf(chain.name!.words) === key,
    );
    if (name.hasCompanySuffix && companies.length > 0) {
      const chain = companyOfForm(mention, companies);
      return chain && { chain, match: "sameName" };
    }

    const sameNamed = called.filter((chain) => agreesInGender(name, chain) && !isNamesake(mention, chain));
    const longerNamed = (this.#byShortForm.get(key) ?? []).filter(
      (chain) => agreesInGender(name, chain) && mayShorten(mention, chain),
    );
    const ruledOut = [
      longerNamed.filter(({ type }) => type === "person"),
      companies.filter((chain) => sameNamed.includes(chain)),
    ].flatMap((rivals) => {
      const meant = meantAmong(name, rivals, called);
      return rivals.filter((chain) => chain !== meant);
    });
    const same = sameNamed.findLast((chain) => !ruledOut.includes(chain));
    const longer = longerNamed.findLast((chain) => !ruledOut.includes(chain));
    // "Varga" is the Helen Varga just met, even if an earlier person was called only "Varga".
    if (same && !(longer && longer.latest.sentence > same.latest.sentence && same.type === "person"))
      return { chain: same, match: "sameName" };
    // A name that fits several starts a chain of its own, since a wrong name is worse than no link.
    if (ruledOut.length > 0 && longer?.type !== "person") return undefined;
    const chain = longer ?? this.#findShorter(mention);
    return chain && { chain, match: "partOfName" };
  }

  /** The chain that has so far had only a short form of a mention's name. */
  #findShorter(mention: PlacedMention): Chain | undefined {
    const name = mention.name!;
    for (const short of shortFormsOf(name, mention.type === "person")) {
      const chain = this.#byName
        .get(short)
        ?.findLast(
          (other) =>
            agreesInGender(name, other) && keyOf(other.name!.words) === short && mayLengthen(other, mention),
        );
      if (!chain) continue;
      // A "Brown" that could have been either of two earlier Browns is not a third one.
      const isShared = this.#byShortForm
        .get(short)
        ?.some((other) => other.type === "person" && agreesInGender(chain.name!, other));
      if (!isShared) return chain;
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

/** "Mr Varga" is neither "Mrs Varga" nor "Helen Varga". */
function agreesInGender(name: Name, chain: Chain): boolean {
  // A full name that is repeated is the same person, whatever the chain's pronouns were.
  if (!name.title && keyOf(name.words) === keyOf(chain.name!.words) && !chain.name!.title) return true;
  const implied = genderOfTitle(name) ?? genderOfGivenName(name);
  return !implied || !chain.gender || implied === chain.gender;
}

/**
 * Which of the chains that share a short name it means, if the text shows that: "Brown" after David Brown and
 * Susan Brown, or "KPMG" after KPMG LLP and KPMG AG.
 *
 * @param called The chains that have gone by the short name before.
 */
function meantAmong(name: Name, rivals: readonly Chain[], called: readonly Chain[]): Chain | undefined {
  const last = Math.max(...rivals.map(({ latest }) => latest.sentence));
  let left = rivals.filter(({ latest }) => last - latest.sentence < RIVAL_SENTENCES);
  const prefer = (fits: (chain: Chain) => boolean): void => {
    if (left.some(fits)) left = left.filter(fits);
  };
  const gender = genderOfTitle(name);
  if (gender) prefer((chain) => chain.gender === gender);
  else if (name.title) prefer(({ nouns }) => nouns.has(name.title!));
  // The subject of a biography keeps the surname when a relative is mentioned in passing.
  prefer(
    (chain) =>
      called.includes(chain) && left.every((other) => other === chain || chain.size > 2 * other.size),
  );
  // So does one who acts, where the others are only named: "a son of Johann Bernoulli".
  prefer((chain) => left.every((other) => other === chain || chain.subjects > 2 * other.subjects));
  // "Daniel Bernoulli" and "Daniel Bernoulli FRS" are no rivals.
  const latest = left.at(-1);
  const isOne = left.every(
    ({ type, name }) =>
      type === "person" && name!.words.slice(0, 2).join() === latest!.name!.words.slice(0, 2).join(),
  );
  return left.length === 1 || isOne ? latest : undefined;
}

/** Among companies of one name, the one with a mention's legal form. "Rio Tinto plc" is not "Rio Tinto Ltd". */
function companyOfForm({ name, sentence }: PlacedMention, companies: readonly Chain[]): Chain | undefined {
  const own = name!.legalForm;
  const isWithin = (part: string[], whole: string[]): boolean => part.every((form) => whole.includes(form));
  const isLoose = (forms: string[]): boolean => forms.every((form) => LOOSE_FORMS.test(form));
  return (
    // "Alder Co Ltd" may be cut to "Alder Co" or "Alder Ltd".
    companies.findLast(({ legalForm }) => isWithin(own, legalForm) || isWithin(legalForm, own)) ??
    // Two forms in one sentence are no slip: "Alder Corp sued Alder Inc".
    companies.findLast(
      ({ legalForm, latest }) => isLoose(own) && isLoose(legalForm) && latest.sentence < sentence,
    )
  );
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
