import fc from "fast-check";
import { expect, test } from "vitest";
import { lineUp } from "../src/annotations/other-parsers/line-up.js";
import { readConll09 } from "../src/annotations/other-parsers/read-conll09.js";
import { readSemafor } from "../src/annotations/other-parsers/read-semafor.js";
import { annotationsIn } from "../src/annotations/read-annotations.js";
import { fromCodePoints } from "../src/input/from-code-points.js";
import { isBinary, isJson } from "../src/input/input-format.js";
import { INPUT_FORMATS, type InputFormat, readRecords } from "../src/input/read-records.js";
import { checkRecord, UnreadRecord } from "../src/parser/input.js";
import { splitSentences } from "../src/text/sentences.js";
import { SpeltText, spellingOf } from "../src/text/spelling.js";
import { tokenize } from "../src/text/tokenize.js";
import { chunksOf, sourceOf } from "./support/chunks.js";
import { collect } from "./support/cli.js";
import { damaged, outcome, prose, SETTINGS } from "./support/fuzz.js";

const CONLL =
  "# sent_id = a\n# text = Don't go.\n1-2\tDon't\n1\tDo\n2\tn't\n3\tgo\n4\t.\n\n1\tMia\t_\t_\t_\t_\t0\troot\t_\tSpaceAfter=No\n2\t!\n";
const TABLE = 'id,text,when,n\r\na,"Mia, ""M""\nleft",2024-03-05,"1,200.5"\r\nb,Go,13/01/2024,7\r\n';

const SAMPLES: Partial<Record<InputFormat, string>> = {
  jsonl:
    '{"id":1234567890123456789,"text":"🎉 Go","targets":[{"spans":[{"start":2,"end":4}]}]}\n{"text":"a","n":[1]}\n',
  json: '[{"id": NaN, "text": "Go ]"},\n "a", {"text": "b", "n": [1]}]',
  html: '<title>A</title><nav>B</nav><main><h1>Go &amp; see</h1><p hidden>a<br><sup><a href="#n">1</a></sup></main>',
  markdown: "---\ntitle: A\n---\n# Go\n\n- a *b*[^1]\n\n| c |\n|---|\n| d |\n",
  srt: "1\n00:00:01,000 --> 00:00:02,000\n- <i>Go</i>\n\n2\n00:00:02,000 --> 00:00:03,000\nnow.\n",
  eml: "From: a@example.org\nDate: 5 Mar 2024 10:00 +0000\n\nGo.\n\nOn 4 March, B wrote:\n> Stay.\n",
  csv: TABLE,
  tsv: TABLE.replaceAll(",", "\t"),
  conllu: CONLL,
  conllx: CONLL.replace(/#.*\n/g, ""),
};

test.each([...INPUT_FORMATS.filter((format) => !isBinary(format)), undefined])(
  "input as %s gives records or a clear error, however its bytes arrive",
  (format) => {
    const content = format
      ? SAMPLES[format]
        ? damaged(SAMPLES[format])
        : prose
      : fc.oneof(prose, ...Object.values(SAMPLES).map(damaged));
    const property = fc.asyncProperty(content, fc.integer({ min: 1, max: 9 }), async (content, step) => {
      const read = (size?: number) =>
        outcome(() => collect(readRecords(sourceOf("a", content, size), { format, plainFormat: "text" })));
      const records = await read();
      // A NUL is refused when it arrives, which may be after another fault.
      if (!content.includes("\0")) expect(await read(step)).toEqual(records);
      if (typeof records === "string") return;
      for (const record of records.filter((each) => !(each instanceof UnreadRecord))) {
        // Offsets that a reader works out itself are always sound.
        if (format && !isJson(format)) checkRecord(record);
        else await outcome(() => JSON.stringify(checkRecord(fromCodePoints(record))));
      }
    });
    return fc.assert(property, SETTINGS);
  },
);

const GOLD = [{ id: "1", text: "Mia left .", frames: [] }];
const SPANS = '[{"start":1,"end":2}]';

test.each([
  [
    "SEMAFOR",
    readSemafor,
    `{"frames":[{"target":{"name":"A","spans":${SPANS}},"annotationSets":[{"frameElements":[{"name":"B","spans":${SPANS}}]}]}],"tokens":["Mia","left","."]}`,
  ],
  [
    "open-sesame",
    readConll09,
    ["1 UNK ~ _ _ B-B", "2 b'left' ~ a.v A I-B", "3 . ~ _ _ O"]
      .join("\n")
      .replaceAll("~", "_ _ _ _ 0 _ _ _ _ _")
      .replaceAll(" ", "\t"),
  ],
])("the output of %s gives spans within the gold text, or a clear error", async (_, read, sample) => {
  const instancesOf = async (content: string) =>
    lineUp(await read(chunksOf(content), "a"), GOLD, "a").get("1") ?? [];
  expect(await instancesOf(sample)).toHaveLength(1);
  const property = fc.asyncProperty(damaged(sample), async (content) => {
    const instances = await outcome(() => instancesOf(content));
    if (typeof instances === "string") return;
    const spans = instances.flatMap((each) => [
      ...each.target,
      ...each.arguments.flatMap(({ spans }) => spans),
    ]);
    expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= 10))).toEqual([]);
  });
  await fc.assert(property, SETTINGS);
});

