import type { ErrorReport } from "../errors.js";

export const INTERNAL_MESSAGE = "The server failed. Its log has the cause.";

/** These errors are about the server's own files. Other messages may quote a client's text, and are left as they are. */
const ABOUT_FILES = /^(STORE|FRAMENET)_/;

/**
 * An error as a client may see it, which is without the server's paths. A path inside one of the `folders` is
 * given from that folder, so that the message still says which corpus or file is at fault.
 */
export function forClient({ code, message }: ErrorReport, folders: readonly string[]): ErrorReport {
  if (code === "INTERNAL") return { code, message: INTERNAL_MESSAGE };
  // A worker that replaces a dead one opens the bundle again, and may find that it has gone.
  if (code.startsWith("BUNDLE_")) return { code, message: "The server's model can no longer be read." };
  if (!ABOUT_FILES.test(code)) return { code, message };
  return { code, message: folders.reduce(withoutFolder, message) };
}

function withoutFolder(message: string, folder: string): string {
  return message.replaceAll(`${folder}/`, "").replaceAll(`${folder}\\`, "").replaceAll(folder, "…");
}
