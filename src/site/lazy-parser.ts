import { FramespanError, messageOf, reportOf } from "../errors.js";
import type { Parser } from "../host/parser.js";
import type { HostedFolder } from "../web-host/hosted-folder.js";
import { WebParser } from "../web-host/parser.js";
import type { SiteStatus } from "./protocol.js";

/**
 * What the resolvers use of a parser. It loads the networks for the first text, so that the Lexicon view downloads
 * none of them. After a failed load, or a worker that stopped, the next text loads them again.
 */
export function lazyParser(
  folder: HostedFolder,
  report: (status: SiteStatus) => void,
): Pick<Parser, "model" | "parseInParts"> {
  let parser: Promise<WebParser> | undefined;
  const load = (): Promise<WebParser> =>
    WebParser.load({ model: folder.url, onProgress: report })
      .catch((error: unknown) => {
        parser = undefined;
        // Under a bundle's own codes, the resolvers would hide the message, as they do a server's paths.
        throw new FramespanError("DOWNLOAD_FAILED", messageOf(error));
      })
      .finally(() => report(null));
  return {
    model: folder.catalogue.bundle.id,
    async *parseInParts(inputs, options) {
      parser ??= load();
      try {
        yield* (await parser).parseInParts(inputs, options);
      } catch (error) {
        if (reportOf(error).code === "WORKER_FAILED") parser = undefined;
        throw error;
      }
    },
  };
}
