import { setMaxListeners } from "node:events";
import { FramespanError } from "../errors.js";
import type { Token } from "../parser/document.js";
import { blameShards, totalOf } from "./manifest.js";
import { checkArguments, type FieldValue, type QuestionInput } from "./query/arguments.js";
import type { CountQuestion, KeyOf } from "./query/counted-rows.js";
import {
  type Count,
  type CountOptions,
  type CountPage,
  countsOf,
  type RolePairCount,
} from "./query/counts.js";
import { documentCondition } from "./query/document-filter.js";
import { type CorpusDocument, documentPage, documentsById, sizeOf, textsById } from "./query/documents.js";
import {
  commonestValues,
  expectField,
  type Field,
  type FieldSummary,
  fieldsOf,
  summaryOf,
} from "./query/fields.js";
import type { CorpusInstance } from "./query/instance-details.js";
import { type InstanceOptions, instancePage, samplePage } from "./query/instances.js";
import type { Page } from "./query/page.js";
import { type CorpusSentence, placeOf, tokensAt } from "./query/sentences.js";
import type { Reader, Snapshot } from "./query/snapshot.js";

export interface AskOptions extends CountOptions, InstanceOptions {
  signal?: AbortSignal | undefined;
}

/**
 * A corpus as it was when it was got from its store. If a writer removes a shard of that state, it moves on to the
 * newest. Its questions take the arguments of the GraphQL fields of the same names.
 */
export class Corpus {
  /** @internal */
  constructor(
    readonly name: string,
    private snapshot: Snapshot,
    private readonly newest: () => Promise<Snapshot>,
  ) {}

  get model(): string {
    return this.snapshot.manifest.model;
  }

  get documentCount(): number {
    return totalOf(this.snapshot.manifest.shards, "documents");
  }

  get sentenceCount(): number {
    return totalOf(this.snapshot.manifest.shards, "sentences");
  }

  /** @internal */
  get lexicon(): Snapshot["lexicon"] {
    return this.snapshot.lexicon;
  }

  documents(given: QuestionInput<"documents"> = {}, options: AskOptions = {}): Promise<Page<CorpusDocument>> {
    return this.read(
      (reader) => documentPage(reader, checkArguments("documents", given), options.metadata),
      options,
    );
  }

  instances(given: QuestionInput<"instances"> = {}, options: AskOptions = {}) {
    return this.read((reader) => instancePage(reader, checkArguments("instances", given), options), options);
  }

  async sample(given: QuestionInput<"sample"> = {}, options: AskOptions = {}): Promise<CorpusInstance[]> {
    const question = checkArguments("sample", given);
    const { edges } = await this.read((reader) => samplePage(reader, question, options), options);
    return edges.map(({ node }) => node);
  }

  async instanceCount(given: QuestionInput<"instanceCount"> = {}, options: AskOptions = {}): Promise<Count> {
    return (await this.#count("instanceCount", given, options)).edges[0]!.node;
  }

  frameCounts(given: QuestionInput<"frameCounts"> = {}, options: AskOptions = {}) {
    return this.#count("frameCounts", given, options);
  }

  fillerCounts(given: QuestionInput<"fillerCounts">, options: AskOptions = {}) {
    return this.#count("fillerCounts", given, options);
  }

  rolePairCounts(
    given: QuestionInput<"rolePairCounts">,
    options: AskOptions = {},
  ): Promise<CountPage<RolePairCount>> {
    return this.#count("rolePairCounts", given, options);
  }

  framePairCounts(given: QuestionInput<"framePairCounts"> = {}, options: AskOptions = {}) {
    return this.#count("framePairCounts", given, options);
  }

  /** How many documents there are in all the pages of `documents`. */
  countDocuments(given: QuestionInput<"documents"> = {}, options: AskOptions = {}): Promise<number> {
    return this.read(async (reader) => {
      const condition = await documentCondition(reader.snapshot, checkArguments("documents", given));
      return (await sizeOf(reader, condition)).documents;
    }, options);
  }

  /** Some documents, by id. An unknown id has no entry. */
  documentsById(ids: readonly string[], options: AskOptions = {}): Promise<Map<string, CorpusDocument>> {
    return this.read((reader) => documentsById(reader, ids, options.metadata), options);
  }

  /** The texts of some documents, by id. An unknown id has no entry. */
  textsById(ids: readonly string[], options: AskOptions = {}): Promise<Map<string, string>> {
    return this.read((reader) => textsById(reader, ids), options);
  }

  /** The tokens of each of some sentences, with offsets in UTF-16 code units. */
  tokensOf(
    sentences: readonly Pick<CorpusSentence, "documentId" | "index">[],
    options: AskOptions = {},
  ): Promise<Token[][]> {
    return this.read((reader) => tokensAt(reader, sentences.map(placeOf)), options);
  }

  /** The metadata fields, in alphabetical order. */
  fields(): Promise<Field[]> {
    return this.read(async ({ snapshot }) =>
      Array.from((await fieldsOf(snapshot)).values(), ({ name, type, isList }) => ({ name, type, isList })),
    );
  }

  fieldSummary(name: string): Promise<FieldSummary> {
    return this.read(async ({ snapshot }) =>
      summaryOf(snapshot, expectField(await fieldsOf(snapshot), name)),
    );
  }

  /** The `first` commonest values of a metadata field. */
  fieldValues(
    name: string,
    first: number,
    options: AskOptions = {},
  ): Promise<{ value: FieldValue; documentCount: number }[]> {
    return this.read(async (reader) => {
      checkArguments("documents", { first });
      return commonestValues(reader, expectField(await fieldsOf(reader.snapshot), name), first);
    }, options);
  }

  /**
   * Runs some statements on one state of the corpus, and again on the newest if a writer removes a shard meanwhile.
   * @internal
   */
  async read<T>(use: (reader: Reader) => Promise<T>, { signal }: AskOptions = {}): Promise<T> {
    // Every statement that waits or runs listens to the signal, so Node's warning of a leak would be false.
    if (signal) setMaxListeners(0, signal);
    for (;;) {
      const { snapshot } = this;
      try {
        return await use(snapshot.reader(signal));
      } catch (error) {
        if (error instanceof FramespanError || signal?.aborted) throw error;
        this.snapshot = await this.newest();
        if (this.snapshot !== snapshot) continue;
        throw blameShards(error, snapshot.folder, snapshot.manifest);
      }
    }
  }

  async #count<Name extends CountQuestion>(
    name: Name,
    given: unknown,
    options: AskOptions,
  ): Promise<CountPage<Count<KeyOf<Name>>>> {
    const question = checkArguments(name, given);
    const counts = await this.read((reader) => countsOf(reader, name, question, options), options);
    return { edges: [...counts.edges()], totalCount: counts.totalCount, hasNextPage: counts.hasNextPage };
  }
}
