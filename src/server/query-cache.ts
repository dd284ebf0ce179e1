import type { DocumentStore } from "@apollo/server";
import type { DocumentNode } from "graphql";
import { LRUCache } from "lru-cache";

const CACHED_QUERIES = 200;

/** A longer query is not cached: it has a text written into it, and will hardly be sent again. */
const MAX_CACHED_LENGTH = 10_000;

/**
 * Keeps queries that have been parsed and validated. Apollo's own cache weighs them without their tokens, and so
 * grows far past its stated size when clients write their texts inline.
 */
export function queryCache(): DocumentStore {
  const recent = new LRUCache<string, DocumentNode>({ max: CACHED_QUERIES });
  return {
    get: async (key) => recent.get(key),
    async set(key, document) {
      if ((document.loc?.end ?? 0) <= MAX_CACHED_LENGTH) recent.set(key, document);
    },
    delete: async (key) => recent.delete(key),
  };
}
