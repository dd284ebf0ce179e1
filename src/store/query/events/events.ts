import { joined, raw, sql } from "../../sql.js";
import type { Checked } from "../arguments.js";
import { spelling } from "../counted-rows.js";
import { type CountList, type CountOptions, type CountPage, countRows } from "../counts.js";
import { type InstanceOptions, textOrderPage } from "../instances.js";
import { cursorOf, skippedBy } from "../page.js";
import type { Reader } from "../snapshot.js";
import { type CorpusEvent, type EventKey, eventsAt } from "./event-details.js";
import { EVENT_KEY, EventTable } from "./event-table.js";
import { type EventOptions, readingsOf } from "./readings.js";
import type { EventReading } from "./understand.js";

export interface EventPage extends CountPage<CorpusEvent> {
  columns: string[];
  /** How each example and each pattern was understood. */
  readings: EventReading[];
}

/** The amounts of one column in one unit. */
export interface EventSum {
  column: string;
  unit: string;
  total: number;
  /** How many events add to it. */
  count: number;
}

export async function tableOfEvents(
  reader: Reader,
  question: Checked<"eventSums">,
  options: EventOptions,
): Promise<EventTable> {
  return EventTable.of(reader, question, await readingsOf(reader.snapshot, question, options));
}

export async function eventPage(
  reader: Reader,
  question: Checked<"events">,
  options: EventOptions & InstanceOptions,
): Promise<EventPage> {
  const table = await tableOfEvents(reader, question, options);
  const nodesAt = (keys: EventKey[]) => eventsAt(reader, table, keys, options);
  const about = { columns: table.columns, readings: [...table.readings] };
  const { orderBy, first, after } = question;
  if (!orderBy)
    return {
      ...about,
      ...(await textOrderPage(
        reader,
        { rows: table.rows, place: "word_start", isSlow: true },
        question,
        options,
        nodesAt,
      )),
    };

  const skipped = skippedBy(after);
  const [value, fillers] =
    orderBy.by === "AMOUNT"
      ? ["amount_value", table.totalledFillersOf(orderBy.column)]
      : ["lower(name)", table.fillersOf(orderBy.column)];
  const values = sql`(SELECT ${EVENT_KEY}, arg_min(${raw(value)}, start_utf16) AS value
    FROM ${fillers} GROUP BY ALL)`;
  return reader.withTable(sql`FROM ${table.rows} LEFT JOIN ${values} USING (${EVENT_KEY})`, async (rows) => {
    const [keys, [total]] = await Promise.all([
      reader.all<EventKey>(sql`SELECT document_id, sentence, predicate, instance FROM ${rows}
        ORDER BY value ${raw(orderBy.descending ? "DESC" : "ASC")} NULLS LAST, document_id, word_start LIMIT ${first ?? null} OFFSET ${skipped}`),
      reader.all<{ count: number }>(sql`SELECT count(*)::DOUBLE AS count FROM ${rows}`),
    ]);
    const edges = (await nodesAt(keys)).map((node, at) => ({ cursor: cursorOf(skipped + at + 1), node }));
    return { ...about, edges, totalCount: total!.count, hasNextPage: skipped + keys.length < total!.count };
  });
}

/** Counts the events by the names in one column, or with no column all together. */
export async function eventCountsOf(
  reader: Reader,
  question: Checked<"eventCounts">,
  options: EventOptions & CountOptions,
): Promise<CountList<"name">> {
  const table = await tableOfEvents(reader, question, options);
  const { matches } = table;
  if (question.column === undefined)
    return countRows<"name">(reader, { keys: [], matches, rows: table.rows }, question, options);
  const fillers = sql`SELECT ${EVENT_KEY}, name_key, name FROM ${table.fillersOf(question.column)} SEMI JOIN ${table.rows} USING (${EVENT_KEY})`;
  return reader.withTable(fillers, (kept) => {
    const rows = sql`(SELECT DISTINCT ${EVENT_KEY}, name_key AS name FROM ${kept})`;
    return countRows(
      reader,
      { keys: ["name"], matches, rows, label: spelling(reader, ["name"], kept), isCheap: true },
      question,
      options,
    );
  });
}

/** The sum of each column's amounts in each unit: by column, and then commonest first. */
export async function eventSumsOf(
  reader: Reader,
  question: Checked<"eventSums">,
  options: EventOptions,
): Promise<EventSum[]> {
  const table = await tableOfEvents(reader, question, options);
  if (table.columns.length === 0) return [];
  const amounts = table.columns.map(
    (column, place) =>
      sql`SELECT ${place} AS place, ${EVENT_KEY}, amount_value, amount_unit FROM ${table.fillersOf(column)} WHERE amount_value IS NOT NULL`,
  );
  const sums = await reader.all<Omit<EventSum, "column"> & { place: number }>(sql`
    SELECT place, amount_unit AS unit, fsum(amount_value) AS total, count(DISTINCT (${EVENT_KEY}))::DOUBLE AS count
    FROM (${joined(amounts, " UNION ALL ")}) SEMI JOIN ${table.rows} USING (${EVENT_KEY}) GROUP BY ALL ORDER BY place, count DESC, unit`);
  return sums.map(({ place, ...sum }) => ({ column: table.columns[place]!, ...sum }));
}
