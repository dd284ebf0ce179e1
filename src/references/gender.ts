// The words that show whether a person is called "he" or "she", in lower case.
import { FEMALE_TITLES, MALE_TITLES, wordSet } from "./name-words.js";
import type { Name } from "./names.js";

export type Gender = "he" | "she";

const MALE_NOUNS = wordSet("man boy husband son father brother uncle nephew grandfather grandson widower");
const FEMALE_NOUNS = wordSet(
  "woman girl wife daughter mother sister aunt niece grandmother granddaughter widow",
);

// Common given names, model-written. Those that both men and women often have, such as Alex, Andrea and Jean, are left out.
const MALE_NAMES = wordSet(`
  adam ahmed alan albert andrew anthony antonio arthur ben benjamin bill bob boris brian bruce carl carlos charles
  christopher colin craig daniel david dennis donald douglas edward eric frank fred gary george graham gregory hans
  harry hassan henry ian ibrahim ivan jack jacob james jason jeff jeffrey jim joe john jonathan jose josé joseph joshua
  juan keith kenneth kevin larry luis mark martin matthew michael mike mohamed mohammed muhammad neil nicholas nigel
  oliver omar patrick paul pedro peter philip pierre raj ralph raymond richard robert roger ronald samuel scott sean
  simon stephen steve steven thomas tim timothy tom tony victor vladimir walter william`);
const FEMALE_NAMES = wordSet(`
  aisha alice alison amanda amy ana angela ann anna anne barbara betty brenda carol caroline catherine charlotte
  christine claire cynthia deborah diana diane donna dorothy elena elizabeth ellen emily emma fatima fiona grace hannah
  helen isabel jane janet jennifer jessica jill judith julia julie karen kate katherine kathleen laura linda lisa
  louise lucy margaret maria marie martha mary melissa mia michelle nancy natalie nicole olga olivia pamela patricia
  priya rachel rebecca rose ruth sally sandra sara sarah sharon sofia sophie stephanie sue susan teresa victoria`);

export function genderOfTitle(name: Name | undefined): Gender | undefined {
  const title = name?.title ?? "";
  // A woman may be called a chairman or a spokesman.
  return title.endsWith("man") && MALE_TITLES.has(title)
    ? undefined
    : genderIn(title, MALE_TITLES, FEMALE_TITLES);
}

export function genderOfNoun(lemma: string): Gender | undefined {
  return genderIn(lemma, MALE_NOUNS, FEMALE_NOUNS);
}

/** A name of one word shows nothing, since it may be a surname: "Mrs Thomas". */
export function genderOfGivenName(name: Name | undefined): Gender | undefined {
  return name && name.words.length > 1 ? genderIn(name.words[0]!, MALE_NAMES, FEMALE_NAMES) : undefined;
}

function genderIn(word: string, male: Set<string>, female: Set<string>): Gender | undefined {
  return male.has(word) ? "he" : female.has(word) ? "she" : undefined;
}
