// The static site's build puts this in place of `api/transport.ts`, so that a worker answers and no request leaves the tab.
import workerUrl from "virtual:worker-url";
import type { FormattedExecutionResult } from "graphql";
import { reportOf } from "../../../src/errors.js";
import type { SiteRequest, SiteStatus } from "../../../src/site/protocol.js";
import { receiveStream } from "../../../src/web-host/port-stream.js";
import type * as Server from "../api/transport.js";
import { showLoading } from "./loading.js";

export const HAS_SERVER: typeof Server.HAS_SERVER = false;

const folder = new URL("framespan/", document.baseURI).href;

// With it, the page itself opens offline. Without it, everything else still works.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});

let running: { worker: Worker; stopped: AbortSignal } | undefined;

/** Starts the worker, and does so again after a failure, as when its script could not be downloaded. */
function start(): NonNullable<typeof running> {
  const worker = new Worker(workerUrl, { type: "module" });
  const life = new AbortController();
  worker.onmessage = ({ data }: MessageEvent<SiteStatus>) => showLoading(data);
  worker.onerror = ({ message }) => {
    worker.terminate();
    running = undefined;
    life.abort(new Error(message ?? "A script could not be downloaded. Check the connection and try again."));
  };
  return { worker, stopped: life.signal };
}

export const subscribe: typeof Server.subscribe = async function* (operation, { signal }) {
  running ??= start();
  const { worker, stopped } = running;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ folder, operation, port: port2 } satisfies SiteRequest, [port2]);
  try {
    yield* receiveStream<FormattedExecutionResult>(
      port1,
      signal ? AbortSignal.any([signal, stopped]) : stopped,
    );
  } catch (error) {
    signal?.throwIfAborted();
    const { code, message } = reportOf(error);
    yield { errors: [{ message, extensions: { code } }] };
  }
};

export const execute: typeof Server.execute = async (operation, sending) => {
  for await (const result of subscribe(operation, sending)) return result;
  throw new Error("The worker gave no result.");
};
