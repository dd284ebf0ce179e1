type Scalar = string | number | boolean | null;

export type Parameter = Scalar | Scalar[];

/** Part of a statement. Values stand apart from its text, and reach DuckDB only as bound parameters. */
export class Sql {
  constructor(readonly parts: readonly (string | { value: Parameter })[]) {}

  compile(): [text: string, values: Parameter[]] {
    const values: Parameter[] = [];
    const text = this.parts.map((part) => (typeof part === "string" ? part : `$${values.push(part.value)}`));
    return [text.join(""), values];
  }
}

export function sql(text: TemplateStringsArray, ...holes: (Sql | Parameter)[]): Sql {
  return new Sql(
    text.flatMap((piece, index) => {
      const hole = holes[index];
      return hole === undefined
        ? [piece]
        : [piece, ...(hole instanceof Sql ? hole.parts : [{ value: hole }])];
    }),
  );
}

/** Text of our own, such as a column's name. Never a user's. */
export function raw(text: string): Sql {
  return new Sql([text]);
}

export function joined(pieces: readonly Sql[], separator = ", "): Sql {
  return new Sql(pieces.flatMap((piece, index) => (index > 0 ? [separator, ...piece.parts] : piece.parts)));
}

/** A condition that is absent asks nothing. */
export function allOf(conditions: readonly (Sql | false | undefined)[]): Sql {
  const given = conditions.filter((condition) => condition instanceof Sql);
  return given.length > 0 ? sql`(${joined(given, " AND ")})` : raw("true");
}

export function anyOf(conditions: readonly Sql[]): Sql {
  return conditions.length > 0 ? sql`(${joined(conditions, " OR ")})` : raw("false");
}

/** Past this many values, one bound list costs less than a parameter for each, though it skips no row groups. */
const MAX_PARAMETERS = 200;

export function isIn(column: Sql, values: readonly (string | number)[]): Sql {
  const distinct = [...new Set(values)];
  if (distinct.length === 0) return raw("false");
  if (distinct.length > MAX_PARAMETERS) return sql`${column} IN (SELECT unnest(${distinct}))`;
  return sql`${column} IN (${joined(distinct.map((value) => sql`${value}`))})`;
}

/** Some rows as a table with these columns. There must be at least one. */
export function tableOf<Row>(rows: readonly Row[], columns: readonly (keyof Row & string)[]): Sql {
  const listOf = (name: keyof Row): Parameter => rows.map((row) => row[name] as Scalar);
  return sql`(SELECT ${joined(columns.map((name) => sql`unnest(${listOf(name)}) AS ${raw(`"${name}"`)}`))})`;
}

/** DuckDB takes every path for a pattern. */
function literally(path: string): string {
  return path.replace(/[*?[]/g, "[$&]");
}

export function parquetFiles(paths: readonly string[]): Sql {
  return sql`read_parquet(${paths.map(literally)}, hive_partitioning = false, filename = true)`;
}

/** Room for the longest line of JSON that is read, escaped once more. */
const MAX_ROW_BYTES = 2 ** 27;

/** A file of JSON Lines that has at most `bytes` bytes. */
export function jsonFile(path: string, columns: Readonly<Record<string, string>>, bytes: number): Sql {
  const types = Object.entries(columns).map(([name, type]) => `"${name}": '${type}'`);
  return sql`read_json(${literally(path)}, format = 'newline_delimited', hive_partitioning = false,
    columns = {${raw(types.join())}}, maximum_object_size = ${Math.min(bytes + 1, MAX_ROW_BYTES)})`;
}
