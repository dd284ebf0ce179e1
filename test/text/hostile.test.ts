import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Lexicon } from "../../src/lexicon/lexicon.js";
import { checkRecord } from "../../src/parser/input.js";
import { checkParseOptions } from "../../src/parser/options.js";
import { planSentences } from "../../src/parser/plan.js";

const lexicon = new Lexicon(JSON.parse(readFileSync("models/default/inventory.json", "utf8")));

const LENGTH = 40_000;
/** Several times what the slowest takes. Work that grew with the square of the length would take far longer. */
const MAX_SECONDS = 2;

test.each([
  ...'a . " * _ < ( é 的 😀'.split(" "),
  ...'a.|A. |1. |A\n|a-\n|<ref>|<b>|<a b=\'|{{a|[[|[1]|](/|#ab |\\n|&amp;|"a|!" Ab |/ab|www.'.split("|"),
])("a long run of %j is cut in little time", (piece) => {
  const record = checkRecord(piece.repeat(LENGTH / piece.length));
  const before = process.cpuUsage();
  const last = [...planSentences(record, checkParseOptions({}), lexicon)].at(-1)!;
  expect(process.cpuUsage(before).user / 1e6).toBeLessThan(MAX_SECONDS);
  expect(last.tokens.at(-1)!.end).toBe(record.text.trimEnd().length);
});
