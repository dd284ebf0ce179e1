import { HYPHENATED_PREFIX } from "../text/tokenize.js";

const PREFIXED = new RegExp(`^(${HYPHENATED_PREFIX})(.+)`);

/** Cuts a word such as "re-elected" after its hyphen. Any other word has an empty prefix. */
export function splitPrefix(form: string): { prefix: string; base: string } {
  const [, prefix = "", base = form] = (form.includes("-") && PREFIXED.exec(form)) || [];
  return { prefix, base };
}

/**
 * Looks up a plain form. A word with a hyphenated prefix that the table lacks is tried without the hyphen
 * ("co-operate"), and then without a prefix that leaves its meaning much the same ("pre-order").
 */
export function lookUpWord<Entry>(table: Pick<Map<string, Entry>, "get">, form: string): Entry | undefined {
  const own = table.get(form);
  if (own !== undefined) return own;
  const { prefix, base } = splitPrefix(form);
  if (prefix === "") return undefined;
  // Before a consonant, the hyphen is there to tell "re-sign" from "resign".
  const mayClose = prefix !== "re-" || /^[aeiou]/.test(base);
  const closed = mayClose ? table.get(prefix.slice(0, -1) + base) : undefined;
  return closed ?? (/^(re|co|pre)-$/.test(prefix) ? table.get(base) : undefined);
}
