import { readFile } from "node:fs/promises";
import { plainForm } from "../../text/plain-form.js";
import { moved } from "../../text/span.js";
import { WordPieces } from "../../text/word-pieces.js";
import { pathIn, readJson, settingsOf } from "../bundle.js";
import type { Passage, System, SystemContext } from "../system.js";
import { ArgumentScorer } from "./argument-scorer.js";
import { FILES } from "./files.js";
import { encoderFeeds, loadGraphs } from "./graphs.js";
import { settingsSchema } from "./settings.js";
import { SyntaxParser } from "./syntax-parser.js";
import { TargetScorer } from "./target-scorer.js";
import { encoderInputOf, windowsOf } from "./window.js";

/** The default model: Yang and Mitchell's method on an encoder that runs once for each sentence. */
export async function load({ bundle, lexicon, decoders, device }: SystemContext): Promise<System> {
  const settings = settingsOf(bundle, settingsSchema);
  const wordPieces = new WordPieces(await readFile(pathIn(bundle, FILES.vocabulary), "utf8"));
  const graphs = await loadGraphs(bundle, device);
  const targetScorer = new TargetScorer(graphs, lexicon, await readJson(bundle, FILES.unitCounts));
  const syntaxParser = new SyntaxParser(graphs, decoders, await readJson(bundle, FILES.syntaxLabels));
  const argumentScorer = new ArgumentScorer(graphs, decoders, settings, lexicon);

  async function* read(tokens: readonly string[]): AsyncGenerator<Passage> {
    const forms = tokens.map(plainForm);
    const pieces = forms.map((form) => wordPieces.of(form));
    for (const { start, end, core } of windowsOf(pieces.map((row) => row.length))) {
      const input = encoderInputOf(tokens.slice(start, end), pieces.slice(start, end), wordPieces);
      const encoding = await graphs.encoder(encoderFeeds(input));
      const inWindow = (target: number[]): number[] =>
        target.filter((token) => token < end).map((token) => token - start);
      const ownCore = moved(core, -start);
      const syntax = await syntaxParser.parse(encoding, tokens.slice(start, end), ownCore);
      const window = {
        encoding,
        forms: forms.slice(start, end),
        core: ownCore,
        syntax,
      };
      yield {
        core,
        syntax,
        async scoreTargets(given) {
          const odds = await targetScorer.score(window, given?.map(inWindow));
          return odds.map((target) => ({ ...target, tokens: target.tokens.map((token) => token + start) }));
        },
        async scoreArguments(targets) {
          const local = targets.map((target) => ({ ...target, tokens: inWindow(target.tokens) }));
          const odds = await argumentScorer.score(encoding, local);
          return odds.map((target) => ({ ...target, spans: target.spans.map((span) => moved(span, start)) }));
        },
      };
    }
  }
  return { read };
}
