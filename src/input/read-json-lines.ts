import { FramespanError, messageOf } from "../errors.js";
import { readLines } from "../files/read-lines.js";

/** Room for the longest text with its tokens. */
const MAX_LINE_LENGTH = 50_000_000;

/** `JSON.parse` takes any depth, but `JSON.stringify` would overflow the stack in writing it back. */
const MAX_DEPTH = 100;

export type JsonLine = { number: number; value: unknown } | { number: number; error: FramespanError };

/**
 * Streams the values of a JSON Lines text. Blank lines are skipped. A bad line gives an error in its place,
 * and the rest are still read.
 */
export async function* readJsonLines(chunks: AsyncIterable<string>, name: string): AsyncGenerator<JsonLine> {
  for await (const { number, text } of readLines(chunks, MAX_LINE_LENGTH)) {
    if (text.length > MAX_LINE_LENGTH) {
      const message = `Line ${number} of ${name} has more than ${MAX_LINE_LENGTH.toLocaleString("en")} characters.`;
      yield { number, error: new FramespanError("INPUT_TOO_LARGE", message) };
    } else if (text.trim() !== "") {
      yield parseLine(number, text, name);
    }
  }
}

/** Quotes the integers that a double would round, such as the ids of social media posts. */
function keepingDigits(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  const isRounded = (token: string): boolean => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  let isInString = false;
  return json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') isInString = !isInString;
    return !isInString && isRounded(token) ? `"${token}"` : token;
  });
}

function isTooDeep(value: unknown, depth = 1): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

function parseLine(number: number, text: string, name: string): JsonLine {
  try {
    // Trimming also takes off the byte order mark that stands within files that were joined.
    const value: unknown = JSON.parse(keepingDigits(text.trim()));
    if (!isTooDeep(value)) return { number, value };
    const message = `Line ${number} of ${name} nests its values more than ${MAX_DEPTH} deep.`;
    return { number, error: new FramespanError("INPUT_TOO_LARGE", message) };
  } catch (error) {
    const message = `Line ${number} of ${name} is not JSON (${messageOf(error)}). JSON Lines has one whole record on each line.`;
    return { number, error: new FramespanError("INVALID_INPUT", message) };
  }
}
