import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { CACHE_FOLDER } from "../cache-folder.js";
import { parseAll } from "../evaluate/predict.js";
import { openBundle } from "../host/open-bundle.js";
import { Parser } from "../host/parser.js";
import { PIPELINE_VERSION } from "../parser/pipeline-version.js";
import { sha256 } from "../sha256.js";
import { type Offsets, type Span, spanOf } from "../text/span.js";
import type { TokenSyntax } from "../text/syntax.js";
import { tokenize } from "../text/tokenize.js";

/** How many sentences one file of the cache holds, and so how many a killed run loses. */
const PART_SIZE = 2000;

export interface ParsedText {
  tokens: Span[];
  syntax: TokenSyntax[];
}

/**
 * Gives each sentence its tokens, unless it has them, and the default bundle's tree. Trees are cached, so
 * that any later run on the same list of sentences has them at once.
 */
export async function addTrees<Sentence extends { text: string; tokens?: readonly Offsets[] }>(
  sentences: readonly Sentence[],
  report: (message: string) => void,
): Promise<(Omit<Sentence, "tokens"> & ParsedText)[]> {
  const model = (await openBundle()).id;
  const folder = join(CACHE_FOLDER, "trees");
  await mkdir(folder, { recursive: true });
  const parsed: (Omit<Sentence, "tokens"> & ParsedText)[] = [];
  let parser: Parser | undefined;
  try {
    for (let first = 0; first < sentences.length; first += PART_SIZE) {
      const part = sentences.slice(first, first + PART_SIZE);
      const records = part.map(({ text, tokens }) => ({
        text,
        tokens: tokens?.map((token) => spanOf(text, token)) ?? tokenize(text),
        targets: [],
      }));
      const path = join(folder, `${sha256(JSON.stringify([model, PIPELINE_VERSION, records]))}.json.gz`);
      if (!existsSync(path)) {
        report(
          `Parsing the syntax of sentences ${first + 1} to ${first + part.length} of ${sentences.length}.`,
        );
        parser ??= await Parser.load({ device: "cpu" });
        const trees = (await parseAll(parser, records)).map((document) =>
          (document.sentences[0]?.tokens ?? []).map(({ lemma, tag, head, relation }) => ({
            lemma,
            tag,
            head,
            relation,
          })),
        );
        const draft = `${path}.${randomUUID()}`;
        await writeFile(draft, gzipSync(JSON.stringify(trees)));
        await rename(draft, path);
      }
      const trees: TokenSyntax[][] = JSON.parse(gunzipSync(await readFile(path)).toString());
      for (const [index, sentence] of part.entries())
        parsed.push({ ...sentence, tokens: records[index]!.tokens, syntax: trees[index]! });
    }
  } finally {
    await parser?.close();
  }
  return parsed;
}
