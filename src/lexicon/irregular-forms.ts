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

const OTHERS = new Map([
  ["n", table("child children, foot feet, tooth teeth, mouse mice, goose geese, criterion criteria")],
  ["a", table("good better best, bad worse worst, far further farther furthest farthest, little less least")],
]);

const VERB_PREFIX = /^(?:over|under|fore|with|mis|out|for|up|un|re|be)(?=..)/;

/** The forms that no rule of spelling gives. A verb with a prefix follows its root: "overtook". */
export function irregularForms(lemma: string, partOfSpeech: string): string[] {
  if (partOfSpeech !== "v") return OTHERS.get(partOfSpeech)?.get(lemma) ?? [];
  const prefix = VERBS.has(lemma) ? "" : (VERB_PREFIX.exec(lemma)?.[0] ?? "");
  return (VERBS.get(lemma.slice(prefix.length)) ?? []).map((form) => prefix + form);
}

/**
 * Each irregular verb form with its lemma, except forms that are also verbs in their own right, such as
 * "found".
 */
export function irregularVerbs(): [form: string, lemma: string][] {
  const isOwnVerb = (form: string): boolean =>
    VERBS.has(form) || ["bore", "bound", "found", "ground", "wound"].includes(form);
  return [...VERBS].flatMap(([lemma, forms]) =>
    forms.filter((form) => !isOwnVerb(form)).map((form): [string, string] => [form, lemma]),
  );
}
