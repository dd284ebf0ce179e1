import { type Command, InvalidArgumentError } from "commander";
import type { QuestionInput } from "../../store/query/arguments.js";
import { repeated } from "../input-flags.js";

type Events = QuestionInput<"events">;
type Pattern = NonNullable<Events["patterns"]>[number];
type CellCondition = NonNullable<Events["cells"]>[number];
type Order = NonNullable<Events["orderBy"]>;

export interface EventFlags {
  like?: string[];
  pattern?: Pattern[];
  cell?: CellCondition[];
  orderBy?: Order;
  descending?: boolean;
  model?: string;
}

export function withEventFlags(command: Command): Command {
  return command
    .option(
      "--like <example>",
      "such as '{buyer: Alder} bought {target: Birchway}.'; may be repeated",
      repeated,
    )
    .option(
      "--pattern <roles>",
      "such as Commerce_buy:buyer=Buyer,target=Goods or buy.01:buyer=ARG0; may be repeated",
      pattern,
    )
    .option(
      "--cell <condition>",
      "COLUMN, COLUMN=NAME, COLUMN~PART, 'COLUMN>=1000 USD' or 'COLUMN<=5'; may be repeated",
      cellCondition,
    )
    .option(
      "--model <folder>",
      "the bundle that parses the examples (default: the one that comes with framespan)",
    );
}

export function ordered(command: Command): Command {
  return command
    .option("--order-by <column>", "sort by its names, or with COLUMN:amount by its amounts", order)
    .option("--descending", "largest first");
}

function order(text: string): Order {
  return text.endsWith(":amount") ? { column: text.replace(/:amount$/, ""), by: "AMOUNT" } : { column: text };
}

function pattern(text: string, earlier: Pattern[] = []): Pattern[] {
  const [kind = "", roles] = text.split(/:(.*)/s).map((part) => part.trim());
  const columns = (roles ? roles.split(",") : []).map((pair) => {
    const [name = "", role = name] = pair.split("=").map((part) => part.trim());
    return { name, role };
  });
  return [...earlier, { ...(kind.includes(".") ? { roleset: kind } : { frame: kind }), columns }];
}

/** Adds a `--cell` condition to the earlier ones. Names for one column are merged, so that any of them matches. */
function cellCondition(text: string, earlier: CellCondition[] = []): CellCondition[] {
  const [column = "", sign, value = ""] = text.split(/([<>]?=|~)(.*)/s).map((part) => part.trim());
  if (sign === undefined) return [...earlier, { column }];
  if (sign === "~") return [...earlier, { column, contains: value }];
  if (sign === "=") {
    const same = earlier.find((other) => other.column === column && other.names);
    return [...earlier.filter((other) => other !== same), { column, names: [...(same?.names ?? []), value] }];
  }
  const [, number, unit] = /^(-?[\d.]+(?:e\d+)?)(?:\s+(\S+)|%)?$/i.exec(value) ?? [];
  if (!Number.isFinite(Number(number)))
    throw new InvalidArgumentError("Expected a number and any unit, as in 'price>=1000000 USD'.");
  return [
    ...earlier,
    { column, [sign === ">=" ? "min" : "max"]: Number(number), unit: value.endsWith("%") ? "%" : unit },
  ];
}
