import { homedir } from "node:os";
import { join } from "node:path";

/** Where framespan keeps what it can make or fetch again. */
export const CACHE_FOLDER = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "framespan");
