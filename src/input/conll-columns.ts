import { FramespanError } from "../errors.js";
import { readLines } from "../files/read-lines.js";
import { MAX_TEXT_LENGTH } from "../parser/input.js";

const STANDARD_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split(" ");

/**
 * Rewrites CoNLL-U Plus, whose `# global.columns` lists the columns that it has and their order, as CoNLL-U.
 * Lines keep their numbers, and other text passes unchanged.
 */
export async function* inStandardColumns(
  chunks: AsyncIterable<string>,
  source: string,
): AsyncGenerator<string> {
  let columns: string[] | undefined;
  let word = 0;
  for await (const { number, text } of readLines(chunks, MAX_TEXT_LENGTH)) {
    const declared = /^\s*#\s*global\.columns\s*=(.*)/.exec(text)?.[1];
    // Where the form comes first, a row may begin with "#".
    const isRow =
      text.trim() !== "" && (!/^\s*#/.test(text) || (columns?.[0] === "FORM" && /^#\S*\t/.test(text)));
    word = isRow ? word + 1 : 0;
    if (declared !== undefined) {
      columns = declared.trim().toUpperCase().split(/\s+/);
      if (!columns.includes("FORM"))
        throw new FramespanError("INVALID_INPUT", `Line ${number} of ${source}: global.columns has no FORM.`);
      yield "#\n";
    } else if (columns && isRow) {
      const cells = text.split("\t");
      const standard = STANDARD_COLUMNS.map((name) => {
        const at = columns!.indexOf(name);
        return at >= 0 ? (cells[at] ?? "") : name === "ID" ? word : "_";
      });
      yield `${standard.join("\t")}\n`;
    } else {
      yield `${text}\n`;
    }
  }
}
