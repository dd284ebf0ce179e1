import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Services } from "../context.js";

/** How a request ended. Every label has few values, and none is the client's to choose. */
export interface Outcome {
  route: string;
  status: number;
  code: string | undefined;
  seconds: number;
}

export interface Metrics {
  registry: Registry;
  record(outcome: Outcome): void;
}

export function createMetrics({ parser, queue }: Services): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  const total = (name: string, help: string, read: () => number): Counter =>
    new Counter({
      name,
      help,
      registers,
      collect() {
        this.reset();
        this.inc(read());
      },
    });
  gauge("framespan_queue_requests", "Requests that are being parsed or wait.", () => queue.requests);
  gauge("framespan_queue_characters", "The characters of those requests.", () => queue.characters);
  gauge("framespan_workers_ready", "Worker processes that can take sentences.", () => parser.workers.ready);
  total("framespan_workers_lost_total", "Worker processes that died.", () => parser.workers.lost);
  total("framespan_sentences_total", "Sentences that the workers have parsed.", () => parser.workers.done);
  const requests = new Counter({
    name: "framespan_requests_total",
    help: "Requests, by route, HTTP status and the code of the first error.",
    labelNames: ["route", "status", "code"],
    registers,
  });
  const durations = new Histogram({
    name: "framespan_request_duration_seconds",
    help: "The time from a request's headers to the end of its response.",
    labelNames: ["route"],
    buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60],
    registers,
  });
  return {
    registry,
    record({ route, status, code = "", seconds }) {
      requests.inc({ route, status, code });
      durations.observe({ route }, seconds);
    },
  };
}
