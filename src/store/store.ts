import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../errors.js";
import { Corpus } from "./corpus.js";
import { Database } from "./database.js";
import { hasCode, randomName } from "./files.js";
import { checkCorpus } from "./health/check.js";
import { corpusNames, expectManifest } from "./manifest.js";
import { fieldsOf } from "./query/fields.js";
import { Snapshot } from "./query/snapshot.js";
import { raw } from "./sql.js";
import { findStore } from "./store-file.js";
import { readStoredLexicon } from "./stored-lexicon.js";

/** A corpus that cannot be opened, and why. */
export interface DamagedCorpus {
  name: string;
  message: string;
}

/** A store that is open for questions. It writes nothing there, and sees what writers commit meanwhile. */
export class Store {
  readonly #snapshots = new Map<string, Snapshot>();

  private constructor(
    readonly folder: string,
    private readonly database: Database,
  ) {}

  static async open(path: string): Promise<Store> {
    const folder = await findStore(path);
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

  /** It rejects with `UNKNOWN_CORPUS` if there is none of this name. */
  async corpus(name: string): Promise<Corpus> {
    return new Corpus(name, await this.#newest(name), () => this.#newest(name));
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
    return snapshot;
  }
}
