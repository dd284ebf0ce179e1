// Reads numbers as people write them, in figures or in words, from lower-case words.

const SMALL = new Map([
  ..."zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
    .split(" ")
    .map((word, value) => [word, value] as const),
  ..."twenty thirty forty fifty sixty seventy eighty ninety"
    .split(" ")
    .map((word, place) => [word, 20 + 10 * place] as const),
]);

const SCALES = new Map(
  Object.entries({
    dozen: 12,
    hundred: 100,
    "thousand k": 1e3,
    "lakh lakhs": 1e5,
    "million mln mn mil mio": 1e6,
    "crore crores": 1e7,
    "billion bln bn bil": 1e9,
    "trillion trln tn": 1e12,
  }).flatMap(([words, scale]) => words.split(" ").map((word) => [word, scale] as const)),
);
/** These are a scale only in a sum of money: "$5m" is millions, and "5m" may be metres. */
const MONEY_SCALES = new Map(Object.entries({ m: 1e6, mm: 1e6, b: 1e9, t: 1e12 }));
const FRACTIONS = new Map(Object.entries({ "½": 0.5, "¼": 0.25, "¾": 0.75 }));
const PARTS = new Map(Object.entries({ half: 0.5, quarter: 0.25, quarters: 0.25 }));

export interface ReadNumber {
  value: number;
  /** The place of the first word after it. */
  end: number;
}

/** The number that begins at `words[start]`: "4.5 m", "3 1/2", "two hundred and fifty thousand", "half a million". */
export function numberAt(words: readonly string[], start: number, isMoney: boolean): ReadNumber | undefined {
  const scaleOf = (word = ""): number | undefined =>
    SCALES.get(word) ?? (isMoney ? MONEY_SCALES.get(word) : undefined);
  let [total, part, scale, place] = [0, figureOf(words[start]!), 1, start + 1];
  if (part !== undefined) {
    const fraction = fractionOf(words[place] ?? "");
    if (fraction !== undefined && Number.isInteger(part)) [part, place] = [part + fraction, place + 1];
  } else if (words[start] === "half" && words[place] === "a" && scaleOf(words[place + 1]))
    [part, place] = [0.5, place + 1];
  else if (
    PARTS.has(words[place] ?? "") &&
    words[place + 1] === "of" &&
    words[place + 2] === "a" &&
    scaleOf(words[place + 3])
  ) {
    const count = words[start] === "a" ? 1 : SMALL.get(words[start]!);
    [part, place] = [count && count * PARTS.get(words[place]!)!, place + 3];
  } else if (words[start] === "a" && scaleOf(words[place])) part = 1;
  else part = SMALL.get(words[start]!) ?? fractionOf(words[start]!);
  if (part === undefined) return undefined;

  for (; place < words.length; place++) {
    const word = words[place]!;
    const [factor, small] = [scaleOf(word), SMALL.get(word)];
    if (factor !== undefined && factor <= 100) part *= factor;
    else if (factor !== undefined)
      [total, part] = part === 0 ? [total * factor, 0] : [total + part * factor, 0];
    else if (
      small !== undefined &&
      figureOf(words[start]!) === undefined &&
      part % (small < 10 ? 10 : 100) === 0 &&
      part % 100 !== 10
    )
      part += small;
    else if (word === "and" && words[place + 1] === "a" && PARTS.has(words[place + 2] ?? "")) {
      [part, place] = [part + (part === 0 ? scale : 1) * PARTS.get(words[place + 2]!)!, place + 2];
    } else if (!(word === "and" && scaleOf(words[place - 1]) && goesOnAfter(words, place))) break;
    scale = factor ?? scale;
  }
  // Without the rounding, 4.1 million would be 4,099,999.9999999995.
  return { value: Number((total + part).toPrecision(15)), end: place };
}

/** Whether an "and" is inside a number. In "two million and three million" it joins two. */
function goesOnAfter(words: readonly string[], and: number): boolean {
  let end = and + 1;
  while (SMALL.has(words[end] ?? "")) end++;
  if (words[end] === "hundred" && words[and - 1] !== "hundred") end++;
  return end > and + 1 && words[end] !== words[and - 1];
}

/** A comma before three digits groups thousands, and so does a stop that comes twice or before a decimal comma. */
function figureOf(spaced: string): number | undefined {
  const word = spaced.replace(/\s/g, "");
  if (/^(\d{1,3}(,\d{2,3})*,\d{3}|\d*)(\.\d+)?$/.test(word) && /\d/.test(word))
    return Number(word.replaceAll(",", ""));
  if (/^\d{1,3}(\.\d{3})+(,\d+)?$|^\d+,\d{1,2}$/.test(word))
    return Number(word.replaceAll(".", "").replace(",", "."));
  return undefined;
}

function fractionOf(word: string): number | undefined {
  const [, above, below] = /^(\d{1,2})\/(\d{1,2})$/.exec(word) ?? [];
  return Number(above) < Number(below) ? Number(above) / Number(below) : FRACTIONS.get(word);
}
