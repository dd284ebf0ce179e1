import { parse as parseCsv } from "csv-parse/sync";
import { SaxesParser } from "saxes";
import { beforeAll, expect, test } from "vitest";
import { lineUp } from "../../src/annotations/other-parsers/line-up.js";
import { readConll09 } from "../../src/annotations/other-parsers/read-conll09.js";
import { readSemafor } from "../../src/annotations/other-parsers/read-semafor.js";
import { type Document, type FailedRecord, Parser } from "../../src/index.js";
import { OUTPUTS, type OutputFormat } from "../../src/output/formats.js";
import type { OutputOptions } from "../../src/output/output.js";
import type { Part } from "../../src/parser/parts.js";
import { type Offsets, wordsOf } from "../../src/text/span.js";
import { chunksOf } from "../support/chunks.js";
import { collect, framespan, jsonLines } from "../support/cli.js";
import { AWKWARD, instancesOf } from "../support/documents.js";

type Results = (Part | FailedRecord)[];
type Row = Record<string, string>;

let parts: Results;
let documents: Document[];

beforeAll(async () => {
  const parser = await Parser.load({ workers: 1 });
  const records = [
    ...AWKWARD.filter(({ id }) => id !== "run-on").map(({ id, text }) => ({ id, text })),
    { id: "long", text: "Mia bought a bike. Oh! ".repeat(5) },
  ];
  parts = await collect(parser.parseInParts(records, {})).finally(() => parser.close());
  documents = jsonLines(await written("jsonl", parts));
});

async function written(format: OutputFormat, results: Results, options: Partial<OutputOptions> = {}) {
  const defaults = {
    offsets: "utf16",
    sentences: "find",
    hasAlternatives: false,
    columns: [],
    colour: false,
  } as const;
  const { opening = "", write, closing = "" } = await OUTPUTS[format]({ ...defaults, ...options });
  return opening + results.flatMap((part) => [...write(part)]).join("") + closing;
}

const rowsOf = (csv: string): Row[] => parseCsv(csv, { columns: true, bom: true });

const pairs = (spans: readonly Offsets[], origin = 0) =>
  spans.map(({ start, end }) => [start - origin, end - origin]);

const ROLESET = /\.(\d+|XX|LV)$/;

const squeezed = (text: string) => text.replace(/[\s…]/g, "");

/** Each instance as its frame and its target's words, and then each role with its words. */
const inWords = () =>
  documents
    .flatMap(instancesOf)
    .map(({ frame, target, arguments: filled }) =>
      [[frame, target] as const, ...filled.map(({ role, spans }) => [role, spans] as const)].map(
        ([name, spans]) => [name, squeezed(spans.map(({ text }) => text).join(""))],
      ),
    );

test.each([
  ["semafor", readSemafor],
  ["conll09", readConll09],
] as const)("%s reads back as the Documents' instances", async (format, read) => {
  const gold = documents
    .flatMap(({ sentences }) => sentences)
    .map((each, id) => ({ ...each, id: String(id) }));
  const found = lineUp(await read(chunksOf(await written(format, parts)), "file"), gold, "file");
  expect(gold.flatMap(({ frames }) => frames).length).toBeGreaterThan(30);
  for (const { id, text, start, frames } of gold) {
    expect(
      (found.get(id) ?? []).map((instance) => [
        instance.frame,
        pairs(wordsOf(text, instance.target)),
        instance.arguments.map(({ role, spans }) => [role, pairs(spans)]),
      ]),
    ).toEqual(
      frames.map((instance) => [
        instance.frame,
        pairs(instance.target, start),
        instance.arguments.map(({ role, spans }) => [role, pairs(spans, start)]),
      ]),
    );
  }
});

test.each(["utf16", "codepoints"] as const)(
  "CSV has the Documents' arguments, with offsets in %s",
  async (offsets) => {
    const expected = (jsonLines(await written("jsonl", parts, { offsets })) as Document[]).flatMap(
      (document) =>
        instancesOf(document).flatMap(({ frame, confidence, target, arguments: filled }, instance) =>
          (filled.length > 0 ? filled : [undefined]).map((argument) => ({
            document_id: document.id,
            instance: String(instance),
            frame,
            frame_confidence: String(confidence),
            target_spans: JSON.stringify(pairs(target)),
            role: argument?.role ?? "",
            argument_start: String(argument?.spans[0]?.start ?? ""),
            argument_spans: argument ? JSON.stringify(pairs(argument.spans)) : "",
          })),
        ),
    );
    expect(rowsOf(await written("csv", parts, { offsets }))).toMatchObject(expected);
  },
);

