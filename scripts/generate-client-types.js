// Writes the schema's types for `framespan/browser`, and the explorer's queries with their types. A query that the
// schema does not allow fails the build.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codegen } from "@graphql-codegen/core";
import * as typescript from "@graphql-codegen/typescript";
import * as operations from "@graphql-codegen/typescript-operations";
import { getOperationAST, parse } from "graphql";

/** @param {string} folder */
function readGraphQL(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".graphql"),
  );
  return names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
}

/**
 * Puts each innermost selection on one line, since the explorer shows its queries.
 * @param {string} query
 */
const compact = (query) => query.replace(/\{[^{}]*\}/g, (selection) => selection.replace(/\s+/g, " "));

const schema = parse(readFileSync("schema.graphql", "utf8"));
const config = {
  enumsAsTypes: true,
  skipTypename: true,
  scalars: { FieldValue: "string | number | boolean" },
};

const TYPES = "src/browser/graphql.generated.ts";
writeFileSync(
  TYPES,
  await codegen({
    filename: TYPES,
    schema,
    documents: [],
    config,
    plugins: [{ typescript: {} }],
    pluginMap: { typescript },
  }),
);

const QUERIES = "web/src/api/queries.generated.ts";
const queries = readGraphQL("web/src").map((text) => ({ text, document: parse(text) }));
const types = await codegen({
  filename: QUERIES,
  schema,
  documents: queries.map(({ document }) => ({ document })),
  config: { ...config, namespacedImportName: "GraphQL" },
  plugins: [{ operations: {} }],
  pluginMap: { operations },
});
const constants = queries.map(({ text, document }) => {
  const operation = getOperationAST(document);
  const name = `${operation?.name?.value}${operation?.operation === "subscription" ? "Subscription" : "Query"}`;
  return `export const ${name}: Query<${name}, ${name}Variables> = { text: ${JSON.stringify(compact(text))} };`;
});
const imports = [
  'import type { GraphQL } from "framespan/browser";',
  'import type { Query } from "./request.js";',
];
writeFileSync(QUERIES, [...imports, types, ...constants].join("\n"));
