import { Command, Option } from "commander";
import type { Question } from "../store/query/arguments.js";
import { OFFSET_UNITS } from "../text/code-points.js";
import { repeated } from "./input-flags.js";
import { numberFrom, withParserFlags } from "./options.js";
import type { QuestionFlags } from "./query/ask.js";
import { ordered, withEventFlags } from "./query/event-flags.js";
import { metadataOption, names, withDocumentFlags, withFilterFlags } from "./query/filter-flags.js";
import { corpusOption, storeOption } from "./store-flags.js";

type Adding = (command: Command) => Command;

const paged: Adding = (command) =>
  command.option(
    "--first <count>",
    "at most this many (default: 20, or all in a file)",
    numberFrom("whole number", 0),
  );

const grouped: Adding = (command) =>
  command
    .option(
      "--group-by <field>",
      "a metadata field, or FIELD:decade, :year, :quarter, :month or :day; may be repeated",
      repeated,
    )
    .option("--hide-zeros", "leave out the groups whose count is 0");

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
      "roles that are counted together, such as Assailant,Killing.Killer or ARG0",
      names,
    )
    .addOption(
      new Option("--by <key>", "what makes two fillers the same")
        .choices(["head-lemma", "name", "text", "alias"])
        .default("head-lemma"),
    );

const paired: Adding = (command) =>
  command
    .requiredOption("--other-role <names>", "the roles of the other filler", names)
    .option("--by-frame", "count each frame apart");

const aliased: Adding = (command) =>
  command.option("--alias <name>", "another name for it; may be repeated", repeated);

const profiled: Adding = (command) =>
  aliased(command).argument("<name>", "a name, or a noun such as government");

const named: Adding = (command) =>
  command
    .argument("[search]", "part of a name, from the start of a word")
    .option("--type <types>", "any of these, such as person,organization", names)
    .option("--include-common", "also the common nouns and pronouns that are mentioned again");

const compared: Adding = (command) =>
  aliased(
    command
      .addOption(
        new Option("--of <items>", "what is compared")
          .choices(["frame", "roleset", "lemma", "name", "does", "undergoes", "is"])
          .default("frame"),
      )
      .requiredOption(
        "--field <field>",
        "the metadata field that parts the groups, or FIELD:decade and so on",
      )
      .requiredOption("--a <value>", "a value of the first group; may be repeated", repeated)
      .option(
        "--b <value>",
        "a value of the second group; may be repeated (default: all the others)",
        repeated,
      )
      .option("--unit <field>", "sample the values of this field, such as speaker, and not documents")
      .option("--min-count <count>", "test only items that are this common", numberFrom("whole number", 1))
      .option("--role <names>", "with --of name: count the fillers of these roles, and not mentions", names)
      .option("--name <name>", "with --of does, undergoes or is: whose profile"),
  );

const searched: Adding = (command) =>
  command.argument("<words>", 'words that a sentence must all have; "quoted" ones in a row');

/** Each is named after its field of `Corpus` in the GraphQL schema. */
const QUESTIONS: Record<Question, [description: string, ...flags: Adding[]]> = {
  events: [
    "list the events that are like an example, as a table",
    withEventFlags,
    ordered,
    withFilterFlags,
    paged,
    placed,
  ],
  eventCounts: [
    "count those events",
    withEventFlags,
    (command) => command.option("--column <name>", "count by the names in this column"),
    withFilterFlags,
    grouped,
    paged,
  ],
  eventSums: ["sum the amounts of those events, by column and unit", withEventFlags, withFilterFlags],
  search: ["list the sentences that have some words", searched, withFilterFlags, paged, placed],
  senses: ["count the rolesets and frames of a word, with their typical fillers", searched, withFilterFlags],
  names: ["count the mentions of names", named, withDocumentFlags, grouped, paged],
  profile: ["count what a name does, undergoes and is said to be", profiled, withFilterFlags, grouped, paged],
  keyness: ["find what differs between two groups of documents", compared, withFilterFlags, paged],
  instances: ["list instances with their sentences", withFilterFlags, paged, placed],
  sample: ["draw instances at random, to check by eye", withFilterFlags, seeded, placed],
  instanceCount: ["count instances", withFilterFlags, grouped],
  predicates: ["list predicates with their sentences", withFilterFlags, paged, placed],
  predicateCount: ["count predicates", withFilterFlags, grouped],
  rolesetCounts: ["count rolesets", withFilterFlags, grouped, paged],
  frameCounts: ["count frames", withFilterFlags, grouped, paged],
  fillerCounts: ["count who or what fills some roles", filled, withFilterFlags, grouped, paged],
  rolePairCounts: ["count who does what to whom", filled, paired, withFilterFlags, grouped, paged],
  framePairCounts: ["count frames that occur in one sentence", withFilterFlags, grouped, paged],
  documents: [
    "list documents with their metadata",
    (command) => command.addOption(metadataOption()).option("--with-text", "and their texts"),
    paged,
  ],
  sentences: [
    "list the sentences of a document with their parses",
    (command) => command.argument("<documentId>", "the document's id"),
    paged,
    placed,
  ],
};

export function queryCommand(): Command {
  const query = new Command("query").description("question a corpus, by flags or in GraphQL, with no server");
  for (const [question, [description, ...flags]] of Object.entries(QUESTIONS)) {
    const command: Command = query
      .command(question.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`))
      .description(description)
      .addOption(corpusOption())
      .addOption(storeOption())
      .addOption(
        new Option("-f, --format <format>", "how to write the answer")
          .choices(["pretty", "csv", "jsonl"])
          .default("pretty"),
      )
      .action(async () => {
        // An argument is named after the key of the question that it gives.
        const given = command.registeredArguments.map((each, at) => [each.name(), command.processedArgs[at]]);
        const flags = { ...command.opts<QuestionFlags>(), ...Object.fromEntries(given) };
        await (await import("./query/ask.js")).ask(question as Question, flags);
      });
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
