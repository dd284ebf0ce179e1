import { expect, test } from "vitest";
import type { InputRecord } from "../../src/index.js";
import { type ReadOptions, readRecords } from "../../src/input/read-records.js";
import { sourceOf } from "../support/chunks.js";
import { collect } from "../support/cli.js";

/** The records, with their tokens as words. */
async function read(content: string, name = "standard input", options: Partial<ReadOptions> = {}) {
  const records = await collect(
    readRecords(sourceOf(name, content, content.length > 1e5 ? 1e6 : 1), { plainFormat: "text", ...options }),
  );
  return (records as InputRecord[]).map(({ tokens, ...record }) => ({
    ...record,
    tokens: tokens?.map(({ start, end }) => record.text.slice(start, end)).join("|"),
  }));
}

const row = (id: number | string, form: string, misc = "_") =>
  `${id}\t${form}\t_\t_\t_\t_\t_\t_\t_\t${misc}\n`;

const WORDS =
  row("1-2", "Don't") +
  row(1, "Do") +
  row(2, "n't") +
  row(3, "pay") +
  row(3.1, "it") +
  row(4, "1 000", "A=b|SpaceAfter=No") +
  row(5, ".");

test("CoNLL-U keeps its text, its id and its other comments", async () => {
  expect(
    await read(`# newdoc id = d\n# sent_id = s1\n# targets = x=y\n# text = Don't  pay 1 000.\n${WORDS}\n`),
  ).toEqual([
    { id: "s1", text: "Don't  pay 1 000.", tokens: "Do|n't|pay|1 000|.", "newdoc id": "d", targets_2: "x=y" },
  ]);
});

test("each sentence has the id of its newdoc, or else that one's number", async () => {
  const records = await read(
    ["", "# newdoc id = d\n", "", "# newdoc\n", ""].map((comment) => `${comment}${WORDS}\n`).join(""),
  );
  expect(records.map((record) => record["newdoc id"])).toEqual([undefined, "d", "d", "2", "2"]);
});

test.each([
  ["as it should be", `${WORDS}\n${row(1, "#")}\n`],
  ["with CRLF and a byte order mark", `\uFEFF${WORDS}\n${row(1, "#")}`.replaceAll("\n", "\r\n")],
  ["with no blank line", WORDS + row(1, "#")],
  ["joined to another", `\n${WORDS}\t\t\n\uFEFF${row(1, "#")}# the end\n`],
])("with no text, SpaceAfter gives the spacing: a file %s", async (_, content) => {
  expect(await read(content)).toMatchObject([
    { text: "Don't pay 1 000.", tokens: "Do|n't|pay|1 000|." },
    { text: "#", tokens: "#" },
  ]);
});

test("a multiword token that its words do not spell stays whole", async () => {
  expect(await read(row("1-2", "gonna") + row(1, "going") + row(2, "to") + row(3, "go"))).toMatchObject([
    { text: "gonna go", tokens: "gonna|go" },
  ]);
});

test.each([
  ["1 a _ _\n", "Line 1 of a.conll is not CoNLL-U or CoNLL-X: expected word 1"],
  [row(1, "a") + row(3, "b"), "Line 2 of a.conll is not CoNLL-U or CoNLL-X: expected word 2"],
  [
    `# text = a c\n${row(1, "a")}${row(2, "b")}`,
    'Line 3 of a.conll: the word is "b", but the text goes on "c"',
  ],
  [`# text = a c\n${row(1, "a")}`, 'the words end, but the text goes on "c"'],
  [row(1, "a".repeat(5_000_001)), "has more than 5,000,000 characters"],
])("a bad sentence names its cause and spoils no other: %#", async (content, message) => {
  expect(await read(`${content}\n${row(1, "Go")}`, "a.conll")).toMatchObject([
    { id: "1", error: { message: expect.stringContaining(message) } },
    { text: "Go" },
  ]);
});

test("Markdown and numbered lines are not taken for CoNLL", async () => {
  for (const text of ["# Title\nWords\n", "1\tWords\n"])
    expect(await read(text, "a.txt")).toMatchObject([{ text }]);
});

test("pre-tokenised text is cut at white space alone", async () => {
  const content = ` U.S.-made  can't\t.\n\n${"a ".repeat(100_000)}`;
  expect(await read(content, "a.txt", { format: "tokens" })).toMatchObject([
    { id: 1, text: " U.S.-made  can't\t.", tokens: "U.S.-made|can't|." },
    { id: "3", error: { code: "INPUT_TOO_LARGE" } },
  ]);
});

test.each([
  ["ID MISC FORM", "1\tSpaceAfter=No\tGo\n2\t_\t#\n", "Go#"],
  ["FORM UPOS", "Go\tVERB\n#\tSYM\n", "Go #"],
])("CoNLL-U Plus with the columns %s is read by them, in every sentence", async (columns, rows, text) => {
  expect(await read(`# global.columns = ${columns}\n# sent_id = a\n${rows}\n# sent_id = b\n${rows}`)).toEqual(
    ["a", "b"].map((id) => ({ id, text, tokens: "Go|#" })),
  );
});
