import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readDate } from "../../src/fields/dates.js";
import { type ReadOptions, readRecords } from "../../src/input/read-records.js";
import { UnreadRecord } from "../../src/parser/input.js";
import { collect } from "../support/cli.js";

/** The records, with each bad one as its message, and the notes. */
async function read(content: string | Buffer, options: Partial<ReadOptions> = {}, name = "a.csv") {
  const notes: string[] = [];
  async function* open() {
    yield Buffer.from(content);
  }
  const all = await collect(
    readRecords({ name, open }, { plainFormat: "text", onNote: (note) => notes.push(note), ...options }),
  );
  return {
    notes,
    records: all.map((record) => (record instanceof UnreadRecord ? record.error.message : record)),
  };
}

async function column(values: string[], options: Partial<ReadOptions> = {}) {
  const { records, notes } = await read(
    `text;x\n${values.map((value) => `Hi;${value}\n`).join("")}`,
    options,
  );
  return { values: records.map((record) => (typeof record === "string" ? record : record.x)), notes };
}

const CLEAN =
  'id,text,price,day\n007,"Mia said ""hi"",\nand left.",1234.5,2024-03-25\n8,Tom; Zoë,2,2024-04-01\n';
const RECORDS = [
  { id: "007", text: 'Mia said "hi",\nand left.', price: 1234.5, day: "2024-03-25" },
  { id: "8", text: "Tom; Zoë", price: 2, day: "2024-04-01" },
];
const GERMAN =
  'id;text;price;day\n007;"Mia said ""hi"",\nand left.";1.234,50;25.03.2024\n8;"Tom; Zoë";2;01.04.2024\n';

test.each([
  ["nothing odd", CLEAN],
  ["a byte order mark and CRLF", `\uFEFF${CLEAN.replace(/\n(?!and)/g, "\r\n")}`],
  ["spaces around its quotes", CLEAN.replace(',"Mia', ', "Mia').replace('left.",', 'left." ,')],
  ["semicolons, decimal commas and days first", GERMAN],
  ["a sep= line", `sep=;\n${GERMAN}`],
  [
    "a title, empty rows and header case",
    `Tickets, 2024,,\n,,,\n\n${CLEAN.replace("id,text", "ID, Text ")},,,\n\n`,
  ],
  ["trailing delimiters", CLEAN.replace(/(day|-\d\d)\n/g, "$1,,\n")],
  ["its header twice", CLEAN.replace("\n8,", "\n\uFEFFid,text,price,day\n8,")],
])("a table with %s", async (_, content) => {
  expect((await read(content)).records).toEqual(RECORDS);
});

test("Excel's Unicode text is a table once its encoding and text column are named", async () => {
  const bytes = Buffer.from("\uFEFFKey\tBody\r\n1\tZoë\r\n", "utf16le");
  const options = { encoding: "utf-16le", textField: "body", idField: "key" };
  expect((await read(bytes, options, "a.txt")).records).toEqual([{ id: "1", text: "Zoë" }]);
});

