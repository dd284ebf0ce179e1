import { mkdir, rm, stat, utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { FramespanError, messageOf } from "../../errors.js";
import { sha256 } from "../../sha256.js";
import { Database } from "../database.js";
import { hasCode, namesIn, randomName } from "../files.js";
import { surveyCorpus } from "../health/survey.js";
import { STAGING_FOLDER } from "../layout.js";
import { corpusNames, type Provenance } from "../manifest.js";
import { TABLES } from "../tables.js";

const HEARTBEAT = 60_000;

/** Another machine's staging folder is taken for abandoned after this long with no heartbeat. */
const ABANDONED_AFTER = 24 * 3_600_000;

const MACHINE = sha256(hostname()).slice(0, 8);

/** The machine, the process, and a random part. */
const STAGING_NAME = /^(\w{8})-(\d+)-\w+$/;

/** Where one writer keeps what no reader may see yet, with the DuckDB that it writes by. */
export interface Staging {
  folder: string;
  database: Database;
}

/** One writer's hold on a corpus. It locks nothing. */
export interface CorpusWriter extends Staging {
  /** The corpus's folder. */
  corpus: string;
  /** That of the parses which the writer adds, if it adds any. A corpus of another provenance refuses its commits. */
  provenance?: Provenance | undefined;
}

/** Lends a new staging folder in a store, and clears away those of writers that died. */
export async function withStaging<T>(store: string, use: (staging: Staging) => Promise<T>): Promise<T> {
  const parent = join(store, STAGING_FOLDER);
  await clearAbandoned(parent);
  const folder = join(parent, `${MACHINE}-${process.pid}-${randomName()}`);
  const heartbeat = setInterval(
    () => utimes(folder, new Date(), new Date()).catch(() => {}),
    HEARTBEAT,
  ).unref();
  const database = await writingDatabase(folder);
  try {
    for (const table of TABLES) await mkdir(join(folder, table), { recursive: true });
    return await use({ folder, database });
  } catch (error) {
    throw explained(error, store);
  } finally {
    clearInterval(heartbeat);
    database.close();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Sorts and joins past the limit go to disk, which keeps a writer's memory flat. */
export function writingDatabase(folder: string): Promise<Database> {
  return Database.open({
    memory_limit: "512MB",
    threads: "2",
    enable_external_file_cache: "false",
    temp_directory: join(folder, `spill-${randomName()}`),
  });
}

/** Removes the staging folders of writers that died, but for those that prove some corpus's files to be leftovers. */
export async function clearAbandoned(parent: string): Promise<void> {
  const abandoned = new Set(await silentWriters(parent, ABANDONED_AFTER));
  if (abandoned.size === 0) return;
  const store = dirname(parent);
  for (const name of await corpusNames(store)) {
    // A corpus that cannot be surveyed has no leftovers.
    const survey = await surveyCorpus(join(store, name)).catch(() => undefined);
    for (const witness of survey?.witnesses ?? []) abandoned.delete(witness);
  }
  for (const name of abandoned) await rm(join(parent, name), { recursive: true, force: true });
}

/** The paths of the other staging folders, whose writers have stopped. They hold those writers' input. */
export async function stoppedWriters({ folder }: Staging): Promise<string[]> {
  const names = await silentWriters(dirname(folder), 3 * HEARTBEAT);
  return names.filter((name) => name !== basename(folder)).map((name) => join(dirname(folder), name));
}

/** The staging folders of writers that have died on this machine, or have given no heartbeat for some milliseconds. */
async function silentWriters(parent: string, silence: number): Promise<string[]> {
  const silent: string[] = [];
  for (const name of await namesIn(parent)) {
    const [, machine, pid] = STAGING_NAME.exec(name) ?? [];
    const touched = await stat(join(parent, name)).catch(() => undefined);
    if (!machine || !touched) continue;
    if ((machine === MACHINE && !isRunning(Number(pid))) || Date.now() - touched.mtimeMs > silence)
      silent.push(name);
  }
  return silent;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return !hasCode(error, "ESRCH");
  }
}

/** Node's failures to write have a `syscall`, and DuckDB's begin with their kind. */
export function explained(error: unknown, store: string): unknown {
  const isOfDisk = error instanceof Error && ("syscall" in error || /IO Error/.test(error.message));
  if (!isOfDisk || error instanceof FramespanError) return error;
  return new FramespanError(
    "STORE_UNWRITABLE",
    `The store at ${store} cannot be written (${messageOf(error).split("\n")[0]}). What it held is safe. Mend that, and run the same command again.`,
    { cause: error },
  );
}
