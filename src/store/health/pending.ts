// Before a writer links a shard into a corpus it leaves a mark, the empty file `_pending/<shard>.<writer>`, and it
// takes the mark away once the commit is decided. So a shard that no manifest names is a killed writer's only if it is marked.
import { mkdir, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { flush, namesIn } from "../files.js";
import { PENDING_FOLDER } from "../layout.js";

export interface Mark {
  shard: string;
  /** The name of the writer's staging folder. */
  writer: string;
}

export function markOf(shard: string, stagingFolder: string): Mark {
  return { shard, writer: basename(stagingFolder) };
}

export async function readMarks(corpus: string): Promise<Mark[]> {
  return (await namesIn(join(corpus, PENDING_FOLDER))).flatMap((name) => {
    const [, shard, writer] = /^(\d{12}-\w+)\.([\w-]+)$/.exec(name) ?? [];
    return shard && writer ? [{ shard, writer }] : [];
  });
}

export async function addMarks(corpus: string, marks: readonly Mark[]): Promise<void> {
  const folder = join(corpus, PENDING_FOLDER);
  await mkdir(folder, { recursive: true });
  for (const mark of marks) await writeFile(fileOf(corpus, mark), "");
  await flush(folder, "folder");
}

export function removeMark(corpus: string, mark: Mark): Promise<void> {
  return rm(fileOf(corpus, mark), { force: true });
}

function fileOf(corpus: string, { shard, writer }: Mark): string {
  return join(corpus, PENDING_FOLDER, `${shard}.${writer}`);
}
