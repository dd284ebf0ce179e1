import { type Failure, outcomeOf, UNREACHABLE } from "../../api/request.js";
import { authorization, hasToken } from "../../api/token.js";

/** What `/export` takes. */
export type ExportRequest = Record<"corpus" | "version" | "question" | "format" | "arguments", string>;

/** These lists may be larger than the memory. */
const LONG_LISTS = ["instances", "predicates", "search"];

export const linkToExport = (request: ExportRequest) => `export?${new URLSearchParams(request)}`;

/**
 * Saves a table as a file, or gives the reason why not. A link streams to the disk, but it cannot carry a token and tells
 * the page of no failure. So the file is fetched, and a long list is left to a link once the server has begun to send it.
 */
export async function saveExport(request: ExportRequest, signal: AbortSignal): Promise<Failure | undefined> {
  const save = (href: string) =>
    Object.assign(document.createElement("a"), {
      href,
      download: `${request.corpus}-${request.question}.csv`,
    }).click();
  try {
    const body = new URLSearchParams(request);
    const response = await fetch("export", { method: "POST", headers: authorization(), body, signal });
    if (!response.ok) return outcomeOf(await response.json()).failure;
    if (LONG_LISTS.includes(request.question) && !hasToken()) {
      await response.body?.cancel();
      save(linkToExport(request));
    } else {
      const href = URL.createObjectURL(await response.blob());
      save(href);
      URL.revokeObjectURL(href);
    }
    return undefined;
  } catch {
    return signal.aborted ? undefined : UNREACHABLE;
  }
}
