import { FramespanError } from "../errors.js";
import { CATALOGUE_FILE, CATALOGUE_FORMAT, CATALOGUE_FORMAT_VERSION, type Catalogue } from "./catalogue.js";
import { downloadFailed } from "./download.js";
import type { FileCache } from "./file-cache.js";

export const COPY_COMMAND = "`npx framespan web copy`";

/** How many milliseconds a host has to answer, before a cached catalogue is used instead. */
const PATIENCE = 4000;

/** The host's catalogue, so that a new model is noticed. If the host cannot be reached, the one last loaded. */
export async function fetchCatalogue(folder: string, cache: FileCache): Promise<Catalogue> {
  const url = folder + CATALOGUE_FILE;
  const cached = await cache.read(url);
  let text: string;
  try {
    const response = await fetch(url, {
      cache: "no-cache",
      signal: cached ? AbortSignal.timeout(PATIENCE) : null,
    });
    if (!response.ok && response.status !== 404) throw new Error(`the host answered ${response.status}`);
    text = await response.text();
  } catch (error) {
    if (!cached) throw downloadFailed(url, error);
    text = new TextDecoder().decode(cached);
  }
  const catalogue = parseOrNull(text);
  if (catalogue?.format !== CATALOGUE_FORMAT) {
    throw new FramespanError(
      "BUNDLE_MISSING",
      `There is no model at ${folder}, which has no ${CATALOGUE_FILE}. Run ${COPY_COMMAND}, and give the URL of the folder that it writes as the option "model".`,
    );
  }
  if (catalogue.formatVersion !== CATALOGUE_FORMAT_VERSION) {
    throw new FramespanError(
      "BUNDLE_UNSUPPORTED",
      `Another release of framespan wrote the folder at ${folder}. Run ${COPY_COMMAND} again.`,
    );
  }
  return catalogue as Catalogue;
}

/** Many hosts answer for a missing file with a web page, and some with the status 200. */
function parseOrNull(text: string): Partial<Catalogue> | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
