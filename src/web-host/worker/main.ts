// The Web Worker's entry point. The build bundles it into one file, which `framespan web copy` puts beside the model.
import { errorOf, reportOf } from "../../errors.js";
import type { FailedRecord } from "../../parser/document.js";
import { type Input, UnreadRecord } from "../../parser/input.js";
import type { Part } from "../../parser/parts.js";
import type { Pipeline } from "../../parser/pipeline.js";
import { receiveStream, sendStream } from "../port-stream.js";
import type { FromWorker, ParseRequest, SentInput, ToWorker } from "../protocol.js";
import { loadPipeline } from "./load-pipeline.js";

const send = (message: FromWorker): void => postMessage(message);

let pipeline: Pipeline;

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("parse" in data) return serve(data.parse);
  try {
    // The page hears that the worker is ready in a later task, so no call can come before this is set.
    pipeline = await loadPipeline(data.load, send);
  } catch (error) {
    send({ failed: reportOf(error) });
  }
};

function serve({ options, inputs, parts }: ParseRequest): void {
  const call = new AbortController();
  const { signal } = call;
  async function* received(): AsyncGenerator<Input> {
    for await (const sent of receiveStream<SentInput>(inputs, signal))
      yield "input" in sent ? sent.input : new UnreadRecord(sent.id, errorOf(sent.error));
  }
  sendStream(lightened(pipeline.parseInParts(received(), { ...options, signal })), parts, () => call.abort());
}

/** Leaves a record's text and metadata out of its middle parts, or a long text would be copied for each of them. */
async function* lightened(parts: AsyncIterable<Part | FailedRecord>): AsyncGenerator<Part | FailedRecord> {
  for await (const part of parts) {
    const isWhole = "error" in part || part.opens || part.closes;
    yield isWhole ? part : { ...part, record: { ...part.record, text: "", metadata: {} } };
  }
}
