import { join } from "node:path";
import { Decoders } from "../../decode/index.js";
import type { Points } from "../../evaluate/tally.js";
import { loadGraph } from "../../host/onnx.js";
import { FrameScorer } from "../../models/yang-mitchell/frame-scorer.js";
import { roleRowsOf } from "../../models/yang-mitchell/role-rows.js";
import { SequenceTagger } from "../../models/yang-mitchell/sequence-tagger.js";
import { Symbols } from "../../models/yang-mitchell/symbols.js";
import { CPU, graphFile } from "../../runtime/device.js";
import { fitNetworks, type RunSetup } from "./fit-networks.js";
import { frameExamples } from "./frame-examples.js";
import { BEST_PATHS, type RecipeChoices, recipesOf } from "./recipe.js";
import { relationalExamples } from "./relational-examples.js";
import { sequenceExamples } from "./sequence-examples.js";

/** How many examples each part has. */
type Counts = Record<string, number>;

export function fitSequence(setup: RunSetup, choices: RecipeChoices): Promise<{ counts: Counts }> {
  const roleRows = roleRowsOf(setup.corpus.lexicon.inventory);
  return fitNetworks(
    setup,
    { sequence: recipesOf(choices).sequence },
    {
      madeFrom: {},
      prepare: async (write) => ({
        counts: await write((sentences) => sequenceExamples(sentences, roleRows)),
        labels: { roleNames: roleRows.names },
      }),
    },
  );
}

/** @param syntax The id of the bundle whose trees the network reads. */
export function fitFrames(
  setup: RunSetup,
  choices: RecipeChoices,
  syntax: string,
): Promise<{ symbols: string[] }> {
  const { lexicon } = setup.corpus;
  return fitNetworks(
    setup,
    { frames: recipesOf(choices).frames },
    {
      madeFrom: { syntax },
      async prepare(write) {
        const symbols = new Symbols();
        await write((sentences, part) =>
          frameExamples(sentences, lexicon, part === "dev" ? symbols.closed() : symbols),
        );
        const labels = {
          unitFrames: lexicon.inventory.units.map(({ frame }) => lexicon.frameIndex(frame)),
          frameCount: lexicon.inventory.frames.length,
          symbolCount: symbols.list.length,
        };
        return { labels, symbols: symbols.list };
      },
    },
  );
}

/** Fits Rel and Seq+Rel, once the others are done. Also counts how many of dev's arguments are among the candidates. */
export function fitRelational(
  setup: RunSetup,
  choices: RecipeChoices,
  syntax: string,
  frameSymbols: readonly string[],
): Promise<{ symbols: string[]; candidates: Points }> {
  const { sequence, frames, rel, "seq-rel": integrated } = recipesOf(choices);
  const settings = { bestPaths: BEST_PATHS, spanShapes: choices.spanShapes };
  return fitNetworks(
    setup,
    { "seq-rel": integrated, rel },
    {
      madeFrom: { syntax, sequence, ...settings, ...(choices.wrongFrames && { frames }) },
      async prepare(write) {
        const graphOf = (name: string) =>
          loadGraph(join(setup.folder, name, "network", graphFile(name, CPU)), CPU.provider);
        const decoders = await Decoders.load();
        const tagger = new SequenceTagger(await graphOf("sequence"), decoders);
        const roleRows = roleRowsOf(setup.corpus.lexicon.inventory);
        const symbols = new Symbols();
        const frameScorer = choices.wrongFrames
          ? new FrameScorer(await graphOf("frames"), new Symbols(frameSymbols), setup.corpus.lexicon)
          : undefined;
        const teacher = { ...settings, tagger, decoders, roleRows, symbols, frameScorer };
        const candidates = { matched: 0, predicted: 0, gold: 0 };
        await write((sentences, part) =>
          part === "dev"
            ? relationalExamples(sentences, { ...teacher, symbols: symbols.closed() }, candidates)
            : relationalExamples(sentences, teacher),
        );
        const labels = { roleNames: roleRows.names, symbolCount: symbols.list.length };
        return { labels, symbols: symbols.list, candidates };
      },
    },
  );
}
