// The ISO 4217 codes of currencies as English text names them, in lower case.

const table = (entries: Record<string, string>): Map<string, string> =>
  new Map(
    Object.entries(entries).flatMap(([code, names]) => names.split(" ").map((name) => [name, code] as const)),
  );

/** Signs and names. One that several countries share stands for its best-known currency, unless a country is named. */
const NAMES = table({
  USD: "$ us$ u.s.$ dollar dollars dlr dlrs buck bucks",
  EUR: "€ euro euros",
  GBP: "£ pound pounds sterling stg quid",
  JPY: "¥ jp¥ yen",
  CNY: "yuan renminbi rmb cn¥ rmb¥",
  INR: "₹ rs rupee rupees",
  KRW: "₩ won",
  RUB: "₽ rouble roubles ruble rubles",
  CAD: "c$ ca$ can$",
  AUD: "a$ au$",
  NZD: "nz$",
  HKD: "hk$",
  SGD: "s$",
  TWD: "nt$",
  BRL: "r$ reais",
  CHF: "franc francs sfr",
  DEM: "marks dm",
  ITL: "lire",
  TRY: "₺ lira",
  NLG: "guilder guilders",
  ESP: "peseta pesetas",
  SEK: "kronor krona",
  MXN: "mx$ mex$ peso pesos",
  ZAR: "rand",
  NGN: "₦ naira",
  ILS: "₪ shekel shekels",
  PLN: "zloty zlotys",
  THB: "฿ baht",
  MYR: "ringgit",
  IDR: "rupiah",
  SAR: "riyal riyals",
  AED: "dirham dirhams",
  UAH: "₴ hryvnia",
  PHP: "₱",
  VND: "₫",
});

/** Names that mean no currency until a country is given. */
const SHARED_NAMES = /^(crowns?|kroner?|dinars?|shillings?)$/;

/** The words that say whose dollars, francs, crowns, pesos or pounds are meant. */
const COUNTRIES = table({
  USD: "us u.s. american",
  CAD: "canadian canada",
  AUD: "australian",
  NZD: "zealand n.z.",
  HKD: "kong h.k.",
  SGD: "singapore",
  TWD: "taiwan",
  CHF: "swiss",
  FRF: "french",
  BEF: "belgian",
  SEK: "swedish",
  NOK: "norwegian",
  DKK: "danish",
  CZK: "czech",
  MXN: "mexican",
  PHP: "philippine",
  ARS: "argentine",
  CLP: "chilean",
  COP: "colombian",
  EGP: "egyptian",
  IEP: "irish",
  GBP: "british",
  PKR: "pakistani",
  INR: "indian",
  KES: "kenyan",
  KWD: "kuwaiti",
  JPY: "japanese",
  CNY: "chinese",
  KRW: "korean",
  DEM: "german deutsche",
  NLG: "dutch",
  ITL: "italian",
  TRY: "turkish",
});
/** The first words of the countries' names that have two. */
const OPENERS = /^(new|hong|south|west)$/;

const CODES = new Set([...NAMES.values(), ...COUNTRIES.values()]);
const HUNDREDTHS = table({ USD: "cent cents cts ct ¢", GBP: "pence penny p" });

export interface ReadCurrency {
  code: string;
  /** What one of it is worth in the currency: 0.01 for a cent. */
  worth: number;
  /** The place of the first word after it. */
  end: number;
}

/** The currency that is named at `words[start]`, after a number. */
export function currencyAt(words: readonly string[], start: number): ReadCurrency | undefined {
  const first = OPENERS.test(words[start] ?? "") ? start + 1 : start;
  const country = COUNTRIES.get(words[first] ?? "");
  const place = country ? first + 1 : start;
  const word = words[place] ?? "";
  const hundredth = HUNDREDTHS.get(word);
  const code = hundredth ?? codeOf(word) ?? (SHARED_NAMES.test(word) ? country : undefined);
  const end = words[place + 1] === "sterling" ? place + 2 : place + 1;
  return code === undefined ? undefined : { code: country ?? code, worth: hundredth ? 0.01 : 1, end };
}

/** The currency of a sign or a code that stands before a number. */
export function currencyBefore(word: string): string | undefined {
  return /[^a-z]|^(rs|rmb|dm|sfr|stg)$/.test(word) || CODES.has(word.toUpperCase())
    ? codeOf(word)
    : undefined;
}

/** Whose dollars or yen the words beside a sum say they are: "AUD $5", "Canadian $5", "$5 (CAD)", "$5 in Canadian dollars". */
export function currencyBeside(before: string, after: string): string | undefined {
  const [, code, country] =
    /(?:\b([A-Z]{3})|(?<!\b(?:the|an?) )\b(Canadian|Australian))\s$/.exec(before) ?? [];
  const [, bracketed, named] = /^\s(?:\(([A-Z]{3})\)|in (?:New |Hong )?(\S+) dollars)/.exec(after) ?? [];
  return (
    [code, bracketed].find((each) => CODES.has(each ?? "")) ??
    COUNTRIES.get((country ?? named ?? "").toLowerCase())
  );
}

function codeOf(word: string): string | undefined {
  // "Try" and "cop" are words first.
  return (
    NAMES.get(word) ??
    (CODES.has(word.toUpperCase()) && !/^(try|cop|rub)$/.test(word) ? word.toUpperCase() : undefined)
  );
}
