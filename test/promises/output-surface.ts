import { join } from "node:path";
import { framespan, jsonLines } from "../support/cli.js";
import { writeFiles } from "../support/corpora.js";
import { format2Store } from "../support/store.js";

const RECORDS = [
  { id: "a", text: "Mia could not buy a bike.", year: 2024 },
  { id: "b", text: "Hi", targets: [{ spans: [{ start: 5, end: 9 }] }] },
];

const LIKE = ["--like", "{buyer: Alder} bought {target: Birchway} for {price: $5}."];

/** Its lexical unit is ambiguous and it has confidences, so that every score is there. */
const GOLD = {
  id: "a",
  text: "Mia got a bike.",
  frames: [
    {
      ...{ frame: "Getting", lexicalUnit: "get.v", confidence: 0.9, target: [{ start: 4, end: 7 }] },
      arguments: [{ role: "Recipient", confidence: 0.9, spans: [{ start: 0, end: 3 }] }],
    },
  ],
};

/** A line for each key of the JSON that the commands write, and for the header of each table. */
export async function outputSurface(scratch: string): Promise<string[]> {
  const input = join(
    writeFiles(scratch, { "in.jsonl": RECORDS.map((record) => JSON.stringify(record)).join("\n") }),
    "in.jsonl",
  );
  const output = async (...args: string[]) => (await framespan(args)).stdout;
  const parse = (format: string, ...flags: string[]) =>
    output("parse", "--input", input, "--format", format, "--workers", "1", ...flags);
  const store = format2Store(scratch);
  const query = (format: string, ...args: string[]) =>
    output("query", ...args, "--store", store, "--corpus", "c", "--format", format);

  const documents = await parse("jsonl", "--alternatives", "1");
  const gold = join(writeFiles(scratch, { "gold.jsonl": JSON.stringify(GOLD) }), "gold.jsonl");
  const scores = await output("eval", "--gold", gold, "--predictions", gold, "--json");
  const questions = [
    ["instances"],
    ["instance-count"],
    ["frame-counts"],
    ["filler-counts", "--role", "Buyer"],
    ["role-pair-counts", "--role", "Buyer", "--other-role", "Goods"],
    ["frame-pair-counts"],
    ["documents"],
    ["events", ...LIKE],
    ["event-counts", ...LIKE],
    ["event-sums", ...LIKE],
    ["search", "bought"],
    ["senses", "bought"],
    ["names"],
    ["profile", "Mia"],
    ["keyness", "--field", "author", "--a", "Omar", "--of", "lemma"],
    ["predicates"],
    ["predicate-count", "--group-by", "author"],
    ["roleset-counts"],
    ["sentences", "a"],
  ];
  const lines = [
    ...keysOf("output parse jsonl ", jsonLines(documents)),
    ...keysOf("output parse semafor ", jsonLines(await parse("semafor"))),
    `output parse csv ${headerOf(await parse("csv"))}`,
    `output parse csv predicates ${headerOf(await parse("csv", "--table", "predicates"))}`,
    `output parse csv entities ${headerOf(await parse("csv", "--table", "entities"))}`,
    ...keysOf("output eval ", JSON.parse(scores)),
  ];
  for (const question of questions) {
    const [table, records] = await Promise.all([query("csv", ...question), query("jsonl", ...question)]);
    lines.push(
      `output query ${question[0]} csv ${headerOf(table)}`,
      ...keysOf(`output query ${question[0]} jsonl `, jsonLines(records)),
    );
  }
  return lines;
}

function headerOf(table: string): string {
  return table.trim().split(/\r?\n/)[0]!;
}

function keysOf(path: string, value: unknown): string[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(`${path}[]`, item));
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => keysOf(`${path}.${key}`, inner));
}
