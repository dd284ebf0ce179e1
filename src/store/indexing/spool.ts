import { createReadStream } from "node:fs";
import { join } from "node:path";
import { type ErrorReport, FramespanError, reportOf } from "../../errors.js";
import { isNamedIn } from "../../fields/options.js";
import { readLines } from "../../files/read-lines.js";
import { decoderFor, fileSource, STANDARD_INPUT } from "../../files/read-text.js";
import { EmptyRecords } from "../../input/empty-records.js";
import { givesSentences } from "../../input/input-format.js";
import { placeOf } from "../../input/placed-record.js";
import { readPlacedRecords } from "../../input/read-records.js";
import { UnreadRecord } from "../../parser/input.js";
import type { Entry } from "../write/entry.js";
import { RowFile } from "../write/row-file.js";
import { type FoundFile, findFiles, PassedOver } from "./find-files.js";
import { entryOf, pathMetadata } from "./make-entry.js";
import type { IndexOptions, Reporter } from "./options.js";
import { textJoiner } from "./same-text.js";
import { PIPED, sourceOf } from "./sources.js";

/** What the commonest accents and quotes of UTF-8 look like in an encoding of one byte. */
const MISREAD_UTF8 = /Ã[\u00a0-\u00bf]|â€|^ï»¿/;

/**
 * All the records of a run, read once and kept on disk. So every fault in the files is told before any parsing,
 * the work is known in advance, and a file may change while the run goes on.
 */
export class Spool {
  /** A row for each entry, without its text. */
  keys: RowFile;
  /** The files and folders that were not read in full. What is missing from those may only be unreadable. */
  readonly spoilt: RowFile;
  /** The files and folders that were passed over. Nothing is missing from those. */
  readonly skipped: RowFile;
  /** The source of each file that was read, by its path without links. */
  readonly sources = new Map<string, string>();
  #entries: RowFile;
  count = 0;
  readonly #empty: EmptyRecords;

  constructor(
    folder: string,
    private readonly options: IndexOptions,
    private readonly reporter: Reporter,
  ) {
    this.keys = new RowFile(join(folder, "keys.jsonl"));
    this.spoilt = new RowFile(join(folder, "spoilt.jsonl"));
    this.skipped = new RowFile(join(folder, "skipped.jsonl"));
    this.#entries = new RowFile(join(folder, "entries.jsonl"));
    this.#empty = new EmptyRecords(options);
  }

  async fill(paths: readonly string[]): Promise<void> {
    const { limit, store, prune } = this.options;
    const passedOver = new PassedOver();
    const unreadable: string[] = [];
    const files = findFiles(paths, {
      reading: this.options,
      onSkip: (path, is_folder) => {
        passedOver.add(path);
        return this.skipped.add([{ source: sourceOf(path, store), is_folder }]);
      },
      onError: (path, error) => {
        unreadable.push(path);
        this.reporter.fail(reportOf(error));
      },
    });
    for await (const file of files) {
      // A named pipe has other records each time, unless it is to be mirrored as a file is.
      const source = file.real === undefined && !prune ? PIPED : sourceOf(file.path, store);
      if (file.real !== undefined) this.sources.set(file.real, source);
      if (!(await this.#addFile({ ...file, source }))) await this.spoilt.add([{ source, is_folder: false }]);
      if (this.count === limit) break;
    }
    await this.spoilt.add(unreadable.map((path) => ({ source: sourceOf(path, store), is_folder: true })));
    await this.#entries.flush();
    passedOver.report(this.reporter.note);
    this.#empty.end();
  }

  /** Whether all of it could be read. */
  async #addFile(file: FoundFile & { source: string }): Promise<boolean> {
    const { options, reporter } = this;
    const source = file.path === "-" ? STANDARD_INPUT : fileSource(file.path);
    const joined = textJoiner();
    let isWhole = true;
    let mayBeMisread = !decoderFor(options.encoding ?? "utf-8").encoding.startsWith("utf-");
    const fail = (error: unknown, place?: string): void => {
      if (!(error instanceof FramespanError)) throw error;
      const { code, message }: ErrorReport = error;
      reporter.fail({
        code,
        message: place && !message.includes(source.name) ? `${place}: ${message}` : message,
      });
      isWhole = false;
    };
    try {
      const metadata = pathMetadata(file, options);
      if (!metadata)
        reporter.note(`${source.name} does not match --path-fields, and gets no metadata from it.`);
      const records = readPlacedRecords(source, {
        ...options,
        ...(file.isProse && { textField: undefined }),
        plainFormat: options.sentences === "given" ? "lines" : "text",
        dateFields: options.dateFields?.filter((field) => !isNamedIn(Object.keys(metadata ?? {}), field)),
      });
      for await (const placed of records) {
        const place = placeOf(placed, source.name);
        if (!this.#empty.admits(placed.record, place)) continue;
        try {
          if (placed.record instanceof UnreadRecord) throw placed.record.error;
          const sentences = givesSentences(placed.format) ? "given" : (options.sentences ?? "find");
          const entry = entryOf(
            placed,
            { ...file, place, metadata: metadata ?? {} },
            { ...options, sentences },
          );
          if (mayBeMisread && MISREAD_UTF8.test(entry.input.text)) {
            reporter.note(
              `${place} looks like UTF-8 that is read as ${options.encoding}. If it is, index its file again without --encoding.`,
            );
            mayBeMisread = false;
          }
          await this.#add(joined(entry));
        } catch (error) {
          fail(error, place);
        }
        if (this.count === options.limit) break;
      }
    } catch (error) {
      fail(error);
    }
    return isWhole;
  }

  async #add(entry: Entry): Promise<void> {
    const { id, idOrigin, source, place, contentHash, sentences, metadata, fields, input } = entry;
    // Flags can change the types of values whose JSON stays the same.
    const typed = fields.filter(({ type }) => type !== "text").length;
    const key = { id, id_origin: idOrigin, source, place, content_hash: contentHash, metadata, typed };
    const names = fields.map(({ field }) => field);
    await this.keys.add([
      {
        number: this.count++,
        ...key,
        fields: names,
        own_fields: entry.ownFields,
        sentences,
        characters: input.text.length,
        same_text: entry.sameText?.key,
      },
    ]);
    await this.#entries.add([entry]);
  }

  /** Changes entries. Each keeps its number. */
  async amend(change: (entry: Entry, number: number) => Entry): Promise<void> {
    const entries = this.#entries;
    this.keys = new RowFile(`${this.keys.path}.amended`);
    this.#entries = new RowFile(`${entries.path}.amended`);
    this.count = 0;
    for await (const entry of entries.rows<Entry>()) await this.#add(change(entry, this.count));
    await this.#entries.flush();
    await entries.remove();
  }

  /** The entries of some numbers, which must rise, each with the keys that come with its number in the place of its own. */
  async *select<Wanted extends { number: number; id: string }>(
    wanted: AsyncIterable<Wanted>,
  ): AsyncGenerator<Entry & Wanted> {
    const lines = readLines(createReadStream(this.#entries.path, "utf8"), Number.POSITIVE_INFINITY);
    try {
      for await (const each of wanted) {
        let line = await lines.next();
        while (line.value.number <= each.number) line = await lines.next();
        yield { ...JSON.parse(line.value.text), ...each };
      }
    } finally {
      await lines.return(undefined);
    }
  }
}
