// A stream between two threads. The reader asks for each item, so that a slow reader holds the writer back.
import { type ErrorReport, errorOf, reportOf } from "../errors.js";

type Request = "next" | "stop";
type Reply<Item> = IteratorResult<Item> | { error: ErrorReport };

/**
 * Sends a stream through a port, to `receiveStream` at its other end.
 *
 * @param onStop Called when the reader wants no more.
 * @returns A function that stops the stream from this end.
 */
export function sendStream<Item>(
  items: AsyncGenerator<Item>,
  port: MessagePort,
  onStop?: () => void,
): () => void {
  const stop = (): void => {
    port.close();
    onStop?.();
    // No one is left to hear of a failure in cleaning up.
    items.return(undefined).catch(() => {});
  };
  port.onmessage = async ({ data }: MessageEvent<Request>) => {
    if (data === "stop") return stop();
    try {
      port.postMessage((await items.next()) satisfies Reply<Item>);
    } catch (error) {
      port.postMessage({ error: reportOf(error) } satisfies Reply<Item>);
    }
  };
  return stop;
}

/** Reads what `sendStream` sends. When the signal is aborted, it rejects without waiting for the other thread. */
export async function* receiveStream<Item>(port: MessagePort, signal: AbortSignal): AsyncGenerator<Item> {
  const send = (request: Request): void => port.postMessage(request);
  let reject: ((reason: unknown) => void) | undefined;
  const stop = (): void => {
    signal.removeEventListener("abort", stop);
    reject?.(signal.reason);
    send("stop");
    port.close();
  };
  signal.addEventListener("abort", stop);
  try {
    while (true) {
      signal.throwIfAborted();
      const reply = await new Promise<Reply<Item>>((resolve, rejectReply) => {
        reject = rejectReply;
        port.onmessage = ({ data }) => resolve(data);
        send("next");
      });
      if ("error" in reply) throw errorOf(reply.error);
      if (reply.done) return;
      yield reply.value;
    }
  } finally {
    stop();
  }
}
