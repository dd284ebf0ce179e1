import { messageOf } from "../../errors.js";
import { hasCode } from "../files.js";
import { expectCorpus } from "../manifest.js";
import { findStore } from "../store-file.js";
import { findFaults } from "./check.js";

/** Reads every file of a corpus, and gives all that is wrong with it. It changes nothing. */
export async function verifyCorpus(store: string, corpus: string): Promise<string[]> {
  return faultsOf(await expectCorpus(await findStore(store), corpus));
}

export async function faultsOf(corpus: string): Promise<string[]> {
  try {
    return (await findFaults(corpus, "contents")).faults;
  } catch (error) {
    if (!hasCode(error, "STORE_DAMAGED")) throw error;
    // The manifest cannot be read. The error's cause says why, with no advice.
    return [messageOf((error as Error).cause)];
  }
}
