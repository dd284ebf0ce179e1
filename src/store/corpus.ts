import { setMaxListeners } from "node:events";
import { FramespanError } from "../errors.js";
import type { MentionType } from "../lexicon/mention-types.js";
import type { Entity, Token } from "../parser/document.js";
import { blameShards, totalOf } from "./manifest.js";
import { checkArguments, type FieldValue, type QuestionInput } from "./query/arguments.js";
import {
  entitiesById,
  type ParsedSentence,
  parsedIn,
  type SentenceOptions,
  sentencePage,
  sentencesNear,
} from "./query/context.js";
import type { CountQuestion, KeyOf } from "./query/counted-rows.js";
import {
  type Count,
  type CountOptions,
  type CountPage,
  countsOf,
  pageOf,
  type RolePairCount,
} from "./query/counts.js";
import { documentCondition } from "./query/document-filter.js";
import { type CorpusDocument, documentPage, documentsById, textsById } from "./query/documents.js";
import {
  type EventPage,
  type EventSum,
  eventCountsOf,
  eventPage,
  eventSumsOf,
  tableOfEvents,
} from "./query/events/events.js";
import type { EventOptions } from "./query/events/readings.js";
import { type RelatedEvent, relatedTo } from "./query/events/related.js";
import {
  commonestValues,
  expectField,
  type Field,
  type FieldSummary,
  fieldsOf,
  summaryOf,
} from "./query/fields.js";
import type { CorpusInstance, CorpusPredicate } from "./query/instance-details.js";
import { type InstanceOptions, samplePage, wordPage } from "./query/instances.js";
import { type Keyness, keynessOf } from "./query/keyness/keyness.js";
import { type Layer, meets } from "./query/layers.js";
import type { Page } from "./query/page.js";
import { type PeriodCount, periodCountsOf } from "./query/period-counts.js";
import {
  type Profile,
  type ProfileEntry,
  profileList,
  RELATION_NAMES,
  type Relation,
} from "./query/profile.js";
import { type SearchHit, searchPage, sensesOf, type WordSense } from "./query/search.js";
import { type CorpusSentence, placeOf, type SentencePlace, settingsAt, tokensAt } from "./query/sentences.js";
import { sizeOf } from "./query/sizes.js";
import type { Reader, Snapshot } from "./query/snapshot.js";
import { notesOnSenses } from "./query/typed-words.js";

export interface AskOptions extends CountOptions, InstanceOptions, SentenceOptions, EventOptions {
  signal?: AbortSignal | undefined;
}