test("annotations give spans within their text, or a clear error", () => {
  const sample = `{"id":1,"text":"Mia","sentences":[{"start":0,"end":3,"frames":[{"frame":"A","target":${SPANS}}]}]}`;
  const property = fc.asyncProperty(damaged(sample), async (content) => {
    const records = await outcome(() => annotationsIn(chunksOf(content), "a"));
    for (const { text, frames } of typeof records === "string" ? [] : records) {
      const spans = frames.flatMap(({ target }) => target);
      expect(spans.filter(({ start, end }) => start >= end || end > (text?.length ?? end))).toEqual([]);
    }
  });
  return fc.assert(property, SETTINGS);
});

test("sentences hold every token once, and tokens are offsets that the parser takes", () => {
  const property = fc.property(prose, fc.nat(60), fc.nat(20), (text, start, length) => {
    const tokens = tokenize(text);
    checkRecord({ text, tokens });
    const sentences = [...splitSentences(text, tokens, [{ start, end: start + length }])];
    expect(sentences.flat()).toEqual(tokens);
    const cuts = sentences.slice(1).map(([first]) => first!.start);
    expect(cuts.filter((cut) => cut > start && cut < start + length)).toEqual([]);
  });
  fc.assert(property, { ...SETTINGS, numRuns: 5 * SETTINGS.numRuns });
});

test("our own tokens are found again in their text", () => {
  const property = fc.property(prose, (text) => {
    const spellings = tokenize(text).map((token) => spellingOf(token.text));
    expect(new SpeltText(text).locate(spellings)).toHaveLength(spellings.length);
  });
  fc.assert(property, { ...SETTINGS, numRuns: 5 * SETTINGS.numRuns });
});

// At these sizes a reader that takes quadratic time would run for many minutes.
test.each([
  ["csv", "quotes that close and open on every line", `a,text\n${'x","y\n'.repeat(20_000)}`, 20_000],
  [
    "conllu",
    "names that differ only in spacing",
    `${Array.from({ length: 2 ** 15 }, (_, n) => `# a${n.toString(2).replaceAll("0", " ").replaceAll("1", "_")}b = 1\n`).join("")}1\ta`,
    1,
  ],
] as const)("%s with %s is read to its end", async (format, _, content, count) => {
  expect(await collect(readRecords(sourceOf("a", content), { format, plainFormat: "text" }))).toHaveLength(
    count,
  );
});

test("a record nested too deep to be written back is refused, and spoils no other", async () => {
  const content = `{"text":"a","n":${"[".repeat(50_000)}${"]".repeat(50_000)}}\n{"text":"b"}`;
  expect(await collect(readRecords(sourceOf("a.jsonl", content), { plainFormat: "text" }))).toMatchObject([
    { error: { code: "INPUT_TOO_LARGE" } },
    { text: "b" },
  ]);
});
