// The words that stand around and inside proper names, in lower case and without stops.

const wordSet = (words: string): Set<string> => new Set(words.split(" "));

export const COMPANY_SUFFIXES = wordSet(
  "inc incorporated corp corporation co cos company ltd limited plc llc llp lp gmbh ag sa spa kgaa nv bv ab oy pty kk",
);
export const MALE_TITLES = wordSet(
  "mr mister sir lord king prince duke father brother uncle chairman spokesman",
);
export const FEMALE_TITLES = wordSet(
  "mrs ms miss madam madame dame lady queen princess duchess mother sister aunt chairwoman spokeswoman",
);
/** Nobody has these as a name, so they mark a person whatever the network says. */
export const SURE_TITLES = wordSet("mr mrs ms mx dr prof sen rep gov rev sgt capt lt cllr cpl insp supt");
export const TITLES = new Set([
  ...MALE_TITLES,
  ...FEMALE_TITLES,
  ...SURE_TITLES,
  ...wordSet(
    "doctor professor judge justice president senator representative congressman congresswoman governor",
  ),
  ...wordSet(
    "mayor minister secretary chancellor premier ambassador commissioner councillor councilor attorney",
  ),
  ...wordSet(
    "general gen colonel col major maj captain lieutenant sergeant admiral commander officer detective",
  ),
  ...wordSet(
    "inspector constable sheriff chief director executive ceo chair speaker leader coach nurse agent",
  ),
  ...wordSet("councilman councilwoman councilmember alderman superintendent chairperson treasurer"),
  ...wordSet("reverend pastor bishop archbishop cardinal pope rabbi imam sheikh emperor empress baron count"),
]);
/** Lower-case words that may join two parts of a name: "Ludwig van Beethoven". */
export const PARTICLES = wordSet("& de del der den di da du la le van von al el bin ibn upon und et y");
/** Words that end a name which an "and" may stand in: "Securities and Exchange Commission". */
export const ORGANIZATION_NOUNS = wordSet(
  "commission administration authority associates sons partners association trust committee board",
);
/** Words that end the name of a part of an organization: "Alder Paints Safety Office". */
export const PART_NOUNS = wordSet(
  "office department division unit team committee subcommittee branch desk depot plant headquarters foundation",
);
/** These are capitalised, but never part of the name beside them. */
export const WEEKDAYS = wordSet("monday tuesday wednesday thursday friday saturday sunday");

export function plainWord(word: string): string {
  return word.toLowerCase().replaceAll(".", "");
}

/** Whether a word begins with a capital, or has one as its second letter: "eBay". */
export function isCapitalised(word: string): boolean {
  return /^\P{L}*\p{Ll}?\p{Lu}/u.test(word);
}

export function isCompanySuffix(word: string): boolean {
  const plain = plainWord(word);
  return COMPANY_SUFFIXES.has(plain) && (isCapitalised(word) || /^(inc|ltd|plc|corp|llc)$/.test(plain));
}
