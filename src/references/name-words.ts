// The words that stand around and inside proper names, in lower case and without stops.

export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

export const COMPANY_SUFFIXES = wordSet(
  "inc incorporated corp corporation co cos company ltd limited plc llc llp lp gmbh ag sa spa kgaa nv bv ab oy pty kk",
);
const SHORT_SUFFIXES: Record<string, string> = {
  incorporated: "inc",
  corporation: "corp",
  company: "co",
  cos: "co",
  limited: "ltd",
};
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
/** Bodies that are named for their fields of work: "Department of Health and Human Services". */
export const PUBLIC_BODIES = wordSet(
  "department ministry office bureau agency administration committee commission council institute center centers centre school college",
);
/** The words of such fields. "Treasury", "State" and "Homeland Security" are left out, as each names a body by itself. */
export const FIELDS_OF_WORK = wordSet(`
  affairs agriculture arts budget care change climate commerce communications communities community conservation
  consumer cooperation culture customs development economic economics employment energy engineering environment
  environmental explosives families family finance firearms fisheries food forestry game gas government health heritage
  housing human hygiene immigration industrial industry information infrastructure innovation investment labor labour
  local management media medicine mental natural pensions planning power prevention protection public recreation
  regional rehabilitation research resources rural safety science sciences security services skills social sport sports
  strategy technology tobacco tourism trade training transport transportation urban water welfare wildlife youth`);
/** These are capitalised, but never part of the name beside them. */
export const WEEKDAYS = wordSet("monday tuesday wednesday thursday friday saturday sunday");

export function plainWord(word: string): string {
  return word.toLowerCase().replaceAll(".", "");
}

/** Whether a word begins with a capital, or has one as its second letter: "eBay". */
export function isCapitalised(word: string): boolean {
  return /^\P{L}*\p{Ll}?\p{Lu}/u.test(word);
}

/** One spelling for each company suffix: "ltd" for both "Limited" and "Ltd.". */
export function shortSuffixOf(suffix: string): string {
  const plain = plainWord(suffix);
  return SHORT_SUFFIXES[plain] ?? plain;
}

export function isCompanySuffix(word: string): boolean {
  const plain = plainWord(word);
  return COMPANY_SUFFIXES.has(plain) && (isCapitalised(word) || /^(inc|ltd|plc|corp|llc)$/.test(plain));
}