test("the page has the Documents' sentences and instances, and no element but its own", async () => {
  const page = await written("html", parts);
  const reader = new SaxesParser();
  const [open, seen, sentences] = [[] as string[], new Set<string>(), [] as string[]];
  const instances: Map<string, string>[] = [];
  let [frame, words] = ["", ""];
  const add = (name: string, text: string) =>
    instances.at(-1)!.set(name, (instances.at(-1)!.get(name) ?? "") + squeezed(text));
  reader.on("opentag", ({ name }) => {
    open.push(name);
    seen.add(name);
    if (name === "section") sentences.push("");
    if (name === "mark") words = "";
  });
  reader.on("closetag", () => void open.pop());
  reader.on("text", (text) => {
    const within = (...names: string[]) => names.every((name) => open.includes(name));
    if (within("section", "p")) sentences.push(sentences.pop() + squeezed(text));
    if (within("span") || within("ul")) return;
    if (open.at(-1) === "dt") {
      frame = text.trim();
      instances.push(new Map([[`frame ${frame}`, ""]]));
    }
    if (within("dd", "b")) add(`frame ${frame}`, text);
    if (within("dd", "mark", "small")) add(text, words);
    else words += text;
  });
  reader.write(page.slice(page.indexOf("<body>"), page.indexOf("</html>"))).close();
  expect(sentences).toEqual(documents.flatMap((each) => each.sentences.map(({ text }) => squeezed(text))));
  const shown = instances.map((each) => [...each].map(([name, text]) => [name.replace("frame ", ""), text]));
  expect(shown.filter(([title]) => !ROLESET.test(title![0]!))).toEqual(inWords());
  expect("b bdi body dd dl dt h1 h2 li mark p section small span ul".split(" ")).toEqual(
    expect.arrayContaining([...seen]),
  );
});