/**
 * A corpus as it was when it was got from its store. If a writer removes a shard of that state, it moves on to the
 * newest, unless it was got by its version. Its questions take the arguments of the matching GraphQL fields.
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

  /** Names its state. It changes whenever its documents do. */
  get version(): string {
    return this.snapshot.version;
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

  /** The sentences of one document, each with its parse. */
  sentences(given: QuestionInput<"sentences">, options: AskOptions = {}): Promise<CountPage<ParsedSentence>> {
    return this.read((reader) => sentencePage(reader, checkArguments("sentences", given), options), options);
  }

  events(given: QuestionInput<"events">, options: AskOptions = {}): Promise<EventPage> {
    return this.read((reader) => eventPage(reader, checkArguments("events", given), options), options);
  }

  /** Without a `column` there is one count, which has no `name`. */
  async eventCounts(
    given: QuestionInput<"eventCounts">,
    options: AskOptions = {},
  ): Promise<CountPage<Count & { name?: string }>> {
    const question = checkArguments("eventCounts", given);
    return pageOf(await this.read((reader) => eventCountsOf(reader, question, options), options));
  }

  eventSums(given: QuestionInput<"eventSums">, options: AskOptions = {}): Promise<EventSum[]> {
    return this.read((reader) => eventSumsOf(reader, checkArguments("eventSums", given), options), options);
  }

  /** The frames and rolesets that would add events of a like kind. */
  relatedEvents(given: QuestionInput<"eventSums">, options: AskOptions = {}): Promise<RelatedEvent[]> {
    return this.read(async (reader) => {
      const table = await tableOfEvents(reader, checkArguments("eventSums", given), options);
      return relatedTo(reader, table, options.parser?.lexicon);
    }, options);
  }

  search(given: QuestionInput<"search">, options: AskOptions = {}): Promise<CountPage<SearchHit>> {
    return this.read((reader) => searchPage(reader, checkArguments("search", given), options), options);
  }

  /** The frames, or the rolesets, that the word of a search has in this corpus. */
  senses(
    of: "frames" | "rolesets",
    given: QuestionInput<"senses">,
    options: AskOptions = {},
  ): Promise<WordSense[]> {
    const layer = of === "frames" ? "instance" : "predicate";
    return this.read((reader) => sensesOf(reader, layer, checkArguments("senses", given)), options);
  }

  names(given: QuestionInput<"names"> = {}, options: AskOptions = {}) {
    return this.#count("names", given, options) as Promise<CountPage<Count<"name"> & { type: MentionType }>>;
  }

  /** `first` and `after` apply to each of its three lists. */
  async profile(given: QuestionInput<"profile">, options: AskOptions = {}): Promise<Profile> {
    const lists = RELATION_NAMES.map(async (relation) => [
      relation,
      await this.profileList(relation, given, options),
    ]);
    return Object.fromEntries(await Promise.all(lists));
  }

  /**
   * One list of `profile`.
   * @internal
   */
  profileList(
    relation: Relation,
    given: QuestionInput<"profile">,
    options: AskOptions = {},
  ): Promise<CountPage<ProfileEntry>> {
    return this.read(
      (reader) => profileList(reader, relation, checkArguments("profile", given), options),
      options,
    );
  }

  keyness(given: QuestionInput<"keyness">, options: AskOptions = {}): Promise<Keyness> {
    return this.read(
      (reader) => keynessOf(reader, checkArguments("keyness", given), options.signal),
      options,
    );
  }

  instances(
    given: QuestionInput<"instances"> = {},
    options: AskOptions = {},
  ): Promise<Page<CorpusInstance> & { totalCount: number }> {
    return this.read(
      (reader) => wordPage(reader, "instance", checkArguments("instances", given), options),
      options,
    );
  }

  predicates(
    given: QuestionInput<"predicates"> = {},
    options: AskOptions = {},
  ): Promise<CountPage<CorpusPredicate>> {
    return this.read(
      (reader) => wordPage(reader, "predicate", checkArguments("predicates", given), options),
      options,
    );
  }

  async predicateCount(
    given: QuestionInput<"predicateCount"> = {},
    options: AskOptions = {},
  ): Promise<Count> {
    return (await this.#count("predicateCount", given, options)).edges[0]!.node;
  }

  rolesetCounts(given: QuestionInput<"rolesetCounts"> = {}, options: AskOptions = {}) {
    return this.#count("rolesetCounts", given, options);
  }

  /**
   * Why a filter may find less than its user expects: the lexical units and rolesets that the corpus lacks although their words occur.
   * @internal
   */
  notesOn(where: QuestionInput<"instances">["where"], options: AskOptions = {}): Promise<string[]> {
    return this.read(
      (reader) => notesOnSenses(reader, checkArguments("instances", { where }).where),
      options,
    );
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
      return (await sizeOf(reader, condition, false)).documents;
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

  /** The entities of some documents, by id. */
  entitiesById(ids: readonly string[], options: AskOptions = {}): Promise<Map<string, Entity[]>> {
    return this.read((reader) => entitiesById(reader, ids, options), options);
  }

  /**
   * For each of some sentences, those of its document from `from` to `to` places after it. Either may be negative.
   * @internal
   */
  sentencesNear(
    ranges: readonly (SentencePlace & { from: number; to: number })[],
    options: AskOptions = {},
  ): Promise<CorpusSentence[][]> {
    return this.read((reader) => sentencesNear(reader, ranges, options), options);
  }

  /**
   * The instances or the predicates of each of some sentences.
   * @internal
   */
  parsedIn<Name extends Layer>(layer: Name, sentences: readonly SentencePlace[], options: AskOptions = {}) {
    const places = sentences.map(placeOf);
    return this.read(async (reader) => {
      const [parsed, settings] = await Promise.all([
        parsedIn(reader, layer, places, options.offsets),
        settingsAt(reader, places, options),
      ]);
      return parsed.map((words, at) => words.map((word) => ({ ...settings[at]!, ...word })));
    }, options);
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

  /**
   * For each kind of period, how many have documents.
   * @internal
   */
  fieldPeriods(
    name: string,
    where: QuestionInput<"names">["where"],
    options: AskOptions = {},
  ): Promise<PeriodCount[]> {
    return this.read(
      (reader) => periodCountsOf(reader, name, checkArguments("names", { where }).where),
      options,
    );
  }

  /**
   * Whether its parses have predicates and fillers, which those of release 1.0 lack.
   * @internal
   */
  hasPredicates(): Promise<boolean> {
    return this.read(
      async ({ snapshot }) => (await meets(snapshot, "predicates")) && meets(snapshot, "fillers"),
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
    return pageOf(await this.read((reader) => countsOf(reader, name, question, options), options));
  }
}
