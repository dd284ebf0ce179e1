import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Corpus } from "./corpus.js";
import { Database } from "./database.js";
import { randomName } from "./files.js";
import { findStore } from "./layout.js";
import { corpusNames, expectManifest } from "./manifest.js";
import { Snapshot } from "./query/snapshot.js";
import { raw } from "./sql.js";
import { readStoredLexicon } from "./stored-lexicon.js";

/** A store that is open for questions. It writes nothing there, and sees what writers commit meanwhile. */
export class Store {
  readonly #snapshots = new Map<string, Snapshot>();

  private constructor(
    readonly folder: string,
    private readonly database: Database,
  ) {}

  static async open(path: string): Promise<Store> {
    const folder = await findStore(path);
    const database = await Database.open({ temp_directory: join(tmpdir(), `framespan-${randomName()}`) });
    // A shard's name is never used again, so what is cached of it stays true.
    await database.all(raw("SET GLOBAL parquet_metadata_cache = true"));
    return new Store(folder, database);
  }

  async corpora(): Promise<Corpus[]> {
    return Promise.all((await corpusNames(this.folder)).map((name) => this.corpus(name)));
  }

  /** It rejects with `UNKNOWN_CORPUS` if there is none of this name. */
  async corpus(name: string): Promise<Corpus> {
    return new Corpus(name, await this.#newest(name), () => this.#newest(name));
  }

  close(): void {
    this.database.close();
  }

  async #newest(name: string): Promise<Snapshot> {
    const manifest = await expectManifest(this.folder, name);
    const known = this.#snapshots.get(name);
    if (known && isDeepStrictEqual(known.manifest, manifest)) return known;
    const folder = join(this.folder, name);
    const lexicon =
      known?.manifest.lexicon === manifest.lexicon
        ? known.lexicon
        : await readStoredLexicon(folder, manifest.lexicon);
    const snapshot = new Snapshot(folder, manifest, lexicon, this.database);
    this.#snapshots.set(name, snapshot);
    return snapshot;
  }
}
