import { constants } from "node:zlib";
import compression from "compression";
import type { RequestHandler } from "express";

/** Brotli's window, as a power of two. Its default would take megabytes for each open stream or download. */
const WINDOW_BITS = 18;

/** Compresses text of over 1 kB with Brotli or gzip, for a client that accepts one. */
export function compress(): RequestHandler {
  return compression({ brotli: { params: { [constants.BROTLI_PARAM_LGWIN]: WINDOW_BITS } } });
}
