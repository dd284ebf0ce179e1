import { quoted } from "../../../fields/options.js";
import { hasCapital } from "../../../text/patterns.js";
import { allOf, anyOf, isIn, joined, raw, type Sql, sql } from "../../sql.js";
import { type EventQuestion, invalidQuestion } from "../arguments.js";
import { LAYERS, type Layer } from "../layers.js";
import { Matches } from "../matches.js";
import type { Reader } from "../snapshot.js";
import { nameKeysOf, partyKeysOf } from "../typed-names.js";
import type { EventReading } from "./understand.js";

/** An event is one word of one document. */
export const EVENT_KEY = raw("document_key, word_start");

/** The events of a question, and the fillers of their cells, as tables to select from. */
export class EventTable {
  /** In the order in which the readings first name them. */
  readonly columns: string[];
  readonly #joins: Sql[] = [];

  private constructor(
    readonly matches: Matches,
    readonly readings: readonly EventReading[],
  ) {
    this.columns = [...new Set(readings.flatMap(({ columns }) => columns.map(({ column }) => column)))];
  }

  static async of(
    reader: Reader,
    { where, cells = [] }: EventQuestion,
    readings: readonly EventReading[],
  ): Promise<EventTable> {
    const table = new EventTable(await Matches.of(reader, where, undefined), readings);
    const layer = table.namesIn("predicate").length > 0 ? "predicate" : "instance";
    for (const { column, names, contains, min, max, unit } of cells) {
      // A word in lower case may be meant as a head word, as the "division" of "Dallas division".
      const keysOf = names?.some(hasCapital) ? partyKeysOf : nameKeysOf;
      const keys = names && [
        ...names.map((name) => name.toLowerCase()),
        ...(await keysOf(reader, names, layer)),
      ];
      const tests = allOf([
        keys && anyOf([isIn(raw("name_key"), keys), isIn(raw("head_lemma"), keys)]),
        contains !== undefined &&
          anyOf(["name", "text"].map((own) => sql`contains(lower(${raw(own)}), lower(${contains}))`)),
        min !== undefined && sql`amount_value >= ${String(min)}::DOUBLE`,
        max !== undefined && sql`amount_value <= ${String(max)}::DOUBLE`,
        unit !== undefined && sql`lower(amount_unit) = lower(${unit})`,
      ]);
      const fillers = (min ?? max) === undefined ? table.fillersOf(column) : table.totalledFillersOf(column);
      table.#joins.push(sql`SEMI JOIN (FROM ${fillers} WHERE ${tests}) USING (${EVENT_KEY})`);
    }
    return table;
  }

  /** The rolesets, or the frames, whose words are events. */
  namesIn(layer: Layer): string[] {
    return [
      ...new Set(
        this.readings.flatMap((reading) => (layer === "predicate" ? reading.roleset : reading.frame) ?? []),
      ),
    ];
  }

  /** The roles that give a column in one roleset or frame. */
  rolesOf(column: string, layer: Layer, name: string): string[] {
    const [kind, role] =
      layer === "predicate" ? (["roleset", "rolesetRole"] as const) : (["frame", "frameRole"] as const);
    const readings = this.readings.filter((reading) => reading[kind] === name);
    return readings.flatMap(({ columns }) =>
      columns.flatMap((each) => (each.column === column ? each[role]! : [])),
    );
  }

  /**
   * The frames in which a column is the doer. Where such a frame's role is empty, any word's ARG0 stands in, as
   * "Alder" does in "Alder completed the purchase".
   */
  doerFramesOf(column: string): string[] {
    return this.readings.flatMap(({ frame, columns }) =>
      columns.some((each) => each.column === column && each.rolesetRole === "ARG0") ? (frame ?? []) : [],
    );
  }

  /** A row for each event, with the numbers of its word's predicate and instance. Either may be null. */
  get rows(): Sql {
    const columns = sql`${EVENT_KEY}, document_id, sentence, predicate, instance`;
    const isOfRolesets = isIn(raw("roleset"), this.namesIn("predicate"));
    const isOfFramesAlone = sql`${isIn(raw("frame"), this.namesIn("instance"))} AND (${isOfRolesets}) IS NOT TRUE`;
    // Given targets may put several instances on one word.
    const framed = sql`SELECT ${EVENT_KEY}, any_value(document_id), any_value(sentence), any_value(predicate), min(instance)
      FROM ${this.matches.words("instance", isOfFramesAlone)} GROUP BY ${EVENT_KEY}`;
    const words = sql`(SELECT ${columns} FROM ${this.matches.words("predicate", isOfRolesets)} UNION ALL ${framed})`;
    return sql`(SELECT ${columns} FROM ${words} ${joined(this.#joins, " ")})`;
  }

  /** As `fillersOf`, but each has its cell's total in its unit. As in `totalOf`, percentages are not added. */
  totalledFillersOf(column: string): Sql {
    const total = sql`fsum(amount_value) OVER (PARTITION BY ${EVENT_KEY}, amount_unit)`;
    return sql`(SELECT * REPLACE (if(amount_unit = '%', amount_value, ${total}) AS amount_value)
      FROM ${this.fillersOf(column)} WHERE amount_value IS NOT NULL)`;
  }

  /** The fillers of a column's cells: those of the predicate's role, or else the frame's, or else the doer's. */
  fillersOf(column: string): Sql {
    if (!this.columns.includes(column))
      throw invalidQuestion(
        `the table has no column ${quoted(column)}. It has ${this.columns.map(quoted).join(", ") || "none"}`,
      );
    const { snapshot, filter } = this.matches;
    const fillersWhere = (layer: Layer, condition: Sql): Sql =>
      sql`(SELECT ${EVENT_KEY}, start_utf16, name, name_key, head_lemma, text, amount_value, amount_unit
        FROM ${snapshot.table(LAYERS[layer].fillers)} WHERE ${condition} AND role_confidence >= ${filter.minArgumentConfidence ?? 0})`;
    const [own, framed] = (["predicate", "instance"] as const).map((layer) => {
      const kind = raw(layer === "predicate" ? "roleset" : "frame");
      const names = this.namesIn(layer);
      const roles = names.flatMap((name) => this.rolesOf(column, layer, name));
      const pairs = names.map(
        (name) => sql`(${kind} = ${name} AND ${isIn(raw("role"), this.rolesOf(column, layer, name))})`,
      );
      return fillersWhere(
        layer,
        sql`${isIn(kind, names)} AND ${isIn(raw("role"), roles)} AND ${anyOf(pairs)}`,
      );
    });
    const doers = fillersWhere(
      "predicate",
      sql`role = 'ARG0' AND ${isIn(raw("frame"), this.doerFramesOf(column))}`,
    );
    const orElse = (first: Sql, second: Sql): Sql =>
      sql`(WITH preferred AS MATERIALIZED ${first} FROM preferred UNION ALL FROM ${second} ANTI JOIN preferred USING (${EVENT_KEY}))`;
    return orElse(orElse(own!, framed!), doers);
  }
}
