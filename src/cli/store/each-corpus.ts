import { messageOf } from "../../errors.js";
import { hasCode } from "../../store/files.js";
import { warn } from "../output.js";

export interface StoreFlags {
  store: string;
  corpus?: string;
}

/** Deals with the corpus that is named, or else with all. One that is damaged does not stop the others. */
export async function forEachCorpus(
  { store, corpus }: StoreFlags,
  use: (name: string) => Promise<void>,
): Promise<void> {
  const [{ corpusNames }, { findStore }] = await Promise.all([
    import("../../store/manifest.js"),
    import("../../store/store-file.js"),
  ]);
  for (const name of corpus === undefined ? await corpusNames(await findStore(store)) : [corpus]) {
    try {
      await use(name);
    } catch (error) {
      if (!hasCode(error, "STORE_DAMAGED") && !hasCode(error, "STORE_UNSUPPORTED")) throw error;
      reportDamage(messageOf(error));
    }
  }
}

export function reportDamage(message: string): void {
  warn(`error: ${message}`);
  process.exitCode = 1;
}