test("the pretty format has the Documents' instances", async () => {
  const lines = (await written("pretty", parts)).matchAll(
    /^ {2,4}(\S+) +\d\.\d\d {2}(.*?)(?: {2}[(→].*)?$/gm,
  );
  const shown = Array.from(lines, ([, name, words]) => [name!, squeezed(words!)]);
  expect(shown.filter(([name]) => !ROLESET.test(name!) && !/^(R-)?ARG/.test(name!))).toEqual(
    inWords().flat(),
  );
});

const FAILED = { id: "<i>", error: { code: "INVALID_INPUT", message: "No <text>." } } as const;

/** One sentence, with a target that has a gap and an argument in two pieces. */
function handWritten(metadata = {}): Part {
  const text = "=A1 who gave a\tb it up";
  const span = (start: number, end: number) => ({ start, end, text: text.slice(start, end) });
  const tokens = [span(0, 3), span(4, 7), span(8, 12), span(13, 16), span(17, 19), span(20, 22)].map(
    (token, place) => ({
      ...token,
      lemma: place === 2 ? "give" : token.text,
      tag: place === 2 ? "VERB" : "X",
      head: place === 2 ? null : 2,
      relation: "dep",
    }),
  );
  const filler = (role: string, ...spans: ReturnType<typeof span>[]) =>
    ({ role, coreType: "Core", confidence: 0.5, spans, head: tokens[0]!, fillers: [] }) as const;
  const instance = {
    ...{ frame: "Giving", lexicalUnit: null, confidence: 0.75, negated: false, modal: null, voice: null },
    ...{ happened: null, cue: null },
    target: [span(8, 12), span(20, 22)],
    arguments: [filler("Donor", span(0, 3), span(4, 7)), filler("Theme", span(13, 19))],
  };
  const sentences = [{ ...span(0, 22), tokens, frames: [instance], predicates: [] }];
  return { record: { id: "@a", text, metadata, model: "m" }, sentences, opens: true, closes: true };
}

test("SEMAFOR's format counts tokens, and keeps a line for a failed or a blank sentence", async () => {
  const results = [FAILED, { ...handWritten(), sentences: [] }, handWritten()];
  const [failed, blank, { frames }] = jsonLines(await written("semafor", results, { sentences: "given" }));
  expect([failed, blank]).toEqual([
    { frames: [], tokens: [], ...FAILED },
    { frames: [], tokens: [] },
  ]);
  const span = (start: number, end: number, text: string) => ({ start, end, text });
  expect(frames).toEqual([
    {
      target: { name: "Giving", spans: [span(2, 3, "gave"), span(5, 6, "up")] },
      annotationSets: [
        {
          rank: 0,
          score: 0.75,
          frameElements: [
            { name: "Donor", spans: [span(0, 1, "=A1"), span(1, 2, "who")] },
            { name: "Theme", spans: [span(3, 5, "a\tb it")] },
          ],
        },
      ],
    },
  ]);
});

test("open-sesame's format has 15 columns, and a failed record keeps its number", async () => {
  expect((await written("conll09", [FAILED, handWritten()])).replaceAll("\t", "|")).toBe(
    `1|=A1|_|=A1|_|X|1|_|_|3|_|dep|_|_|S-Donor
2|who|_|who|_|X|1|_|_|3|_|dep|_|_|S-Donor
3|gave|_|give|_|VERB|1|_|_|0|_|dep|give up.v|Giving|O
4|a b|_|a b|_|X|1|_|_|3|_|dep|_|_|B-Theme
5|it|_|it|_|X|1|_|_|3|_|dep|_|_|I-Theme
6|up|_|up|_|X|1|_|_|3|_|dep|give up.v|Giving|O

`,
  );
});

test("no cell of CSV is a formula, and metadata is kept whole and in the columns asked for", async () => {
  const metadata = { Note: "=1+1", tags: ["a"], score: -1 };
  const [row] = rowsOf(
    await written("csv", [handWritten(metadata)], { columns: ["note", "tags", "score", "toString"] }),
  );
  expect(row).toMatchObject({
    document_id: "'@a",
    target: "gave … up",
    argument: "'=A1 who",
    head_lemma: "'=A1",
    sentence_text: "'=A1 who gave a\tb it up",
    metadata: JSON.stringify(metadata),
    "metadata.note": "'=1+1",
    "metadata.tags": '["a"]',
    "metadata.score": "-1",
    "metadata.toString": "",
  });
});

test("markup stays text, in a sentence, an id, metadata and an error", async () => {
  const page = await written("html", [...parts, FAILED, handWritten({ "<u>": ["</p><img>"] })]);
  expect(page).not.toMatch(/<(script|i|u|img|text)\b/);
  expect(page).toContain("<h2>&lt;i&gt;</h2>");
  const { text } = AWKWARD.find(({ id }) => id === "markup")!;
  const rows = rowsOf(await written("csv", parts)).filter((row) => row.document_id === "markup");
  expect(new Set(rows.map((row) => row.sentence_text))).toEqual(new Set([text]));
  expect(rows.flatMap(Object.values).filter((cell) => /^\s*[=+@-]/.test(cell))).toEqual([]);
});

test("a given target that reaches past its sentence is drawn within it", async () => {
  const part = handWritten();
  part.sentences[0]!.frames[0]!.target = [{ start: 20, end: 23, text: "up " }];
  expect(await written("html", [part])).toContain("<b>up</b></dd>");
});

test("the command takes each CoNLL sentence whole, and counts its offsets once", async () => {
  const input = "1\t🎉\n2\tGo\n3\t.\n4\tMia\n5\tbought\n6\tit\n";
  const flags = "--input-format conllx --format csv --offsets codepoints --column absent --workers 1";
  const { stdout, stderr } = await framespan(["parse", ...flags.split(" ")], { input });
  expect(rowsOf(stdout).find(({ target }) => target === "bought")).toMatchObject({
    target_spans: "[[11,17]]",
    sentence_text: "🎉 Go . Mia bought it",
  });
  expect(stderr).toContain('No record has "absent"');
});
