import { Lemmatiser } from "../../lexicon/lemmatiser.js";
import { release } from "../../runtime/graph.js";
import { plainForm } from "../../text/plain-form.js";
import { moved } from "../../text/span.js";
import { WordPieces } from "../../text/word-pieces.js";
import { readJson, readUtf8, settingsOf } from "../bundle.js";
import type { SentenceWindow, System, SystemContext } from "../system.js";
import { shiftWindow } from "../windows.js";
import { ArgumentScorer } from "./argument-scorer.js";
import { loadEncoder } from "./encoder.js";
import { FILES } from "./files.js";
import { loadGraphs } from "./graphs.js";
import { findMentions } from "./mention-scorer.js";
import { PredicateScorer } from "./predicate-scorer.js";
import { settingsSchema } from "./settings.js";
import type { SyntaxLabels } from "./syntax-labels.js";
import { SyntaxParser } from "./syntax-parser.js";
import { TargetScorer } from "./target-scorer.js";
import { encoderInputOf, windowsOf } from "./window.js";

/** The default model: Yang and Mitchell's method on an encoder that runs once for each sentence. */
export async function load(context: SystemContext): Promise<System> {
  const { bundle, lexicon, decoders, readBytes, loadGraph } = context;
  const settings = settingsOf(bundle, settingsSchema);
  const wordPieces = new WordPieces(await readUtf8(readBytes, FILES.vocabulary));
  const encode = await loadEncoder(bundle, context);
  const graphs = await loadGraphs(bundle, loadGraph);
  const targetScorer = new TargetScorer(
    graphs,
    lexicon,
    await readJson(readBytes, FILES.unitCounts),
    settings,
  );
  const labels = await readJson<SyntaxLabels>(readBytes, FILES.syntaxLabels);
  const lemmatiser = new Lemmatiser(labels.lemmaRules, labels.lemmas, lexicon, (word) =>
    wordPieces.hasWord(word),
  );
  const syntaxParser = new SyntaxParser(graphs, decoders, labels, lemmatiser);
  const { predicates, mentions, "mention-spans": mentionSpans } = graphs;
  const predicateScorer = predicates && new PredicateScorer({ ...graphs, predicates }, lexicon.rolesets);
  const mentionGraphs = mentions && mentionSpans && { mentions, "mention-spans": mentionSpans };
  const argumentScorer = new ArgumentScorer(graphs, decoders, settings, lexicon);

  async function* read(tokens: readonly string[]): AsyncGenerator<SentenceWindow> {
    const forms = tokens.map(plainForm);
    const pieces = forms.map((form) => wordPieces.of(form));
    for (const { start, end, core } of windowsOf(pieces.map((row) => row.length))) {
      const input = encoderInputOf(tokens.slice(start, end), pieces.slice(start, end), wordPieces);
      const encoding = await encode(input);
      try {
        const ownCore = moved(core, -start);
        const syntax = await syntaxParser.parse(encoding, tokens.slice(start, end), ownCore);
        const encoded = { encoding, forms: forms.slice(start, end), core: ownCore, syntax };
        const found = (await predicateScorer?.score(encoded)) ?? [];
        const window: SentenceWindow = {
          core: ownCore,
          syntax,
          scoreTargets: (given) => targetScorer.score(encoded, found, given),
          scoreArguments: (targets) => argumentScorer.score(encoding, targets),
          predicates: found,
          findMentions: mentionGraphs && (() => findMentions(mentionGraphs, encoded)),
        };
        yield end - start === tokens.length ? window : shiftWindow(window, start, end - start);
      } finally {
        release(encoding);
      }
    }
  }
  return { read };
}
