/**
 * Parses a table whose entries are separated by commas. Each entry is a lemma followed by its irregular
 * forms.
 */
function table(entries: string): Map<string, string[]> {
  const rows = entries.split(",").map((entry) => entry.trim().split(/\s+/));
  return new Map(rows.map(([lemma, ...forms]) => [lemma!, forms]));
}

const VERBS = table(`
  be am is are was were been 's 're 'm, have has had 've, do does did done, can ca could, will wo 'll,
  arise arose arisen, awake awoke awoken, bear bore borne born, beat beaten, begin began begun, bend bent,
  bid bade bidden, bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken, breed bred,
  bring brought, build built, burn burnt, buy bought, catch caught, choose chose chosen, cling clung, come came,
  creep crept, deal dealt, dig dug, dive dove, draw drew drawn, dream dreamt, drink drank drunk,
  drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought,
  find found, flee fled, fling flung, fly flew flown, forsake forsook forsaken, freeze froze frozen,
  get got gotten, give gave given, go went gone, grind ground, grow grew grown, hang hung, hear heard,
  hide hid hidden, hold held, keep kept, kneel knelt, know knew known, lay laid, lead led, lean leant,
  leap leapt, learn learnt, leave left, lend lent, lie lay lain, light lit, lose lost, make made, mean meant,
  meet met, pay paid, plead pled, prove proven, ride rode ridden, ring rang rung, rise rose risen, run ran,
  say said, see saw seen, seek sought, sell sold, send sent, sew sewn, shake shook shaken, shine shone,
  shoot shot, show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, slay slew slain,
  sleep slept, slide slid, sling slung, slink slunk, smell smelt, sneak snuck, sow sown, speak spoke spoken,
  speed sped, spell spelt, spend spent, spill spilt, spin spun, spit spat, spoil spoilt, spring sprang sprung,
  stand stood, steal stole stolen, stick stuck, sting stung, stink stank stunk, strew strewn, stride strode,
  strike struck stricken, string strung, strive strove striven, swear swore sworn, sweep swept, swell swollen,
  swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told, think thought,
  throw threw thrown, tread trod trodden, wake woke woken, wear wore worn, weave wove woven, weep wept, win won,
  wind wound, wring wrung, write wrote written
`);

const NOUNS = table(`
  child children, grandchild grandchildren, foot feet, tooth teeth, mouse mice, louse lice, goose geese, ox oxen,
  criterion criteria, phenomenon phenomena, index indices, appendix appendices, matrix matrices, vertex vertices,
  nucleus nuclei, stimulus stimuli, fungus fungi, cactus cacti, radius radii, alumnus alumni, corpus corpora,
  genus genera, larva larvae, formula formulae, antenna antennae, vertebra vertebrae, quiz quizzes
`);

const ADJECTIVES = table(
  "good better best, bad worse worst, far further farther furthest farthest, little less least",
);

const OTHERS = new Map([
  ["n", NOUNS],
  ["a", ADJECTIVES],
]);

const VERB_PREFIX = /^(?:over|under|fore|with|mis|out|for|up|un|re|be)(?=..)/;

/** The forms that no rule of spelling gives. A verb with a prefix follows its root: "overtook". */
export function irregularForms(lemma: string, partOfSpeech: string): string[] {
  if (partOfSpeech !== "v") return OTHERS.get(partOfSpeech)?.get(lemma) ?? [];
  const prefix = VERBS.has(lemma) ? "" : (VERB_PREFIX.exec(lemma)?.[0] ?? "");
  return (VERBS.get(lemma.slice(prefix.length)) ?? []).map((form) => prefix + form);
}

/** These are forms of one verb, and also verbs of their own. */
const AMBIGUOUS_VERBS = ["bore", "bound", "found", "ground", "wound"];

/** The lemma of an irregular noun or verb, or undefined. "Lay" gives none, since it is also a verb of its own. */
export function irregularLemma(form: string, partOfSpeech: string): string | undefined {
  if (partOfSpeech === "n") {
    // A compound inflects as its last word does. The shortest words that end in "men", such as "omen", are singular.
    const compound = form
      .replace(/^people$/, "person")
      .replace(/(?<=child)ren$/, "")
      .replace(/(?<=.{2}(?:[^aeiou]|[^aeiou]e|wo|ea))men$/, "man");
    return NOUN_LEMMAS.get(form) ?? (compound === form ? undefined : compound);
  }
  if (partOfSpeech !== "v") return undefined;
  if (VERBS.has(form) || AMBIGUOUS_VERBS.includes(form)) return undefined;
  const prefix = VERB_LEMMAS.has(form) ? "" : (VERB_PREFIX.exec(form)?.[0] ?? "");
  const root = VERB_LEMMAS.get(form.slice(prefix.length));
  return root && prefix + root;
}

const [VERB_LEMMAS, NOUN_LEMMAS] = [VERBS, NOUNS].map(
  (entries) => new Map([...entries].flatMap(([lemma, forms]) => forms.map((form) => [form, lemma] as const))),
) as [Map<string, string>, Map<string, string>];
