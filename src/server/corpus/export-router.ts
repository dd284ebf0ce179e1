import express, { type RequestHandler, type Router } from "express";
import { z } from "zod";
import { FramespanError, messageOf } from "../../errors.js";
import type { AskOptions } from "../../store/corpus.js";
import { answerTo, isRanked } from "../../store/export/answer.js";
import { writeAnswer } from "../../store/export/write-answer.js";
import { invalidQuestion, QUESTION_NAMES } from "../../store/query/arguments.js";
import { OFFSET_UNITS } from "../../text/code-points.js";
import { validate } from "../../validate.js";
import type { Services } from "../context.js";
import { signalOf } from "../http/graphql-router.js";
import { MAX_BODY } from "../limits.js";
import type { Downloads } from "./downloads.js";

const TYPES = { csv: "text/csv", jsonl: "application/jsonl" };

const requestSchema = z.strictObject({
  corpus: z.string(),
  version: z.string().optional(),
  question: z.enum(QUESTION_NAMES),
  format: z.enum(["csv", "jsonl"]).default("csv"),
  offsets: z.enum(OFFSET_UNITS).default("utf16"),
  arguments: z.unknown().default({}),
});

/** Streams a whole answer as a file. It takes a query string, a form or JSON. */
export function exportRouter({ store, parser, queue }: Services, downloads: Downloads): Router {
  const send: RequestHandler = async (request, response) => {
    if (!store) throw new FramespanError("STORE_MISSING", "This server has no store. Start it with --store.");
    const given = validate(requestSchema, request.body ?? request.query, invalidQuestion);
    const { question, format, offsets } = given;
    const corpus = await store.corpus(given.corpus, given.version);
    const signal = signalOf(response);
    async function open() {
      const schedule: AskOptions["schedule"] = (characters, work) => queue.run(request, characters, work);
      const answer = await answerTo(corpus, question, argumentsOf(given.arguments), {
        offsets,
        signal,
        parser,
        schedule,
      });
      return writeAnswer(answer, format);
    }
    // An error in the question comes with the first piece, so the headers wait for that.
    async function* body(): AsyncGenerator<Buffer> {
      for await (const piece of downloads[isRanked(question) ? "whole" : "paged"](open, signal)) {
        if (!response.headersSent) {
          response.attachment(`${corpus.name}-${question}.${format}`).type(`${TYPES[format]}; charset=utf-8`);
          response.set("cache-control", "no-store");
        }
        if (request.method === "HEAD") return;
        yield piece;
      }
    }
    await downloads.send(body(), response, signal);
  };
  const bodies = [express.json({ limit: MAX_BODY }), express.urlencoded({ limit: MAX_BODY })];
  return express
    .Router()
    .get("/", send)
    .post("/", ...bodies, send);
}

function argumentsOf(given: unknown): unknown {
  try {
    return typeof given === "string" ? JSON.parse(given) : given;
  } catch (error) {
    throw invalidQuestion(`arguments: expected JSON (${messageOf(error)})`);
  }
}
