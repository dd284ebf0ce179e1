export interface Line {
  /** From 1. */
  number: number;
  /** Without its ending. A line over the limit is cut just past the limit. */
  text: string;
}

/**
 * Splits a stream of text at LF, CRLF or CR. Node's `readline` will not do: it has no limit, and it also
 * splits at U+2028, which may stand within a JSON string.
 */
export async function* readLines(chunks: AsyncIterable<string>, maxLength: number): AsyncGenerator<Line> {
  let number = 1;
  let text = "";
  let endedInReturn = false;
  for await (const chunk of chunks) {
    if (chunk === "") continue;
    const parts = (endedInReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk).split(/\r\n?|\n/);
    endedInReturn = chunk.endsWith("\r");
    for (const [index, part] of parts.entries()) {
      if (index > 0) {
        yield { number: number++, text };
        text = "";
      }
      text += part.slice(0, maxLength + 1 - text.length);
    }
  }
  if (text !== "") yield { number, text };
}
