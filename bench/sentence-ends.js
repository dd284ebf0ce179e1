// Scores the ends of sentences on GUM's documents, rebuilt as raw text in three layouts. It loads no network.
//   node bench/sentence-ends.js --gum FOLDER [--split test] [--errors paragraphs]
// The end of a document is not scored. `--errors` prints each mistake in one layout.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Lexicon } from "../dist/lexicon/lexicon.js";
import { checkRecord } from "../dist/parser/input.js";
import { checkParseOptions } from "../dist/parser/options.js";
import { planSentences } from "../dist/parser/plan.js";

const { values } = parseArgs({
  options: {
    gum: { type: "string" },
    split: { type: "string", default: "test" },
    errors: { type: "string" },
  },
});
if (!values.gum) throw new Error("Give --gum, the folder that holds GUM's train, dev and test.");
const inventory = readFileSync(new URL("../models/default/inventory.json", import.meta.url), "utf8");
const lexicon = new Lexicon(JSON.parse(inventory));

/** The end of a sentence that has a stop, and then any closing marks and footnotes. */
const STOPPED = /[.?!…][ "'”’)\]]*(?:\[[^\]]*\] ?)*$/;

/**
 * Each layout keeps a paragraph's length, and parts it from the next in its own way.
 * @type {Record<string, (paragraph: string) => string>}
 */
const LAYOUTS = {
  paragraphs: (paragraph) => `${paragraph}\n\n`,
  lines: (paragraph) => `${paragraph}\n`,
  wrapped: (paragraph) => `${`${paragraph} `.replace(/(.{1,72}) /g, "$1\n")}\n`,
};

/**
 * The sentences of each paragraph of a CoNLL-U file.
 * @param {string} path
 */
function paragraphsOf(path) {
  return readFileSync(path, "utf8")
    .split(/^# newpar$/m)
    .map((block) => Array.from(block.matchAll(/^# text = (.*)/gm), ([, text = ""]) => text.trim()))
    .filter((sentences) => sentences.length > 0);
}

const folder = join(values.gum, values.split);
const documents = readdirSync(folder).map((name) => paragraphsOf(join(folder, name)));
for (const [layout, layOut] of Object.entries(LAYOUTS)) {
  let [right, spurious, missed, unmarked] = [0, 0, 0, 0];
  for (const paragraphs of documents) {
    let text = "";
    const gold = new Set();
    for (const sentences of paragraphs) {
      let end = text.length - 1;
      for (const sentence of sentences) {
        end += 1 + sentence.length;
        gold.add(end);
      }
      text += layOut(sentences.join(" "));
    }
    const planned = planSentences(checkRecord(text), checkParseOptions({}), lexicon);
    const found = new Set(Array.from(planned, ({ tokens }) => tokens.at(-1)?.end));
    for (const end of new Set([...gold, ...found])) {
      if (end === text.trimEnd().length) continue;
      if (gold.has(end) && found.has(end)) {
        right++;
        continue;
      }
      if (gold.has(end)) missed++;
      else spurious++;
      if (gold.has(end) && text[end] === " " && !STOPPED.test(text.slice(Math.max(0, end - 40), end)))
        unmarked++;
      const context = `${text.slice(Math.max(0, end - 50), end)}¦${text.slice(end, end + 40)}`;
      if (values.errors === layout)
        console.log(gold.has(end) ? "missed  " : "spurious", JSON.stringify(context));
    }
  }
  const f1 = (200 * right) / (2 * right + spurious + missed);
  console.log(
    `${layout}: F1 ${f1.toFixed(2)} (${right} right, ${spurious} spurious, ${missed} missed, of which ${unmarked} have no stop or line break)`,
  );
}
