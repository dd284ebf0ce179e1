import { number } from "../ui/format.js";

/** Plain text and Markdown, and any file whose type the browser does not know. */
const PLAIN_TYPES = /^(text\/(plain|markdown|x-.+))?$/;

/** UTF-8 takes at most this many bytes for a UTF-16 code unit. */
const MAX_BYTES_PER_CHARACTER = 3;

/** The text of the one file that was dropped or chosen. It rejects with a message for the user. */
export async function readTextFile(files: readonly File[], maxLength: number): Promise<string> {
  if (files.length !== 1) throw new Error(`Give one file at a time, not ${files.length}.`);
  const file = files[0]!;
  const refusal = (cause: string) => new Error(`${file.name} ${cause}`);
  if (!PLAIN_TYPES.test(file.type))
    throw refusal("is not plain text. Paste its text here, or give the file to framespan parse --input.");
  const tooLong = refusal(
    `has more than ${number(maxLength)} characters. Give it to framespan parse --input.`,
  );
  if (file.size > maxLength * MAX_BYTES_PER_CHARACTER) throw tooLong;
  const bytes = await file
    .arrayBuffer()
    .catch(() => Promise.reject(refusal("cannot be read. Is it a folder?")));
  const text = decode(bytes);
  if (text === undefined) throw refusal("is not UTF-8 text. Save it as UTF-8, or paste its text here.");
  if (text.length > maxLength) throw tooLong;
  if (text.trim() === "") throw refusal("is empty.");
  return text;
}

/** Line ends are given as a text box has them. UTF-16 with no byte-order mark is valid UTF-8, but full of NULs. */
function decode(bytes: ArrayBuffer): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text.replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}
