import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { sql } from "../sql.js";
import { RowFile } from "../write/row-file.js";
import type { CorpusWriter } from "../write/staging.js";

/** The source of records that came through a pipe. */
export const PIPED = "-";

/** A path as the store keeps it: from its own folder, so that the two can move together. */
export function sourceOf(path: string, store: string): string {
  return path === "-" ? PIPED : relative(store, resolve(path)).split(sep).join("/");
}

export function isFolder(path: string): boolean {
  return path !== "-" && (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false);
}

/**
 * A file is one file by whatever links it is reached. This gives each document of the table `stored` the source by
 * which this run reaches its file, and keeps the one that the corpus has as `stored_source`.
 *
 * @param read The source of each file of the run, by its path without links.
 */
export async function unifySources(
  { database, folder }: CorpusWriter,
  paths: readonly string[],
  read: ReadonlyMap<string, string>,
  store: string,
): Promise<void> {
  const folders = paths.filter(isFolder).map((path) => ({ path, real: realPathOf(resolve(path)) + sep }));
  function inRun(path: string): string | undefined {
    const real = realPathOf(path);
    const holder = folders.find((each) => real.startsWith(each.real));
    return read.get(real) ?? (holder && sourceOf(join(holder.path, real.slice(holder.real.length)), store));
  }
  const realStore = realPathOf(store);
  function spell(source: string): string {
    const path = resolve(store, source);
    if (realStore === store || existsSync(path)) return inRun(path) ?? source;
    // This run reaches the store by a link, and the source may have been written without it.
    const other = resolve(realStore, source);
    return inRun(path) ?? inRun(other) ?? (existsSync(other) ? sourceOf(other, store) : source);
  }

  const spellings = new RowFile(join(folder, "spellings.jsonl"));
  const others = database.stream<{ source: string }>(
    sql`SELECT DISTINCT source FROM stored ANTI JOIN entries USING (source) WHERE source <> ${PIPED}`,
  );
  for await (const { source } of others) {
    const spelling = spell(source);
    if (spelling !== source) await spellings.add([{ old: source, spelling }]);
  }
  await database.all(
    sql`UPDATE stored SET source = spelling FROM ${await spellings.table({ old: "VARCHAR", spelling: "VARCHAR" })} WHERE source = old`,
  );
}

/** An absolute path without links, as far as it exists. */
function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}
