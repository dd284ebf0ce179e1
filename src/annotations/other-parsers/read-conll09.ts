import type { AnnotatedArgument, AnnotatedInstance } from "../../corpora/annotation.js";
import { type ConllRow, notConll, readConllBlocks, wordRows } from "../../corpora/conll.js";
import type { Offsets } from "../../text/span.js";
import type { TokenSentence } from "./token-sentence.js";

const FORMAT = "open-sesame's CoNLL-2009";

const COLUMNS = { form: 1, sentence: 6, unit: 12, frame: 13, role: 14 };

/** Reads open-sesame's output, in which a sentence is repeated for each of its targets. */
export async function readConll09(chunks: AsyncIterable<string>, source: string): Promise<TokenSentence[]> {
  const sentences = new Map<string, TokenSentence>();
  for await (const block of readConllBlocks(chunks)) {
    const rows = wordRows(block, source, FORMAT, COLUMNS.role + 1);
    const number = rows[0]!.cells[COLUMNS.sentence]!;
    if (!/^\d{1,9}$/.test(number))
      throw notConll(block.line, source, FORMAT, "the sentence's number in column 7");
    const forms = rows.map(({ cells }) => cells[COLUMNS.form]!);
    const key = `${number}\t${forms.join("\t")}`;
    if (!sentences.has(key))
      sentences.set(key, {
        line: block.line,
        number: Number(number),
        tokens: forms.map(tokenOf),
        frames: [],
      });
    sentences.get(key)!.frames.push(...instancesOf(rows, source));
  }
  return [...sentences.values()];
}

/**
 * open-sesame writes UNK for a word outside its vocabulary. Under Python 3 its copy of FrameNet has each word
 * as a literal of bytes, such as `b'caf\xc3\xa9'`.
 */
function tokenOf(form: string): string | null {
  if (form === "UNK") return null;
  if (!/^b(['"]).+\1$/.test(form)) return form;
  const bytes = form
    .slice(2, -1)
    .replace(
      /\\x([\da-f]{2})|\\(.)/g,
      (_, code, plain) => plain ?? String.fromCharCode(Number.parseInt(code, 16)),
    );
  return Buffer.from(bytes, "latin1").toString();
}

/** One instance, or none for a block with no target. */
function instancesOf(rows: readonly ConllRow[], source: string): AnnotatedInstance[] {
  const target: Offsets[] = [];
  let frame: string | undefined;
  for (const [place, { line, cells }] of rows.entries()) {
    const named = cells[COLUMNS.frame]!;
    if (named === "_" && cells[COLUMNS.unit] === "_") continue;
    if (named === "_")
      throw notConll(line, source, FORMAT, "the target's frame in column 14, as frameid writes it");
    frame ??= named;
    if (named !== frame) throw notConll(line, source, FORMAT, "one frame in each block");
    target.push({ start: place, end: place + 1 });
  }
  return frame === undefined ? [] : [{ frame, target, arguments: argumentsOf(rows, source) }];
}

function argumentsOf(rows: readonly ConllRow[], source: string): AnnotatedArgument[] {
  const spansByRole = new Map<string, Offsets[]>();
  for (const [place, { line, cells }] of rows.entries()) {
    const label = cells[COLUMNS.role]!;
    if (label === "O") continue;
    if (!/^[BIS]-./.test(label))
      throw notConll(line, source, FORMAT, "O, or a role after B-, I- or S-, in column 15");
    const role = label.slice(2);
    const spans = spansByRole.get(role) ?? spansByRole.set(role, []).get(role)!;
    if (label.startsWith("I") && spans.at(-1)?.end === place) spans.at(-1)!.end++;
    else spans.push({ start: place, end: place + 1 });
  }
  return Array.from(spansByRole, ([role, spans]) => ({ role, spans }));
}
