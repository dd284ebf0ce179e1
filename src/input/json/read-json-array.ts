import { FramespanError } from "../../errors.js";
import type { JsonLine } from "../read-json-lines.js";
import { MAX_JSON_LENGTH, parseJson } from "./parse-json.js";

/**
 * Streams the items of a JSON array, or the values that follow one another in a text, however they are laid
 * out. It only finds where each ends, so that one item at a time is in memory and a bad one spoils no other.
 */
export async function* readJsonArray(chunks: AsyncIterable<string>, name: string): AsyncGenerator<JsonLine> {
  const scanner = new ItemScanner();
  let count = 0;
  const parsed = ({ line, text }: Item): JsonLine => {
    const place = `Item ${++count} (line ${line}) of ${name}`;
    return { number: line, place, ...parseJson(text, place) };
  };
  for await (const chunk of chunks) for (const item of scanner.feed(chunk)) yield parsed(item);
  if (scanner.open) {
    yield parsed(scanner.open);
  } else if (scanner.isInArray) {
    const error = new FramespanError("INVALID_INPUT", `${name} is cut short: its array is not closed.`);
    yield { number: scanner.line, place: name, error };
  }
}

interface Item {
  line: number;
  /** One over the limit is cut just past it. */
  text: string;
}

class ItemScanner {
  line = 1;
  isInArray = false;
  /** The item that has begun and not ended. */
  open: Item | undefined;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  *feed(chunk: string): Generator<Item> {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk[at]!;
      if (character === "\n") this.line++;
      if (!this.open) {
        if (this.#isBetweenItems(character)) continue;
        [this.open, start] = [{ line: this.line, text: "" }, at];
      }
      const end = this.#endAt(character);
      if (!end) continue;
      this.#append(chunk.slice(start, end === "after" ? at + 1 : at));
      yield this.open;
      this.open = undefined;
      if (end === "before") this.#isBetweenItems(character);
    }
    if (this.open) this.#append(chunk.slice(start));
  }

  #isBetweenItems(character: string): boolean {
    if (character !== (this.isInArray ? "]" : "[")) return character === "," || character.trim() === "";
    this.isInArray = !this.isInArray;
    return true;
  }

  /** Whether the open item ends after a character, or ended before it. */
  #endAt(character: string): "after" | "before" | undefined {
    if (this.#isInString) {
      // No string holds a line break, so a lost quote spoils only its own line.
      this.#isInString = character !== "\n" && (this.#isEscaped || character !== '"');
      this.#isEscaped = this.#isInString && !this.#isEscaped && character === "\\";
      return !this.#isInString && this.#depth === 0 ? "after" : undefined;
    }
    if (character === '"') this.#isInString = true;
    else if (character === "{" || character === "[") this.#depth++;
    else if (this.#depth === 0) return /[\n,\]]/.test(character) ? "before" : undefined;
    else if ((character === "}" || character === "]") && --this.#depth === 0) return "after";
    return undefined;
  }

  #append(text: string): void {
    this.open!.text += text.slice(0, MAX_JSON_LENGTH + 1 - this.open!.text.length);
  }
}
