import { isUtf8 } from "node:buffer";
import PostalMime from "postal-mime";
import { FramespanError } from "../../errors.js";
import { readDate } from "../../fields/dates.js";
import { blocksOf } from "./html-blocks.js";
import { parseHtml } from "./html-tree.js";
import { isQuotedReply, withoutQuotedReplies, withoutQuoteMarks } from "./quoted-replies.js";
import { propertiesOf, type ReadableDocument, textOfBlocks } from "./readable-document.js";

/** Reads what the sender of an email wrote or forwarded. Its HTML is preferred, since only that marks headings and lists. */
export async function readEmail(
  bytes: Buffer,
  name: string,
  onNote: (message: string) => void,
): Promise<ReadableDocument> {
  // The library does not take a lone CR for the end of a line.
  const email = await PostalMime.parse(
    bytes.includes("\n") ? bytes : bytes.map((byte) => (byte === 13 ? 10 : byte)),
  );
  const header = (wanted: string): string | undefined =>
    email.headers.find(({ key }) => key === wanted)?.value;
  if (!["from", "to", "subject", "date", "content-type"].some(header)) throw new Error("it has no headers");
  const type = header("content-type") ?? "";
  if (/^multipart\/encrypted|enveloped-data/i.test(type) || email.text?.startsWith("-----BEGIN PGP MESSAGE"))
    throw new FramespanError("INVALID_INPUT", `${name} is encrypted. Save it decrypted.`);
  const boundary = /^multipart\/.*boundary="?([^";]+)/is.exec(type)?.[1];
  if (boundary && !bytes.includes(`--${boundary.trim()}--`)) throw new Error("it is cut short");
  const attached = email.attachments.filter(
    ({ disposition, related }) => disposition === "attachment" && !related,
  );
  if (attached.length > 0) onNote(`${name} has attachments (${attached.length}), which are not read.`);

  const isForward = /^\s*(\[[^\]]*\]\s*)*fwd?\s*:/i.test(email.subject ?? "");
  const html = blocksOf(parseHtml(email.html ?? "", name), isForward ? undefined : isQuotedReply);
  const body = html.length > 0 ? textOfBlocks(html) : (email.text ?? "").replace(/\r\n?/g, "\n");
  if (body.includes("\ufffd") && !isUtf8(bytes))
    throw new Error("its text is not in the charset that it names");
  return {
    ...propertiesOf({
      title: email.subject,
      author: email.from?.name || email.from?.address,
      // The library gives the time in UTC, which may be on another day than the sender's.
      date: readDate(header("date")?.replace(/ ?\(.*/, "") ?? "", "dmy") ?? email.date,
    }),
    text: (isForward ? withoutQuoteMarks(body) : withoutQuotedReplies(body))
      .replace(/\n{3,}/g, "\n\n")
      .normalize()
      .trim(),
  };
}
