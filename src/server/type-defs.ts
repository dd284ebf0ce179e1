import { readdir, readFile } from "node:fs/promises";
import { type DocumentNode, parse } from "graphql";

const ROOT = new URL("../../", import.meta.url);

/** The schema: every `.graphql` file at the root of the package. */
export async function readTypeDefs(): Promise<DocumentNode> {
  const names = (await readdir(ROOT)).filter((name) => name.endsWith(".graphql")).sort();
  const sources = await Promise.all(names.map((name) => readFile(new URL(name, ROOT), "utf8")));
  return parse(sources.join("\n"), { noLocation: true });
}
