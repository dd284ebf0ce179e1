import { FramespanError } from "../errors.js";
import { CATALOGUE_FILE, type Catalogue } from "./catalogue.js";
import { download } from "./download.js";
import { COPY_COMMAND, fetchCatalogue } from "./fetch-catalogue.js";
import { FileCache } from "./file-cache.js";
import type { LoadProgress } from "./options.js";

/** Progress is reported in at most about this many steps, so that a page is not flooded with messages. */
const PROGRESS_STEPS = 200;

/** A folder that `framespan web copy` wrote, on a web host. Its files are read through the browser's cache. */
export class HostedFolder {
  readonly #cache: FileCache;

  /** @param url It is absolute, and ends with a slash. */
  constructor(
    readonly url: string,
    readonly catalogue: Catalogue,
    warn: (message: string) => void,
  ) {
    this.#cache = new FileCache(url, warn);
  }

  static async open(address: string | URL, warn: (message: string) => void): Promise<HostedFolder> {
    if (!globalThis.isSecureContext) {
      throw new FramespanError(
        "DEVICE_UNAVAILABLE",
        'framespan/web needs a page on HTTPS or localhost, since a browser can verify and cache files only there. In Node, import "framespan".',
      );
    }
    const url = folderUrlOf(address);
    return new HostedFolder(url, await fetchCatalogue(url, new FileCache(url, warn)), warn);
  }

  /** Reads a file from the cache, or else from the host. Either way it is checked against its SHA-256. */
  async read(path: string, onBytes: (count: number) => void = () => {}): Promise<Uint8Array<ArrayBuffer>> {
    const { bytes, sha256 } = this.catalogue.files[path]!;
    const url = this.#urlOf(path);
    const cached = await this.#cache.read(url);
    if (cached && (await sha256Of(cached)) === sha256) {
      onBytes(bytes);
      return cached;
    }
    const content = await download(url, bytes, onBytes);
    if ((await sha256Of(content)) !== sha256) {
      throw new FramespanError(
        "BUNDLE_DAMAGED",
        `${this.url}${path} does not have the SHA-256 in ${CATALOGUE_FILE}. Try again. If that fails too, the host lacks the file or has changed it: run ${COPY_COMMAND} and upload the whole folder.`,
      );
    }
    await this.#cache.write(url, content);
    return content;
  }

  async readAll(
    paths: readonly string[],
    onProgress: (progress: LoadProgress) => void = () => {},
  ): Promise<Map<string, Uint8Array<ArrayBuffer>>> {
    const total = paths.reduce((sum, path) => sum + this.catalogue.files[path]!.bytes, 0);
    let loaded = 0;
    let reported = 0;
    const onBytes = (count: number): void => {
      loaded += count;
      if (loaded < total && loaded - reported < total / PROGRESS_STEPS) return;
      reported = loaded;
      onProgress({ loaded, total });
    };
    onProgress({ loaded, total });
    return new Map(
      await Promise.all(paths.map(async (path) => [path, await this.read(path, onBytes)] as const)),
    );
  }

  /**
   * Makes this catalogue the one to use offline, and drops the files of earlier ones. It is called once the
   * files are cached, so that an update that fails halfway leaves the old model whole.
   */
  async remember(): Promise<void> {
    const catalogueUrl = this.url + CATALOGUE_FILE;
    await this.#cache.write(catalogueUrl, JSON.stringify(this.catalogue));
    const urls = Object.keys(this.catalogue.files).map((path) => this.#urlOf(path));
    await this.#cache.keepOnly([catalogueUrl, ...urls]);
  }

  /** As `remember`, for a caller that has read only some of the files, and so must not displace a whole model. */
  async rememberIfFirst(): Promise<void> {
    if (!(await this.#cache.read(this.url + CATALOGUE_FILE))) await this.remember();
  }

  /** The checksum is in the URL, so that no cache on the way can answer with an earlier version. */
  #urlOf(path: string): string {
    return `${this.url}${path}?sha256=${this.catalogue.files[path]!.sha256}`;
  }
}

function folderUrlOf(address: string | URL): string {
  // A worker has no document, and resolves an address against its own.
  const base = globalThis.document?.baseURI ?? location.href;
  if (!(typeof address === "string" || address instanceof URL) || !URL.canParse(address, base))
    throw new FramespanError("INVALID_OPTION", "An option is not valid: model: expected a URL.");
  const { origin, pathname } = new URL(address, base);
  return origin + pathname.replace(/\/?$/, "/");
}

async function sha256Of(content: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
