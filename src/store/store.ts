import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { LRUCache } from "lru-cache";
import { FramespanError, messageOf } from "../errors.js";
import { Corpus } from "./corpus.js";
import { Database } from "./database.js";
import { hasCode, randomName } from "./files.js";
import { checkCorpus } from "./health/check.js";
import { corpusNames, expectManifest } from "./manifest.js";
import { fieldsOf } from "./query/fields.js";
import { Snapshot } from "./query/snapshot.js";
import { raw } from "./sql.js";
import { findStore, findStoreOrEmptyFolder } from "./store-file.js";
import { readStoredLexicon } from "./stored-lexicon.js";

/** A corpus that cannot be opened, and why. */
export interface DamagedCorpus {
  name: string;
  message: string;
}

/** How many versions, of all corpora together, can still be asked for after newer ones have come. */
const KEPT_VERSIONS = 32;

/** A store that is open for questions. It writes nothing there, and sees what writers commit meanwhile. */
export class Store {
  readonly #snapshots = new Map<string, Snapshot>();
  /** By the corpus's name and the version. */
  readonly #versions = new LRUCache<string, Snapshot>({ max: KEPT_VERSIONS });

  private constructor(
    readonly folder: string,
    private readonly database: Database,
  ) {}

  static async open(path: string): Promise<Store> {
    return Store.#openFolder(await findStore(path));
  }

  /**
   * As `open`, but an empty folder is a store with no corpus yet, so that a server may start before the first indexing.
   * @internal
   */
  static async openEvenIfEmpty(path: string): Promise<Store> {
    return Store.#openFolder(await findStoreOrEmptyFolder(path));
  }

  static async #openFolder(folder: string): Promise<Store> {
    const database = await Database.open({
      temp_directory: join(tmpdir(), `framespan-${randomName()}`),
      // A corrupt shard can cause an internal error, after which DuckDB would refuse every corpus. It holds no data to protect.
      disable_database_invalidation: "true",
    });
    // A shard's name is never used again, so what is cached of it stays true.
    await database.all(raw("SET GLOBAL parquet_metadata_cache = true"));
    return new Store(folder, database);
  }

  /** The corpora that can be opened, by name. */
  async corpora(): Promise<Corpus[]> {
    return (await this.#survey()).filter((each) => each instanceof Corpus);
  }

  /** The corpora that `corpora` leaves out. */
  async damagedCorpora(): Promise<DamagedCorpus[]> {
    return (await this.#survey()).flatMap((each) => (each instanceof Corpus ? [] : [each]));
  }

  /**
   * It rejects with `UNKNOWN_CORPUS` if there is none of this name.
   *
   * @param version The `version` of a corpus that was got before. Every answer then comes from that state, even if
   * documents have been added since. Once it can no longer be read, questions reject with `CORPUS_CHANGED`.
   */
  async corpus(name: string, version?: string): Promise<Corpus> {
    const find = () => (version === undefined ? this.#newest(name) : this.#at(name, version));
    return new Corpus(name, await find(), find);
  }

  close(): void {
    this.database.close();
  }

  async #survey(): Promise<(Corpus | DamagedCorpus)[]> {
    const found = (await corpusNames(this.folder)).map(async (name) => {
      try {
        await checkCorpus(join(this.folder, name), "sizes");
        const corpus = await this.corpus(name);
        await corpus.read(({ snapshot }) => fieldsOf(snapshot));
        return corpus;
      } catch (error) {
        if (!hasCode(error, "STORE_DAMAGED") && !hasCode(error, "STORE_UNSUPPORTED")) throw error;
        this.#snapshots.delete(name);
        return { name, message: messageOf(error) };
      }
    });
    return Promise.all(found);
  }

  async #at(name: string, version: string): Promise<Snapshot> {
    const newest = await this.#newest(name);
    const wanted = this.#versions.get(`${name} ${version}`) ?? newest;
    if (wanted.version !== version || !wanted.isPartOf(newest))
      throw new FramespanError(
        "CORPUS_CHANGED",
        `The corpus "${name}" has changed since that version of it.`,
      );
    this.#versions.set(`${name} ${version}`, wanted);
    return wanted;
  }

  async #newest(name: string): Promise<Snapshot> {
    const newest = await expectManifest(this.folder, name);
    const known = this.#snapshots.get(name);
    if (known && isDeepStrictEqual(known.manifest, newest)) return known;
    const folder = join(this.folder, name);
    const manifest = await checkCorpus(folder, "sizes");
    const lexicon =
      known?.manifest.lexicon === manifest.lexicon
        ? known.lexicon
        : await readStoredLexicon(folder, manifest.lexicon);
    const snapshot = new Snapshot(folder, manifest, lexicon, this.database);
    this.#snapshots.set(name, snapshot);
    this.#versions.set(`${name} ${snapshot.version}`, snapshot);
    return snapshot;
  }
}