test("whatever a CSV library writes is read back", async () => {
  const cell = fc.string({ unit: fc.constantFrom("a", " ", '"', ",", ";", "\t", "\n", "\r\n") });
  const property = fc.asyncProperty(
    fc.array(cell),
    fc.constantFrom(",", ";", "\t"),
    async (texts, delimiter) => {
      // Such a cell can also be read as rows with no quoting.
      fc.pre(delimiter !== "\t" || !texts.some((text) => /\t.*[\r\n]/.test(text)));
      const rows = texts.map((text, index) => ({ text, id: `r${index}` }));
      const content = stringify(rows, { delimiter, header: true, columns: ["text", "id"] });
      expect((await read(content)).records).toEqual(rows);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a bad row is placed, and spoils no other", async () => {
  const { records } = await read(
    'id,text\n1,"Open\n2,Fine\n3,"Also, fine"\n4,Too, wide\n5\n6,A 5" nail\n7,"Last',
  );
  expect(records).toEqual([
    expect.stringMatching(/^Line 2 of a.csv: A quote is opened and not closed/),
    { id: "2", text: "Fine" },
    { id: "3", text: "Also, fine" },
    expect.stringMatching(/^Line 5 of a.csv: The row has 3 cells, but the header has 2/),
    'Line 6 of a.csv: The row ends before the column "text".',
    { id: "6", text: 'A 5" nail' },
    expect.stringMatching(/^Line 8 /),
  ]);
});

test("TSV with no quoting, and one column with commas, keep their marks", async () => {
  expect((await read('id\ttext\n1\t"Go," he said\n2\t"And then\n', {}, "a.tsv")).records).toMatchObject([
    { text: '"Go," he said' },
    { text: '"And then' },
  ]);
  expect((await read("text\nWell, yes\n")).records).toMatchObject([{ text: "Well, yes" }]);
});

test("a quotation that spans rows of TSV does not join them, and a quoted cell may indent its lines", async () => {
  const texts = ['"We will win, he said.', "Prices rose.", 'It is over."'];
  const rows = texts.map((text, id) => `${id}\t${text}\n`);
  for (const gap of ["", "\n"])
    expect((await read(`id\ttext\n${rows.join(gap)}`)).records).toMatchObject(
      texts.map((text) => ({ text })),
    );
  expect((await read('id\ttext\n1\t"Sir,\n\tI write."\n')).records).toEqual([
    { id: "1", text: "Sir,\n\tI write." },
  ]);
});

test.each(["id", ""])(
  "a row that holds the word text is not taken for the header %s,kind,body",
  async (id) => {
    await expect(read(`${id},kind,body\n1,mail,Mia left.\n2,text,Tom left.\n3,mail,Go.\n`)).rejects.toThrow(
      /no column "text".*"kind", "body"/,
    );
  },
);

test("a row of units or a spreadsheet's error does not turn numbers into text, and what is dropped is told", async () => {
  expect(await read("id,text,price\nunit,,$\n1,Hi,2.5\n2,Ho,#DIV/0!\n")).toEqual({
    records: [
      { id: "unit", text: "" },
      { id: "1", text: "Hi", price: 2.5 },
      { id: "2", text: "Ho" },
    ],
    notes: [
      expect.stringMatching(/^Line 2 of a.csv has no text.*--skip-empty/),
      expect.stringMatching(/^Line 2 of a.csv: "\$" in "price" .*such cells: 2.*no value/),
    ],
  });
});

test("each row with no text is named, and can be left out", async () => {
  const { records, notes } = await read("id,text\nEUR,\n1,Hi\nTotal, \n", { skipEmpty: true });
  expect(records).toEqual([{ id: "1", text: "Hi" }]);
  expect(notes).toEqual([2, 4].map((line) => `Line ${line} of a.csv has no text, and is left out.`));
});

test("a cell keeps its line endings, and its row has one id with any of them", async () => {
  const [[windows], [unix]] = [
    (await read('text\r\n"A\r\nB"\r\n')).records,
    (await read('text\n"A\nB"\n')).records,
  ];
  expect(windows).toEqual({ ...(unix as object), text: "A\r\nB" });
});

test("several text columns are one text, in the order asked for", async () => {
  const options = { textField: ["title", "body"] };
  const expected = [
    { id: "1", text: "Pump failed\n\nWe bought one." },
    { id: "2", text: "It works." },
  ];
  expect(
    (await read("id,body,title\n1,We bought one.,Pump failed\n2,It works.,\n", options)).records,
  ).toEqual(expected);
  const lines =
    '{"id":"1","body":"We bought one.","title":"Pump failed"}\n{"id":"2","body":"It works.","title":null}';
  expect((await read(lines, options, "a.jsonl")).records).toEqual(expected);
  await expect(read("title\nHi\n", options)).rejects.toThrow('no column "body"');
});

test("equal rows get distinct ids", async () => {
  const ids = (await read("text\nHi\nHo\nHi\nHi\n")).records.map((record) => (record as { id: string }).id);
  expect(ids).toEqual([ids[0], expect.stringMatching(/^\w{16}$/), `${ids[0]}-2`, `${ids[0]}-3`]);
});

test("an error gives the row that a spreadsheet shows, and the line where that differs", async () => {
  expect((await read('id,text\n1,"A\nB\nC"\n\n2,Too,wide\n')).records[1]).toMatch(
    /^Row 4 \(line 6\) of a.csv: /,
  );
  expect((await read("sep=;\nid;text\n1;Too;wide\n")).records[0]).toMatch(/^Row 2 \(line 3\) of a.csv: /);
});

test("declared numbers may be spelt in any way, and declared dates may be numbers", async () => {
  expect((await column(["2,5", "2,50", "2E3", "007", "many"], { numberFields: ["x"] })).values).toEqual([
    ...[2.5, 2.5, 2000, 7],
    'Line 6 of a.csv: "many" in "x" is not a number.',
  ]);
  expect(await column(["45356", "45378,75", "1709596800000"], { dateFields: ["x"] })).toEqual({
    values: ["2024-03-05", "2024-03-27T18:00:00", "2024-03-05"],
    notes: [expect.stringMatching(/"45356" .* read as 2024-03-05/)],
  });
});

test("a missing column is refused with those that there are", async () => {
  await expect(read("Report\nkey;body\n1;Hi")).rejects.toThrow(
    /no column "text".*"key", "body".*--text-field/,
  );
  await expect(read(CLEAN, { idField: "key" })).rejects.toThrow(/no column "key".*--id-field/);
});

test("columns with no name, or one that is taken, are kept", async () => {
  const { records, notes } = await read(',text,a,A,tokens,__proto__,"two\nlines"\nw,Hi,x,y,z,p,q');
  expect(Object.keys(records[0]!)).toEqual([
    "id",
    "column_1",
    "a",
    "A_2",
    "tokens_2",
    "__proto__",
    "two lines",
    "text",
  ]);
  expect(notes).toHaveLength(2);
});

test("without an id column, ids survive sorting rows and columns", async () => {
  const one = await read("text,who\nHi,Mia\nHi,Tom\n");
  const other = await read("who,text\nTom,Hi\nMia,Hi\n");
  expect(other.records.toReversed()).toEqual(one.records);
  expect(new Set(one.records.map((record) => (record as { id: string }).id)).size).toBe(2);
});

test.each([
  [
    ["1", "", "-2.5e1", "1E+3", "1,000.50", "1000.50"],
    [1, undefined, -25, 1000, 1000.5, 1000.5],
  ],
  [
    ["1.234", "2,5"],
    [1234, 2.5],
  ],
  [
    ["1,234", "2.5"],
    [1234, 2.5],
  ],
  [["1\u00a0234"], [1234]],
  [
    ["01234", "98765"],
    ["01234", "98765"],
  ],
  [["1234567890123456789"], ["1234567890123456789"]],
  [
    ["NA", "DE"],
    ["NA", "DE"],
  ],
  [
    ["TRUE", "false"],
    [true, false],
  ],
  [
    ["1/2/2024", "1/13/2024"],
    ["2024-01-02", "2024-01-13"],
  ],
])("the column %j is %j", async (cells, values) => {
  expect(await column(cells)).toEqual({ values, notes: [] });
});

test.each([
  [["1.234"], /Line 2.*--decimal-mark/],
  [["1", "2", "many"], /Line 4 of a.csv: "many" in "x" is not a number/],
  [["1.10", "1.2", "1.1"], /Line 4 .*"1.1" in "x" would be the same number as "1.10".*--number-field/],
  [["2,5", "2,50"], /"2,5" in "x" would be the same number as "2,50"/],
  [["250", "250.0"], /"250" in "x" would be the same number as "250.0"/],
  [["0.12345678901234567890", "0.12345678901234567891"], /would be the same number/],
  [["$5", "12.50 €", "7%"], /"\$5" in "x" is not a number/],
  [["101", "2E3", "305"], /"2E3" in "x" is not a number/],
  [["01/02/2024"], /--date-order dmy or --date-order mdy/],
])("the column %j stays text, with a note", async (values, note) => {
  expect(await column(values)).toEqual({ values, notes: [expect.stringMatching(note)] });
});

test("the order of a declared date is asked for, and a value that is no date fails alone", async () => {
  const dateFields = ["X"];
  await expect(column(["01/02/2024"], { dateFields })).rejects.toThrow(/Line 2.*--date-order dmy/);
  await expect(column(["13/02/2024", "02/13/2024"], { dateFields })).rejects.toThrow(/Line 3.*another order/);
  await expect(column(["453"], { dateFields })).rejects.toThrow("is not a date");
  expect((await column(["01/02/2024", "soon"], { dateFields, dateOrder: "dmy" })).values).toEqual([
    "2024-02-01",
    expect.stringContaining('Line 3 of a.csv: "soon" in "x" is not a date'),
  ]);
});

test.each([
  ["March 5th, 2024", "2024-03-05"],
  ["5-Mar-24", "2024-03-05"],
  ["Sept. 1999", "1999-09"],
  ["3/5/99 12:07 AM", "1999-03-05T00:07:00"],
  ["2024-03-05T23:30:00.5-05:00", "2024-03-05T23:30:00.5-05:00"],
  ["Tue, 05 Mar 2024 10:00:00 GMT", "2024-03-05T10:00:00Z"],
  ["Tue Mar 05 10:00:00 +0000 2024", "2024-03-05T10:00:00+0000"],
  ["20240305", "2024-03-05"],
  ["1945", "1945"],
  ["2023-02-29", undefined],
  ["Marx 2024", undefined],
])("the date %s is %s", (text, date) => {
  expect(readDate(text, "mdy", true)).toBe(date);
});

test("JSON records take the same flags", async () => {
  const options = { textField: "body", idField: "key", dateFields: ["day"] };
  const lines = '{"key": 1, "id": "x", "Body": "Hi", "day": "25/3/2024"}\n{"key": 2, "day": null}';
  expect((await read(lines, options, "a.jsonl")).records).toEqual([
    { id: 1, id_2: "x", text: "Hi", day: "2024-03-25" },
    expect.stringMatching(/Line 2 .* no key "body".*--text-field/),
  ]);
});

test("the metadata of a Document may be declared a date", async () => {
  const line = '{"id": "a", "text": "Hi", "metadata": {"day": "25/3/2024"}, "model": "m", "sentences": []}';
  expect((await read(line, { dateFields: ["day"] }, "a.jsonl")).records).toEqual([
    { id: "a", text: "Hi", day: "2024-03-25" },
  ]);
});
