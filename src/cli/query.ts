import { Command, Option } from "commander";
import type { Question } from "../store/query/arguments.js";
import { OFFSET_UNITS } from "../text/code-points.js";
import { repeated } from "./input-flags.js";
import { numberFrom, withParserFlags } from "./options.js";
import { metadataOption, names, withFilterFlags } from "./query/filter-flags.js";
import { corpusOption, storeOption } from "./store-flags.js";

type Adding = (command: Command) => Command;

const paged: Adding = (command) =>
  command.option(
    "--first <count>",
    "at most this many (default: 20, or all in a file)",
    numberFrom("whole number", 0),
  );

const grouped: Adding = (command) =>
  command.option(
    "--group-by <field>",
    "a metadata field, or FIELD:year, :quarter, :month or :day; may be repeated",
    repeated,
  );

const placed: Adding = (command) =>
  command.addOption(
    new Option("--offsets <unit>", "what offsets count").choices(OFFSET_UNITS).default("utf16"),
  );

const seeded: Adding = (command) =>
  command
    .option("--first <count>", "how many to draw", numberFrom("whole number", 0), 20)
    .option("--seed <number>", "the same seed draws the same instances", numberFrom("whole number", 0), 1);

const filled: Adding = (command) =>
  command
    .requiredOption(
      "--role <names>",
      "roles that are counted together, such as Assailant,Killing.Killer",
      names,
    )
    .addOption(
      new Option("--by <key>", "what makes two fillers the same")
        .choices(["head-lemma", "text", "alias"])
        .default("head-lemma"),
    );

const paired: Adding = (command) =>
  command
    .requiredOption("--other-role <names>", "the roles of the other filler", names)
    .option("--by-frame", "count each frame apart");

/** Each is named after its field of `Corpus` in the GraphQL schema. */
const QUESTIONS: Record<Question, [description: string, ...flags: Adding[]]> = {
  instances: ["list instances with their sentences", withFilterFlags, paged, placed],
  sample: ["draw instances at random, to check by eye", withFilterFlags, seeded, placed],
  instanceCount: ["count instances", withFilterFlags, grouped],
  frameCounts: ["count frames", withFilterFlags, grouped, paged],
  fillerCounts: ["count who or what fills some roles", filled, withFilterFlags, grouped, paged],
  rolePairCounts: ["count who does what to whom", filled, paired, withFilterFlags, grouped, paged],
  framePairCounts: ["count frames that occur in one sentence", withFilterFlags, grouped, paged],
  documents: ["list documents with their metadata", (command) => command.addOption(metadataOption()), paged],
};

export function queryCommand(): Command {
  const query = new Command("query").description("question a corpus, by flags or in GraphQL, with no server");
  for (const [question, [description, ...flags]] of Object.entries(QUESTIONS)) {
    const command = query
      .command(question.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`))
      .description(description)
      .addOption(corpusOption())
      .addOption(storeOption())
      .addOption(
        new Option("-f, --format <format>", "how to write the answer")
          .choices(["pretty", "csv", "jsonl"])
          .default("pretty"),
      )
      .action(async (given) => (await import("./query/ask.js")).ask(question as Question, given));
    for (const add of flags) add(command);
  }
  withParserFlags(query.command("graphql", { isDefault: true }))
    .description("run a GraphQL query and print its JSON (the default)")
    .argument("[query]", "the query, in quotes (default: --file, or standard input)")
    .addOption(storeOption())
    .option("--file <file>", "a file that holds the query")
    .option("--variables <json>", "the query's variables")
    .action(async (source, given) => (await import("./query/run-graphql.js")).runGraphql(source, given));
  return query;
}
