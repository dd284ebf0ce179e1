import { distinctNames, type FieldOptions, findField, textFieldsOf } from "../../fields/options.js";
import { missingColumn } from "./header.js";
import type { Table } from "./table.js";

/** What each column of a table is for, by its place from 0. */
export interface Layout {
  textsAt: number[];
  /** -1 if the table has no ids. */
  idAt: number;
  fields: { name: string; at: number }[];
}

/** Finds the columns of the text and the id, and names the others as metadata. */
export function layoutOf({ names, source }: Table, options: FieldOptions): Layout {
  const { idField, dateFields = [], numberFields = [], onNote } = options;
  const placeOf = (name: string): number => names.indexOf(findField(names, name) ?? name);
  const wanted = {
    "--text-field": textFieldsOf(options),
    "--id-field": idField === undefined ? [] : [idField],
    "--date-field": dateFields,
    "--number-field": numberFields,
  };
  for (const [flag, list] of Object.entries(wanted))
    for (const name of list) if (placeOf(name) < 0) throw missingColumn(source, name, flag, names);

  const textsAt = [...new Set(wanted["--text-field"].map(placeOf))];
  const idAt = placeOf(idField ?? "id");
  const isIdDeclared = [...dateFields, ...numberFields].some((field) => placeOf(field) === idAt);
  const places = [...names.keys()].filter((at) => !textsAt.includes(at) && (at !== idAt || isIdDeclared));
  const fields = distinctNames(places.map((at) => names[at] || `column_${at + 1}`)).map((name, index) => ({
    name,
    at: places[index]!,
  }));
  for (const { name, at } of fields) {
    if (names[at] && name !== names[at])
      onNote?.(
        `The name of column ${at + 1} of ${source}, "${names[at]}", is taken. It is read as "${name}".`,
      );
  }
  return { textsAt, idAt, fields };
}
