import { list, whole } from "./patterns.js";

/** The endings of host names and file names. None is a word that could open the next sentence. */
const ENDINGS =
  list(`com org net edu gov mil io info biz uk eu de fr nl ca au nz ru cn jp br za ch se pl ie pt co ai tv ly xyz
  txt pdf csv docx?
  xlsx? pptx? html? json xml zip png jpe?g exe`).join("|");

const HOST = String.raw`[A-Za-z\d][\w-]{0,63}(?:\.[\w-]{1,63}){0,4}`;
/** The rest of an address, less the punctuation that follows it. */
const REST = String.raw`[^\s<>"“”\\]{0,2000}[^\s<>"“”\\.,;:!?)\]}'’*_]`;
const FOLDER = String.raw`[\w.$~-]{0,63}[\w$]`;

/** A web or mail address, a user's handle, or a file's name or path. */
export const ADDRESS = [
  String.raw`(?:(?:https?|HTTPS?|s?ftp|file|s3)://|www\.|WWW\.|mailto:)${REST}`,
  String.raw`[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,8}`,
  // Any country's ending is known by the path after it.
  String.raw`${HOST}\.(?:(?:${ENDINGS}|[a-z]{2}|app|dev|news|blog|example)(?::\d{2,5})?/(?:${REST})?|(?:${ENDINGS})(?![\p{L}\p{N}]))`,
  String.raw`(?<![\p{L}\p{N}])@[A-Za-z_]\w{1,30}`,
  String.raw`[A-Z]:(?:\\${FOLDER}){1,30}`,
  String.raw`(?<![^\s("'])(?:~|\.{1,2})?(?:/[A-Za-z]${FOLDER})(?:/${FOLDER}){1,30}`,
].join("|");

const WHOLE_ADDRESS = whole(ADDRESS);

export function isAddress(token: string): boolean {
  return /[./@\\]/.test(token) && WHOLE_ADDRESS.test(token);
}
