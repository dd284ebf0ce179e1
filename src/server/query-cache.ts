import type { DocumentStore } from "@apollo/server";
import type { DocumentNode } from "graphql";
import { Recent } from "../recent.js";

const CACHED_QUERIES = 200;

/** Above the queries that an app sends again and again. A longer one has its text inline. */
const MAX_CACHED_LENGTH = 10_000;

/**
 * Keeps queries that have been parsed and validated. Apollo's own cache weighs them without their tokens, and so
 * grows far past its stated size when clients write their texts inline.
 */
export function queryCache(): DocumentStore {
  const recent = new Recent<string, DocumentNode>(CACHED_QUERIES);
  return {
    get: async (key) => recent.get(key),
    async set(key, document) {
      if ((document.loc?.end ?? 0) <= MAX_CACHED_LENGTH) recent.set(key, document);
    },
    delete: async (key) => recent.delete(key),
  };
}
