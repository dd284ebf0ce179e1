import { readFile } from "node:fs/promises";
import { type DocumentNode, parse } from "graphql";

export async function readTypeDefs(): Promise<DocumentNode> {
  return parse(await readFile(new URL("../../schema.graphql", import.meta.url), "utf8"), {
    noLocation: true,
  });
}
