import { isPropBank } from "../../lexicon/propbank.js";
import { type UnitMatch, UnitMatcher } from "../../lexicon/unit-matcher.js";
import { plainForm } from "../../text/plain-form.js";
import { WordPieces } from "../../text/word-pieces.js";
import { readJson, readUtf8, settingsOf } from "../bundle.js";
import { candidateTargets } from "../candidate-targets.js";
import { compose } from "../compose.js";
import type { ScoredTarget, System, SystemContext } from "../system.js";
import { Tree } from "../tree.js";
import { type NetworkName, settingsSchema, symbolsFile, VOCABULARY_FILE } from "./files.js";
import { FrameScorer } from "./frame-scorer.js";
import { RelationalLabeller } from "./relational-labeller.js";
import { roleRowsOf } from "./role-rows.js";
import { wordsOf } from "./sequence-features.js";
import { SequenceTagger } from "./sequence-tagger.js";
import { Symbols } from "./symbols.js";

/**
 * Yang and Mitchell's own system. It borrows its trees from another bundle, and its targets too, except that
 * on PropBank it finds predicates itself.
 */
export async function load(context: SystemContext): Promise<System> {
  const { bundle, lexicon, decoders, readBytes, loadGraph } = context;
  const settings = settingsOf(bundle, settingsSchema);
  const symbolsOf = async (name: NetworkName) => new Symbols(await readJson(readBytes, symbolsFile(name)));

  const wordPieces = new WordPieces(await readUtf8(readBytes, VOCABULARY_FILE));
  const matcher = new UnitMatcher(lexicon.inventory);
  const { ofFrames } = roleRowsOf(lexicon.inventory);
  const frameScorer = new FrameScorer(await loadGraph("frames"), await symbolsOf("frames"), lexicon);
  const tagger = new SequenceTagger(await loadGraph("sequence"), decoders);
  const labeller =
    settings.labeller === "sequence"
      ? tagger
      : new RelationalLabeller(
          await loadGraph("relational"),
          await symbolsOf("relational"),
          tagger,
          settings,
        );

  return compose(context, ({ tokens, syntax }) => {
    const forms = tokens.map(plainForm);
    const words = wordsOf(tokens, wordPieces);
    const tree = new Tree(syntax);
    const score = (matches: readonly UnitMatch[]): Promise<ScoredTarget[]> =>
      Promise.all(matches.map((match) => frameScorer.score(words, match, tree)));
    const findTargets = (): Promise<ScoredTarget[]> =>
      score(
        candidateTargets(matcher.matches(forms), { core: { start: 0, end: forms.length }, syntax }, lexicon),
      );
    return {
      ...(isPropBank(lexicon.inventory) && { findTargets }),
      async scoreFrames(targets) {
        const scored = await score(
          targets.map((own) => ({ tokens: own, units: matcher.unitsOf(forms, own) })),
        );
        return scored.map(({ frames }) => frames);
      },
      scoreArguments: (targets) =>
        Promise.all(
          targets.map(({ tokens: target, frames }) =>
            labeller.label(
              words,
              target,
              frames.map((frame) => ofFrames[frame]!),
              tree,
            ),
          ),
        ),
    };
  });
}
