import type { Rereadable } from "../../../files/read-twice.js";
import { MAX_TEXT_LENGTH } from "../../../parser/input.js";

/** Room for the longest text, its doubled quotes and its other cells, in bytes. */
export const MAX_ROW_LENGTH = 2 * MAX_TEXT_LENGTH;

const [LF, CR] = [10, 13];

/** The whole lines of a text that have been read and not yet taken, as UTF-8. */
export class LineWindow {
  bytes: Buffer = Buffer.alloc(0);
  /** The number of its first line. */
  line = 1;
  /** How many bytes have been taken. */
  #offset = 0;
  #blocks: AsyncGenerator<Buffer>;

  constructor(private readonly text: Rereadable) {
    this.#blocks = blocksOf(text());
  }

  /** The lines after those read so far, or undefined at the end. The caller must `append` them or `rewind`. */
  async read(): Promise<Buffer | undefined> {
    return (await this.#blocks.next()).value ?? undefined;
  }

  append(blocks: readonly Buffer[]): void {
    this.bytes = Buffer.concat([this.bytes, ...blocks]);
  }

  /** Reads more if it is empty. False at the end of the text. */
  async fill(): Promise<boolean> {
    if (this.bytes.length === 0) this.bytes = (await this.read()) ?? this.bytes;
    return this.bytes.length > 0;
  }

  /** Takes some bytes from its start. */
  take(length: number): void {
    const { bytes } = this;
    for (let at = 0; at < length; at++)
      if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) this.line++;
    this.bytes = bytes.subarray(length);
    this.#offset += length;
  }

  /** Takes some bytes, which may reach past what it holds. */
  async skip(length: number): Promise<void> {
    for (let left = length; left > 0 && (await this.fill()); ) {
      const step = Math.min(left, this.bytes.length);
      this.take(step);
      left -= step;
    }
  }

  /** Takes the blank lines at its start, and gives how many they were. */
  takeBlankLines(): number {
    const { bytes, line } = this;
    let end = 0;
    while (bytes[end] === LF || bytes[end] === CR) end++;
    if (end > 0) this.take(end);
    return this.line - line;
  }

  /** Reads the text again up to the window's start, after blocks were read and not kept. */
  async rewind(): Promise<void> {
    await this.close();
    this.#blocks = blocksOf(this.text());
    let left = this.#offset;
    for (let block = await this.read(); block; block = await this.read()) {
      this.bytes = block.subarray(left);
      left -= block.length;
      if (left < 0) return;
    }
  }

  async close(): Promise<void> {
    await this.#blocks.return(undefined);
  }
}

/** Where the line that holds a place ends, after its ending. */
export function endOfLine(bytes: Buffer, from = 0): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
  return Math.min(bytes.length, at + (bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1));
}

/** Regroups a text so that each block ends a line. A line over the limit is cut just past it. */
async function* blocksOf(chunks: AsyncIterable<string>): AsyncGenerator<Buffer> {
  let line = "";
  let held = "";
  for await (const next of chunks) {
    // A last CR may be the first half of CRLF.
    const whole = held + next;
    held = whole.endsWith("\r") ? "\r" : "";
    const chunk = held ? whole.slice(0, -1) : whole;
    const first = chunk.search(/[\r\n]/);
    line += chunk.slice(0, first < 0 ? undefined : first).slice(0, MAX_ROW_LENGTH + 1 - line.length);
    if (first < 0) continue;
    const end = Math.max(chunk.lastIndexOf("\n"), chunk.lastIndexOf("\r")) + 1;
    yield Buffer.from(line + chunk.slice(first, end));
    line = chunk.slice(end, end + MAX_ROW_LENGTH + 1);
  }
  if (line + held !== "") yield Buffer.from(line + held);
}
