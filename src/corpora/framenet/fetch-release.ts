import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { FramespanError, messageOf } from "../../errors.js";
import { packageName } from "./find-release.js";
import { type ReleaseVersion, withRelease } from "./release.js";

const NLTK_CORPORA = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/";

/** The checksums are those of NLTK's index. */
const PUBLISHED = {
  "1.7": { md5: "aaef1cfdcf37000cf2a5c562407fbddb", licence: "CC BY 3.0" },
  "1.5": { md5: "cf68365950b2f048bcb48619de81f50a", licence: "for non-commercial use" },
};

export function publishedRelease(version: ReleaseVersion): { url: string; md5: string; licence: string } {
  return { url: `${NLTK_CORPORA}${packageName(version)}.zip`, ...PUBLISHED[version] };
}

export interface Download {
  version: ReleaseVersion;
  url: string;
  md5: string;
  path: string;
  signal: AbortSignal;
  /** The total is unknown if the server does not give it. */
  onProgress(bytes: number, total: number | undefined): void;
}

/** Whether the file is there already, and whole. */
export async function isFetched({ path, md5 }: Pick<Download, "path" | "md5">): Promise<boolean> {
  return existsSync(path) && (await md5Of(path)) === md5;
}

/** Downloads a release's zip. Nothing is at `path`, and nothing there is replaced, until the whole of it has been checked. */
export async function fetchRelease(download: Download): Promise<void> {
  const { version, url, md5, path } = download;
  await mkdir(dirname(path), { recursive: true });
  const partial = `${path}.${randomUUID()}.part`;
  try {
    await save(download, partial);
    const actual = await md5Of(partial);
    if (actual !== md5) {
      throw failed(
        `Expected the MD5 of ${url} to be ${md5}, but it is ${actual}, so the file was not kept. Try again.`,
      );
    }
    const found = await withRelease(partial, async (release) => release.version).catch(() => undefined);
    if (found !== version) {
      throw failed(
        `Expected ${url} to be a zip of FrameNet ${version}, but it is ${found ? `of ${found}` : "not"}.`,
      );
    }
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

async function save({ url, path, signal, onProgress }: Download, partial: string): Promise<void> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      throw new Error(`HTTP ${response.status}`);
    }
    const total = Number(response.headers.get("content-length")) || undefined;
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      let bytes = 0;
      for await (const chunk of chunks) {
        bytes += chunk.length;
        onProgress(bytes, total);
        yield chunk;
      }
    }
    await pipeline(
      counted(response.body as unknown as AsyncIterable<Uint8Array>),
      createWriteStream(partial),
    );
  } catch (error) {
    if (signal.aborted) throw failed("The download was stopped.");
    // Whatever went wrong, fetch says "fetch failed" and gives the reason as its cause.
    const reason = messageOf((error as Error).cause ?? error) || "no connection";
    throw failed(
      `${url} cannot be downloaded (${reason}). Try again, or download it another way, as you must behind a proxy, and save it as ${basename(path)} in ${dirname(path)}.`,
    );
  }
}

async function md5Of(path: string): Promise<string> {
  const hash = createHash("md5");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

function failed(message: string): FramespanError {
  return new FramespanError("DOWNLOAD_FAILED", message);
}
