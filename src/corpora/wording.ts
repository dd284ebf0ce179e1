/** A sentence's lower-cased letters and digits. Two sentences that have the same are taken to be one. */
export function wordingOf(text: string): string {
  return text.toLowerCase().replace(/[^a-z0-9]/g, "");
}
