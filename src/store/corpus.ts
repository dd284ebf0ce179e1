import { setMaxListeners } from "node:events";
import { FramespanError } from "../errors.js";
import { blameShards, totalOf } from "./manifest.js";
import { type Checked, checkArguments, type QuestionInput } from "./query/arguments.js";
import {
  type Count,
  type CountOptions,
  type CountPage,
  countUnits,
  type RolePairCount,
} from "./query/counts.js";
import { type CorpusDocument, documentPage } from "./query/documents.js";
import type { CorpusInstance } from "./query/instance-details.js";
import { type InstanceOptions, instancePage, sampleInstances } from "./query/instances.js";
import { Matches } from "./query/matches.js";
import type { Page } from "./query/page.js";
import type { Reading, Snapshot } from "./query/snapshot.js";
import {
  fillerUnits,
  framePairUnits,
  frameUnits,
  instanceUnits,
  rolePairUnits,
  type Units,
} from "./query/units.js";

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
    return this.read((reading) => documentPage(reading, checkArguments("documents", given)), options);
  }

  instances(given: QuestionInput<"instances"> = {}, options: AskOptions = {}) {
    return this.read(
      (reading) => instancePage(reading, checkArguments("instances", given), options),
      options,
    );
  }

  sample(given: QuestionInput<"sample"> = {}, options: AskOptions = {}): Promise<CorpusInstance[]> {
    return this.read(
      (reading) => sampleInstances(reading, checkArguments("sample", given), options.offsets ?? "utf16"),
      options,
    );
  }

  async instanceCount(given: QuestionInput<"instanceCount"> = {}, options: AskOptions = {}): Promise<Count> {
    return (await this.#count(checkArguments("instanceCount", given), instanceUnits, options)).edges[0]!.node;
  }

  async frameCounts(given: QuestionInput<"frameCounts"> = {}, options: AskOptions = {}) {
    return this.#count(checkArguments("frameCounts", given), frameUnits, options);
  }

  async fillerCounts(given: QuestionInput<"fillerCounts">, options: AskOptions = {}) {
    return this.#count(checkArguments("fillerCounts", given), fillerUnits, options);
  }

  async rolePairCounts(
    given: QuestionInput<"rolePairCounts">,
    options: AskOptions = {},
  ): Promise<CountPage<RolePairCount>> {
    return this.#count(checkArguments("rolePairCounts", given), rolePairUnits, options);
  }

  async framePairCounts(given: QuestionInput<"framePairCounts"> = {}, options: AskOptions = {}) {
    return this.#count(checkArguments("framePairCounts", given), framePairUnits, options);
  }

  /**
   * Runs some queries on one state of the corpus.
   * @internal
   */
  async read<T>(use: (reading: Reading) => Promise<T>, { signal }: AskOptions = {}): Promise<T> {
    // Each statement that is under way listens to it.
    if (signal) setMaxListeners(0, signal);
    for (;;) {
      const { snapshot } = this;
      try {
        return await use({
          snapshot,
          all: (statement) => snapshot.all(statement, signal),
          holding: (statement, read) => snapshot.holding(statement, signal, read),
        });
      } catch (error) {
        if (error instanceof FramespanError || signal?.aborted) throw error;
        this.snapshot = await this.newest();
        if (this.snapshot !== snapshot) continue;
        throw blameShards(error, snapshot.folder, snapshot.manifest);
      }
    }
  }

  #count<Key extends string, Question extends Checked<"instanceCount">>(
    question: Question,
    unitsOf: (matches: Matches, question: Question) => Units<Key>,
    options: AskOptions,
  ): Promise<CountPage<Count<Key>>> {
    return this.read(async (reading) => {
      const matches = await Matches.of(reading.snapshot, question.where);
      return countUnits(reading, matches, unitsOf(matches, question), question, options);
    }, options);
  }
}
