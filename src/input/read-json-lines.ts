import { readLines } from "../files/read-lines.js";
import { MAX_JSON_LENGTH, type ParsedJson, parseJson } from "./json/parse-json.js";

/** A value of a JSON file, with the number of the line on which it begins, and its place for a message. */
export type JsonLine = { number: number; place: string } & ParsedJson;

/**
 * Streams the values of a JSON Lines text. Blank lines are skipped. A bad line gives an error in its place,
 * and the rest are still read.
 */
export async function* readJsonLines(chunks: AsyncIterable<string>, name: string): AsyncGenerator<JsonLine> {
  for await (const { number, text } of readLines(chunks, MAX_JSON_LENGTH)) {
    if (text.length <= MAX_JSON_LENGTH && text.trim() === "") continue;
    const place = `Line ${number} of ${name}`;
    yield { number, place, ...parseJson(text, place, " JSON Lines has one whole record on each line.") };
  }
}
