// Characters that a program escaped, or read in the wrong encoding, on their way into a plain text.

const ENTITIES: Record<string, string> = {
  amp: "&",
  quot: '"',
  apos: "'",
  lt: "<",
  gt: ">",
  nbsp: " ",
  lsquo: "‘",
  rsquo: "’",
  ldquo: "“",
  rdquo: "”",
  ndash: "–",
  mdash: "—",
  hellip: "…",
  pound: "£",
  euro: "€",
};

/** What follows "â€" where UTF-8's punctuation was read as Windows-1252. The last byte of ” is often lost. */
const MISREAD: Record<string, string> = { "™": "’", "˜": "‘", œ: "“", "“": "–", "”": "—", "¦": "…" };

/** Old pages number these as Windows-1252 does. */
const WINDOWS_CODES: Record<number, string> = {
  133: "…",
  145: "‘",
  146: "’",
  147: "“",
  148: "”",
  150: "–",
  151: "—",
};

/** An entity may have been escaped twice. */
const AMPERSAND = "&(?:amp;)?";

export const ESCAPED_LETTER = `${AMPERSAND}[A-Za-z](?:acute|grave|uml|circ|tilde|cedil|ring|slash);`;

export const ESCAPED_APOSTROPHE = String.raw`(?:${AMPERSAND}| ?)#0{0,2}39;|${AMPERSAND}(?:#8217|#146|#[xX](?:27|2019)|apos|[lr]squo);|â€[™˜]|Ã¢â‚¬â„¢|‚Äô|ï¿½|=(?:92|E2=80=99)|%27|â\x80\x99|\\{1,2}'|\\u(?:2019|0027)`;

export const ESCAPE = String.raw`${AMPERSAND}(?:#\d{2,6}|#[xX][\dA-Fa-f]{2,5}|${Object.keys(ENTITIES).join("|")});|â€[${Object.keys(MISREAD).join("")}\x9D]?|\\u[\dA-Fa-f]{4}|\\["']`;

const ANY_ESCAPE = new RegExp(`(${ESCAPED_APOSTROPHE})|(${ESCAPED_LETTER})|${ESCAPE}`, "gu");

/** A token with the characters that its escapes stand for. A letter loses its accent, as in its plain form. */
export function unescaped(token: string): string {
  if (token.length < 2 || !/[&#â\\]/.test(token)) return token;
  return token.replace(ANY_ESCAPE, (escaped, apostrophe?: string, letter?: string) => {
    if (apostrophe) return "'";
    if (escaped.startsWith("â")) return MISREAD[escaped.slice(2)] ?? "”";
    const name = escaped.replace(/^(?:&amp;(?=.)|&|\\)|;$/g, "");
    if (letter) return name[0]!;
    if (!/^[#u]/.test(name)) return ENTITIES[name] ?? name;
    const code = Number(name.replace(/^(?:#[xX]|u)/, "0x").replace("#", ""));
    const character = WINDOWS_CODES[code] ?? String.fromCodePoint(code);
    // A control character or half a surrogate pair would end up in a lemma.
    return /\p{C}/u.test(character) ? escaped : character;
  });
}
