// The `.fg` text format of the reference AD3 solver: the number of variables, the number of factors, one
// score a line, one `TYPE count literals…` a line, and a blank line. Graphs may follow each other.
import { badGraphScore, checkList, show } from "./checks.js";
import { FACTOR_TYPES, type Factor, type FactorGraph } from "./factor-graph.js";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INTEGER = /^[+-]?\d+$/;

/** The text of a `.fg` file. Scores keep all their digits. */
export function formatFactorGraphs(graphs: readonly FactorGraph[]): string {
  checkList("graphs", graphs);
  return graphs
    .map(({ scores, factors }, graph) => {
      const bad = Array.from(scores).findIndex((score) => !Number.isFinite(score));
      if (bad >= 0) throw badGraphScore(`graphs[${graph}].scores[${bad}]`, scores[bad]);
      const constraints = factors.map(
        ({ type, literals }) => `${type} ${literals.length} ${literals.join(" ")}`,
      );
      return `${[scores.length, factors.length, ...Array.from(scores), ...constraints].join("\n")}\n\n`;
    })
    .join("");
}

/** The graphs in the text of a `.fg` file. Blank lines, and comments from `#` on, are skipped. */
export function parseFactorGraphs(text: string): FactorGraph[] {
  if (typeof text !== "string")
    throw new TypeError(`Expected the text of a .fg file, as a string, but got ${show(text)}.`);
  const lines = new Lines(text);
  const graphs: FactorGraph[] = [];
  while (!lines.done) {
    const variableCount = lines.number("the number of variables", /^\d+$/);
    const factorCount = lines.number("the number of factors", /^\d+$/);
    const scores: number[] = [];
    while (scores.length < variableCount)
      scores.push(lines.number(`the score of variable ${scores.length + 1}`, DECIMAL));
    const factors: Factor[] = [];
    while (factors.length < factorCount) factors.push(readFactor(lines, variableCount));
    graphs.push({ scores, factors });
  }
  return graphs;
}

function readFactor(lines: Lines, variableCount: number): Factor {
  const [name, count, ...fields] = lines.next("a factor").split(/\s+/);
  const type = FACTOR_TYPES.find((known) => known === name!.toUpperCase());
  if (!type) throw lines.unexpected(`a factor of type ${FACTOR_TYPES.join(", ")}`);
  if (fields.length === 0 || Number(count) !== fields.length) {
    throw lines.unexpected("a factor's type, its number of literals, and that many literals");
  }
  const literals = fields.map((field) => (INTEGER.test(field) ? Number(field) : 0));
  const variables = new Set(
    literals.map(Math.abs).filter((variable) => variable >= 1 && variable <= variableCount),
  );
  if (variables.size < literals.length)
    throw lines.unexpected(`variables from 1 to ${variableCount}, each at most once,`);
  return { type, literals };
}

class Lines {
  readonly #lines: { text: string; number: number }[];
  #read = 0;

  constructor(text: string) {
    this.#lines = text
      .split(/\r\n?|\n/)
      .map((line, index) => ({ text: line.replace(/#.*/, "").trim(), number: index + 1 }))
      .filter((line) => line.text !== "");
  }

  get done(): boolean {
    return this.#read === this.#lines.length;
  }

  next(expected: string): string {
    if (this.done)
      throw new SyntaxError(
        `Expected ${expected} after line ${this.#lines.at(-1)!.number}, but the file ends.`,
      );
    return this.#lines[this.#read++]!.text;
  }

  number(expected: string, pattern: RegExp): number {
    const text = this.next(expected);
    if (!pattern.test(text)) throw this.unexpected(expected);
    return Number(text);
  }

  /** An error about the line last read. */
  unexpected(expected: string): SyntaxError {
    const { text, number } = this.#lines[this.#read - 1]!;
    const shown = text.length > 80 ? `${text.slice(0, 80)}…` : text;
    return new SyntaxError(`Expected ${expected} on line ${number}, but got ${JSON.stringify(shown)}.`);
  }
}
