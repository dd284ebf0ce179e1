import type { GraphQLResolveInfo } from "graphql";
import { errorOf, reportOf } from "../../errors.js";
import type { SentenceJob } from "../../parser/analysis.js";
import type { Document, FailedRecord } from "../../parser/document.js";
import { type InputRecord, UnreadRecord } from "../../parser/input.js";
import { MAX_ALTERNATIVES } from "../../parser/options.js";
import { joinParts, type Part } from "../../parser/parts.js";
import { forClient } from "../client-errors.js";
import type { Context } from "../context.js";
import { checkSize, type Limits } from "../limits.js";
import { perRequest } from "../per-request.js";
import type { ParseInput, QueryParseManyArgs, Resolvers } from "../schema.generated.js";
import { selects } from "../selection.js";

type Settings = Omit<QueryParseManyArgs, "inputs">;

export const parseResolvers: Resolvers = {
  Query: {
    async parse(_, { text, tokens, targets, ...settings }, context, info) {
      const [result] = await parseAll([{ text, tokens, targets }], settings, context, info);
      if ("error" in result!) throw errorOf(result.error);
      return result!;
    },
    async parseMany(_, { inputs, ...settings }, context, info) {
      return (await parseAll(inputs, settings, context, info)).map((result) => {
        if (!("error" in result)) return { document: result };
        if (result.error.code === "INTERNAL") context.onError(errorOf(result.error));
        return { error: forClient(result.error, context.folders) };
      });
    },
  },
  Subscription: {
    parse: {
      async *subscribe(_, { text, tokens, targets, ...settings }, context, info) {
        for await (const part of parseInParts([{ text, tokens, targets }], settings, context, info)) {
          if ("error" in part) throw errorOf(part.error);
          yield { parse: { model: part.record.model, sentences: part.sentences, ...part.ending } };
        }
      },
    },
  },
};

async function parseAll(
  inputs: ParseInput[],
  settings: Settings,
  context: Context,
  info: GraphQLResolveInfo,
): Promise<(Document | FailedRecord)[]> {
  const results: (Document | FailedRecord)[] = [];
  for await (const result of joinParts(parseInParts(inputs, settings, context, info))) results.push(result);
  return results;
}

/** Parses within the request's limits, and holds a place in the queue until the last part. */
async function* parseInParts(
  inputs: ParseInput[],
  settings: Settings,
  context: Context,
  { fieldNodes, fragments }: GraphQLResolveInfo,
): AsyncGenerator<Part | FailedRecord> {
  const { parser, queue, meter, signal, limits } = context;
  const characters = count(inputs, context);
  const wanted = wantedFrames(settings, context);
  const options = {
    sentences: settings.sentences === "GIVEN" ? "given" : "find",
    minConfidence: settings.minConfidence,
    entities: settings.entities,
    alternatives: selects("alternatives", fieldNodes, fragments) ? MAX_ALTERNATIVES : 0,
    signal,
  } as const;
  const leave = queue.enter(context, characters);
  try {
    meter.allow(characters * limits.costPerCharacter);
    const parts = parser.parseInParts(
      inputs.map((input) => recordOf(input, limits)),
      options,
      { caller: context, checkSentence: (job) => checkSentence(job, limits) },
    );
    for await (const part of parts) {
      if (wanted && !("error" in part)) {
        for (const sentence of part.sentences)
          sentence.frames = sentence.frames.filter(({ frame }) => wanted.has(frame));
      }
      yield part;
    }
  } finally {
    leave();
  }
}

const totalsOf = perRequest(() => ({ texts: 0, characters: 0, spans: 0 }));

/** Adds the inputs to the request's totals, and returns their characters. The limits are on the totals, or aliases would multiply them. */
function count(inputs: ParseInput[], context: Context): number {
  const { limits } = context;
  const totals = totalsOf(context);
  const before = totals.characters;
  for (const { text, targets } of inputs) {
    totals.texts++;
    totals.characters += text.length;
    for (const { spans } of targets ?? []) totals.spans += spans.length;
  }
  checkSize("A request", totals.texts, limits.batchSize, "texts");
  checkSize("A request", totals.characters, limits.textLength, "characters of text");
  checkSize("A request", totals.spans, limits.targetSpans, "spans of targets");
  return totals.characters - before;
}

function wantedFrames({ frames, includeDescendants }: Settings, context: Context): Set<string> | undefined {
  if (!frames) return undefined;
  const { lexicon, meter } = context;
  const named = Array.from(new Set(frames), (name) => lexicon.expectFrame(name));
  const below = includeDescendants ? named.flatMap(({ name }) => lexicon.relations.descendantsOf(name)) : [];
  meter.charge(below.length);
  return new Set([...named, ...below].map(({ name }) => name));
}

function recordOf(input: ParseInput, limits: Limits): InputRecord {
  try {
    for (const { spans } of input.targets ?? []) {
      const length = Math.max(...spans.map(({ end }) => end)) - Math.min(...spans.map(({ start }) => start));
      checkSize("A target", length, limits.targetLength, "characters from its start to its end");
    }
    return input;
  } catch (error) {
    return new UnreadRecord("", errorOf(reportOf(error)));
  }
}

/** Refuses a sentence that would keep a worker for long, since a worker cannot be interrupted. */
function checkSentence({ tokens, targets = [] }: SentenceJob, limits: Limits): void {
  checkSize("A sentence", tokens.length, limits.sentenceTokens, "tokens");
  checkSize("A sentence", targets.length, limits.sentenceTargets, "given targets");
}
