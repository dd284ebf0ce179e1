// table.xlsx was saved from table.csv by LibreOffice, sheets.xlsx by openpyxl, and the Parquet files by pyarrow.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sourceOf } from "../support/chunks.js";
import { scratchFolder } from "../support/cli.js";
import { readAll } from "../support/files.js";

const TABLE = "test/fixtures/table";
const scratch = scratchFolder();

test.each(["csv", "xlsx", "parquet", "json"] as const)(
  "one table as %s, from a file or a pipe",
  async (format) => {
    const path = `${TABLE}/table.${format}`;
    const expected = [
      {
        id: "007",
        text: 'Mia said "hi",\nand left.',
        price: 1234.5,
        day: "2024-03-25",
        paid: true,
        version: "1.10",
      },
      { id: "8", text: "Zoë bought a bike.", price: 2, day: "2024-04-01", paid: false, version: "1.1" },
      { id: "9", text: "The pump failed.", day: "2024-04-02", paid: true, version: "2.0.1" },
    ];
    expect((await readAll(path)).records).toEqual(expected);
    expect((await readAll(sourceOf("standard input", readFileSync(path)), { format })).records).toEqual(
      expected,
    );
  },
);

test("a workbook is read at the first sheet that has the text's column, and errors give its rows", async () => {
  const { records, notes } = await readAll(`${TABLE}/sheets.xlsx`, { dateFields: ["opened"] });
  expect(records).toMatchObject([
    // The text "2,5" in the same column does not make the stored number a thousand.
    { id: "1", cost: 1.234, opened: "2024-03-05T10:30:00" },
    { error: { message: expect.stringMatching(/^Row 6 of .*sheets.xlsx \(sheet "Tickets"\): "soon"/) } },
    { id: "3", opened: "2024-03-27" },
  ]);
  expect(notes.join()).toMatch(
    /header on row 3.*--sheet among "Notes", "Tickets", "2023".*cells with errors/,
  );
});

test("a sheet is chosen by its name or its number", async () => {
  const read = (sheet: string | number) => readAll(`${TABLE}/sheets.xlsx`, { sheet });
  for (const sheet of ["2023", "3", 3])
    expect((await read(sheet)).records).toMatchObject([{ text: "The lid broke." }]);
  await expect(read("Costs")).rejects.toThrow('no sheet "Costs", only "Notes", "Tickets", "2023"');
  await expect(read("notes")).rejects.toThrow(/\(sheet "Notes"\) has no column "text"/);
});

test("Parquet's types become JSON's, and its path is no pattern", async () => {
  const path = join(scratch, "types[1].parquet");
  copyFileSync(`${TABLE}/types.parquet`, path);
  copyFileSync(`${TABLE}/table.parquet`, join(scratch, "types1.parquet"));
  const { records, notes } = await readAll(path);
  expect(records).toMatchObject([
    { f: 0.1, big: "4611686018427387904", dec: 1.5, t: "03:04:00", l: ["a", "b"], s: { n: 1 } },
  ]);
  expect(records).toMatchObject([{ ts: "2024-03-05T10:00:00", tz: "2024-03-05T10:00:00Z" }]);
  expect(records[0]).not.toHaveProperty("nan");
  expect(notes).toEqual([expect.stringMatching(/column "b" .* not text/)]);
});

test.each(["xlsx", "parquet"])("a damaged .%s is refused", async (ending) => {
  const source = sourceOf(`a.${ending}`, readFileSync(`${TABLE}/table.${ending}`).subarray(0, 500));
  await expect(readAll(source)).rejects.toThrow(`a.${ending} is damaged`);
});
