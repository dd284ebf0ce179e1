import { FramespanError, messageOf } from "../../errors.js";

/** Room for the longest text with its tokens. */
export const MAX_JSON_LENGTH = 50_000_000;

/** `JSON.parse` takes any depth, but `JSON.stringify` would overflow the stack in writing it back. */
const MAX_DEPTH = 100;

/** Stands for Python's `NaN` and `Infinity` while a text is parsed. U+FDD0 is set aside for such uses. */
const NOT_A_NUMBER = "\ufdd0";

export type ParsedJson =
  | { error: FramespanError }
  | {
      value: unknown;
      /** The keys that were left out, since their values were `NaN` or `Infinity`. */
      dropped: string[];
    };

/**
 * Parses one record as programs really write them.
 *
 * @param advice Follows the message if it is not JSON.
 */
export function parseJson(text: string, place: string, advice = ""): ParsedJson {
  const tooLarge = (problem: string): ParsedJson => ({
    error: new FramespanError("INPUT_TOO_LARGE", `${place} ${problem}.`),
  });
  if (text.length > MAX_JSON_LENGTH)
    return tooLarge(`has more than ${MAX_JSON_LENGTH.toLocaleString("en")} characters`);
  try {
    // Trimming also takes off the byte order mark that stands within files that were joined.
    const value: unknown = JSON.parse(quotingOddNumbers(text.trim()));
    const dropped: string[] = [];
    return settle(value, dropped)
      ? { value, dropped }
      : tooLarge(`nests its values more than ${MAX_DEPTH} deep`);
  } catch (error) {
    return {
      error: new FramespanError("INVALID_INPUT", `${place} is not JSON (${messageOf(error)}).${advice}`),
    };
  }
}

/** Quotes the integers that a double would round, such as the ids of social media posts, and what is no number. */
function quotingOddNumbers(json: string): string {
  if (!/\d{16}|NaN|Infinity/.test(json)) return json;
  const isRounded = (token: string): boolean => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  let isInString = false;
  return json.replace(/\\.|"|NaN|-?Infinity|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') isInString = !isInString;
    if (isInString) return token;
    return /NaN|Infinity/.test(token) ? `"${NOT_A_NUMBER}"` : isRounded(token) ? `"${token}"` : token;
  });
}

/** Takes out what is no number: a key is left out, and an item of a list is null. False if the value is too deep. */
function settle(value: unknown, dropped: string[], depth = 1): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (depth > MAX_DEPTH) return false;
  if (Array.isArray(value)) {
    return value.every((item, at) => {
      if (item === NOT_A_NUMBER) value[at] = null;
      return settle(item, dropped, depth + 1);
    });
  }
  return Object.entries(value).every(([key, inner]) => {
    if (inner === NOT_A_NUMBER && Reflect.deleteProperty(value, key)) dropped.push(key);
    return settle(inner, dropped, depth + 1);
  });
}
