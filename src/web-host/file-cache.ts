import { messageOf } from "../errors.js";

/**
 * The browser's copy of one folder, in Cache Storage. A browser may refuse storage or run out of it. That costs
 * only the next visit's download, so it is a warning.
 */
export class FileCache {
  #hasWarned = false;

  constructor(
    private readonly folder: string,
    private readonly warn: (message: string) => void,
  ) {}

  async read(url: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    try {
      const response = await (await this.#open()).match(url);
      return response && new Uint8Array(await response.arrayBuffer());
    } catch {
      // The file will be downloaded, and `write` says if it cannot be kept.
      return undefined;
    }
  }

  write(url: string, content: Uint8Array<ArrayBuffer> | string): Promise<void> {
    return this.#change((cache) => cache.put(url, new Response(content)));
  }

  keepOnly(urls: readonly string[]): Promise<void> {
    return this.#change(async (cache) => {
      for (const request of await cache.keys()) if (!urls.includes(request.url)) await cache.delete(request);
    });
  }

  #open(): Promise<Cache> {
    return caches.open(`framespan ${this.folder}`);
  }

  async #change(change: (cache: Cache) => Promise<void>): Promise<void> {
    try {
      await change(await this.#open());
    } catch (error) {
      if (this.#hasWarned) return;
      this.#hasWarned = true;
      this.warn(`The model cannot be cached, so the next visit will download it again: ${messageOf(error)}`);
    }
  }
}
