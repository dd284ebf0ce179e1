import { expect, test, vi } from "vitest";
import { fromCodePoints } from "../../src/input/from-code-points.js";
import { type ReadOptions, readRecords } from "../../src/input/read-records.js";
import { MAX_TEXT_LENGTH } from "../../src/parser/input.js";
import { collect } from "../support/cli.js";

/** Hands the bytes over a few at a time, as a pipe may. */
function read(name: string, content: string | Buffer, options: Partial<ReadOptions> = {}, step = 1) {
  async function* open() {
    const bytes = Buffer.from(content);
    for (let start = 0; start < bytes.length; start += step) yield bytes.subarray(start, start + step);
  }
  return collect(readRecords({ name, open }, { plainFormat: "text", ...options }));
}

const RECORDS = [{ id: "a", text: "Zoë\u2028left" }, { text: "🎉" }];
const [FIRST, SECOND] = RECORDS.map((record) => JSON.stringify(record));

test.each([
  ["LF", `${FIRST}\n${SECOND}\n`],
  ["CRLF and a byte order mark", `\uFEFF${FIRST}\r\n${SECOND}\r\n`],
  ["CR and no last ending", `${FIRST}\r${SECOND}`],
  ["blank lines", `\n${FIRST}\n \n\n${SECOND}\n\n`],
])("JSON Lines with %s, known by its name or its opening", async (_, content) => {
  expect(await read("a.JSONL", content)).toEqual(RECORDS);
  expect(await read("standard input", content)).toEqual(RECORDS);
});

test("a bad line keeps its place and spoils no other", async () => {
  expect(await read("a.jsonl", `${FIRST}\n\n{"text": \n${SECOND}`)).toMatchObject([
    RECORDS[0]!,
    { id: "2", error: { message: expect.stringContaining("Line 3 of a.jsonl is not JSON") } },
    RECORDS[1]!,
  ]);
});

test("integers too long for a double keep their digits, as strings", async () => {
  const line =
    '{"id": 1234567890123456789, "text": "\\" 1234567890123456789", "n": [-9007199254740993, 0.12345678901234567, 5]}';
  expect(await read("a.jsonl", line)).toEqual([
    {
      id: "1234567890123456789",
      text: '" 1234567890123456789',
      n: ["-9007199254740993", 0.12345678901234566, 5],
    },
  ]);
});

test.each([
  ["on one line", JSON.stringify(RECORDS)],
  ["laid out", JSON.stringify(RECORDS, null, 2).replaceAll("\n", "\r\n")],
  ["twice over", `[${FIRST}]\n[${SECOND},]`],
  ["without its brackets, as jq writes", RECORDS.map((record) => JSON.stringify(record, null, 2)).join("\n")],
])("a JSON array %s is known by its name or its opening", async (_, content) => {
  for (const name of ["a.json", "a.jsonl", "standard input"])
    expect(await read(name, content)).toEqual(RECORDS);
});

test("a bad item of an array spoils no other, and an array that is cut short is an error", async () => {
  expect(await read("a.json", '["Hi ]\\"", 7,\n{"text": oops},\n{"text": "}"}')).toMatchObject([
    'Hi ]"',
    7,
    { error: { message: expect.stringContaining("Item 3 (line 2) of a.json is not JSON") } },
    { text: "}" },
    { error: { message: expect.stringContaining("cut short") } },
  ]);
});

test("a comment above an array is one error, and a text of null is an empty one", async () => {
  expect(await read("a.json", '// Made today\n[{"text": null}]')).toMatchObject([
    { error: {} },
    { text: "" },
  ]);
});

test("Python's NaN is no value, and is told of", async () => {
  const onNote = vi.fn();
  const lines = '{"text": "NaN", "a": NaN, "b": [-Infinity, 1]}\n{"text": NaN}';
  expect(await read("a.jsonl", lines, { onNote })).toEqual([{ text: "NaN", b: [null, 1] }, { text: "" }]);
  expect(onNote).toHaveBeenCalledWith(
    expect.stringMatching(/^Line 1 of a.jsonl: "a" is NaN.*such values: 2/),
  );
});

test("JSON's strings stay text, with a note if they look like numbers or dates, until they are declared", async () => {
  const onNote = vi.fn();
  const records = [
    { text: "a", stars: "4", day: "05/03/2024", iso: "2024-03-05", zip: "98765" },
    { text: "b", stars: "10", day: "27/03/2024", iso: "2024-03-27", zip: "01234" },
  ];
  expect(await read("a.json", JSON.stringify(records), { onNote })).toEqual(records);
  expect(onNote.mock.calls.flat()).toEqual([
    expect.stringMatching(/"4" in "stars" is a number in quotes.*--number-field/),
    expect.stringMatching(/"05\/03\/2024" in "day" is a date.*--date-field/),
  ]);
  const declared = { numberFields: ["stars"], dateFields: ["day"] };
  expect(await read("a.json", JSON.stringify(records), declared)).toMatchObject([
    { stars: 4, day: "2024-03-05" },
    { stars: 10, day: "2024-03-27" },
  ]);
});

test("plain text is one record as it stands, or a record for each line or paragraph", async () => {
  const text = "One\r\ntwo\r\n\r\nThree";
  expect(await read("in/a.txt", text)).toEqual([{ id: "a.txt", text }]);
  expect(await read("a.txt", text, { format: "lines" })).toEqual([
    { id: 1, text: "One" },
    { id: 2, text: "two" },
    { id: 4, text: "Three" },
  ]);
  expect(await read("a.txt", text, { format: "paragraphs" })).toEqual([
    { id: 1, text: "One\ntwo" },
    { id: 4, text: "Three" },
  ]);
});

test.each([
  ["windows-1252", Buffer.from([0x93, 0x5a, 0x6f, 0xeb, 0x94])],
  ["utf-16le", Buffer.from("\uFEFF“Zoë”", "utf16le")],
])("%s is read when named, and refused with the flag's name when not", async (encoding, bytes) => {
  expect(await read("a.txt", bytes, { encoding }, 100)).toEqual([{ id: "a.txt", text: "“Zoë”" }]);
  await expect(read("a.txt", bytes)).rejects.toThrow(/a.txt is not utf-8 text.*--encoding/);
});

test("a text past the limit is refused without reading it all", async () => {
  async function* open() {
    for (;;) yield Buffer.alloc(MAX_TEXT_LENGTH / 4, "a");
  }
  expect(await collect(readRecords({ name: "a.txt", open }, { plainFormat: "text" }))).toMatchObject([
    { error: { code: "INPUT_TOO_LARGE" } },
  ]);
});

test("offsets in code points become code units, and metadata is left alone", () => {
  expect(fromCodePoints({ text: "🎉 a🎉b", start: 2, targets: [{ spans: [{ start: 2, end: 4 }] }] })).toEqual(
    { text: "🎉 a🎉b", start: 2, targets: [{ spans: [{ start: 3, end: 6 }] }] },
  );
});
