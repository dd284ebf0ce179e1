import { parse as parseCsv } from "csv-parse/sync";
import { expect, test } from "vitest";
import { OUTPUTS, type OutputFormat } from "../../src/output/formats.js";
import type { OutputOptions } from "../../src/output/output.js";
import { DEAL, documentOf } from "../support/written-parses.js";

async function written(
  format: OutputFormat,
  options: Partial<OutputOptions> = {},
  document = documentOf(DEAL),
) {
  const { sentences, entities, ...record } = document;
  const defaults = {
    offsets: "codepoints",
    sentences: "find",
    hasAlternatives: false,
    colour: false,
  } as const;
  const { opening = "", write } = await OUTPUTS[format]({ ...defaults, columns: [], ...options });
  const parts = [
    { record, sentences: sentences.slice(0, 1), opens: true, closes: false },
    { record, sentences: sentences.slice(1), opens: false, closes: true, ending: { entities } },
  ];
  return opening + parts.flatMap((part) => [...write(part)]).join("");
}

const rowsOf = async (table: OutputOptions["table"]): Promise<Record<string, string>[]> =>
  parseCsv(await written("csv", { table }), { columns: true, bom: true });

test("the terminal shows what a pronoun stands for, what is not known to have happened, and a verb with no frame", async () => {
  expect(await written("pretty")).toBe(`🎉 Alder Corp said it bought Birchway and Cobalt for $45.
  Statement  0.90  said
    Speaker  0.80  Alder Corp
  Commerce_buy  0.90  bought
    Buyer       0.80  it  → Alder Corp
    Goods       0.80  Birchway and Cobalt
    Money       0.80  for $45

It agreed to impose taxes.
  impose.01  0.90  impose  (not known to have happened: agreed)
    ARG0     0.80  It  → Alder Corp
    ARG1     0.80  taxes

`);
});

test("JSON Lines counts code points in fillers, cues and mentions", async () => {
  const { sentences, entities } = JSON.parse(await written("jsonl"));
  const { cue, arguments: filled } = sentences[0].predicates[1];
  expect([cue.start, filled[0].fillers[0].start, entities[0].mentions[0].start]).toEqual([13, 18, 2]);
});

test("CSV keeps a row for each argument of a frame, and adds its columns at the end", async () => {
  const rows = await rowsOf(undefined);
  expect(Object.keys(rows[0]!).slice(-9).join()).toBe(
    "metadata,roleset,happened,cue,names,amount_value,amount_unit,fillers,page",
  );
  expect(rows).toMatchObject([
    { role: "Speaker", cue: "" },
    { role: "Buyer", argument: "it", names: "Alder Corp", roleset: "buy.01", happened: "0.9", cue: "say" },
    { role: "Goods", names: "Birchway | Cobalt" },
    { role: "Money", amount_value: "45", amount_unit: "USD" },
  ]);
  expect(JSON.parse(rows[1]!.fillers!)).toEqual([
    { start: 18, end: 20, text: "it", name: "Alder Corp", entity: 0 },
  ]);
});

test("CSV has tables of predicates and of entities", async () => {
  expect((await rowsOf("predicates")).slice(-2)).toMatchObject([
    { sentence: "1", predicate: "2", roleset: "impose.01", role: "ARG0", names: "Alder Corp", cue: "agree" },
    { role: "ARG1", happened: "0.1", argument_start: "77" },
  ]);
  expect(
    (await rowsOf("entities")).map((row) => [row.entity, row.name, row.mention, row.mention_start].join()),
  ).toEqual([
    "0,Alder Corp,Alder Corp,2",
    "0,Alder Corp,it,18",
    "0,Alder Corp,It,57",
    "1,Birchway,Birchway,28",
    "2,Cobalt,Cobalt,41",
  ]);
});

test("the page has the same, and keeps names as text", async () => {
  const page = await written("html");
  for (const piece of [
    "→ Alder Corp",
    "→ 45 USD",
    "<dt>impose.01",
    "not known to have happened: agreed",
    "organization, 3 mentions",
  ])
    expect(page).toContain(piece);
  const marked = documentOf([["It left.", { word: "left", roleset: "<u>.XX", roles: { ARG0: "It=A<u>" } }]]);
  expect(await written("html", {}, marked)).not.toContain("<u>");
});
