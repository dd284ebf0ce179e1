import { z } from "zod";
import type { ErrorReport } from "../../errors.js";
import { DATE_ORDERS } from "../../fields/dates.js";
import { DECIMAL_MARKS } from "../../fields/numbers.js";
import { INPUT_FORMATS } from "../../input/input-format.js";
import type { ReadOptions } from "../../input/read-records.js";
import { invalidOption } from "../../parser/options.js";
import { validate } from "../../validate.js";

export interface IndexOptions extends Omit<ReadOptions, "plainFormat"> {
  /** The store's folder. It is made if it does not exist. */
  store: string;
  corpus: string;
  /** `given` treats each record, or each line of plain text, as one sentence. */
  sentences?: "find" | "given" | undefined;
  /** Its named groups take metadata from each file's path. */
  pathFields?: RegExp | undefined;
  /** A table of more metadata, with a row for each value of the field `on`. */
  metadata?: string | undefined;
  /** A field, or `id`. If the table's column has another name, `FIELD=COLUMN`. */
  on?: string | undefined;
  /** Stands before every id, for files whose ids would clash with those of others. */
  idPrefix?: string | undefined;
  /** Only the first so many records are read, and nothing is removed. */
  limit?: number | undefined;
  /** Mirrors the files: removes the documents and fields that came from these paths and are no longer in them. */
  prune?: boolean | undefined;
  /** Adds to what is there: keeps the documents and fields that the run would otherwise lose. */
  keep?: boolean | undefined;
  /** How often what has been parsed is committed. By default every 20 seconds. */
  shardSeconds?: number | undefined;
  /** Is told of each record or file that is left out. The message says where it is. */
  onFailure?: ((error: ErrorReport) => void) | undefined;
  onProgress?: ((progress: IndexProgress) => void) | undefined;
}

const listener = <Event>() =>
  z.custom<(event: Event) => void>((value) => typeof value === "function", "expected a function").optional();

export const indexOptions = z.strictObject({
  store: z.string(),
  corpus: z.string(),
  format: z.enum(INPUT_FORMATS).optional(),
  encoding: z.string().optional(),
  textField: z.union([z.string(), z.array(z.string()).min(1)]).optional(),
  idField: z.string().optional(),
  dateFields: z.array(z.string()).optional(),
  numberFields: z.array(z.string()).optional(),
  stringFields: z.array(z.string()).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  decimalMark: z.enum(DECIMAL_MARKS).optional(),
  delimiter: z
    .string()
    .regex(/^[^"]$/, "expected one character that is not a quote")
    .optional(),
  sheet: z.union([z.string(), z.int().min(1)]).optional(),
  skipEmpty: z.boolean().optional(),
  sentences: z.enum(["find", "given"]).optional(),
  pathFields: z.instanceof(RegExp).optional(),
  metadata: z.string().optional(),
  on: z.string().optional(),
  idPrefix: z.string().optional(),
  limit: z.int().min(1).optional(),
  prune: z.boolean().optional(),
  keep: z.boolean().optional(),
  shardSeconds: z.number().min(0).optional(),
  onNote: listener<string>(),
  onFailure: listener<ErrorReport>(),
  onProgress: listener<IndexProgress>(),
} satisfies Record<keyof IndexOptions, z.ZodType>);

export function checkIndexOptions(paths: readonly string[], options: IndexOptions): void {
  validate(z.object({ paths: z.array(z.string()) }), { paths }, invalidOption);
  validate(indexOptions, options, invalidOption);
  if (!options.metadata !== !options.on)
    throw invalidOption("give metadata and on together, as in --metadata parties.csv --on speaker");
  if (options.prune && options.keep) throw invalidOption("give either prune or keep, not both");
}

/** For work on a corpus's stored texts. */
export type UpkeepOptions = Pick<IndexOptions, "store" | "corpus" | "shardSeconds" | "onNote" | "onProgress">;

const upkeepOptions = indexOptions.pick({
  store: true,
  corpus: true,
  shardSeconds: true,
  onNote: true,
  onProgress: true,
});

export function checkUpkeepOptions(options: UpkeepOptions): void {
  validate(upkeepOptions, options, invalidOption);
}

/** How far the parsing is. Texts are measured in characters, since their sentences are not yet known. */
export interface IndexProgress {
  characters: number;
  totalCharacters: number;
  sentences: number;
}

/** What a run did, in documents. */
export interface IndexSummary {
  added: number;
  /** Their text or metadata had changed. */
  replaced: number;
  unchanged: number;
  removed: number;
  /** Records and files that were left out. */
  failed: number;
  /** How many sentences were parsed. */
  sentences: number;
}

/** Where the steps of a run say what they pass over or leave out. */
export interface Reporter {
  note(message: string): void;
  fail(error: ErrorReport): void;
  /** Says what the run would lose. It then stops before any change. */
  wouldLose(message: string): void;
}
