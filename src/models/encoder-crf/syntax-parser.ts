import type { Decoders } from "../../decode/index.js";
import type { Lemmatiser } from "../../lexicon/lemmatiser.js";
import { integerRows, integers, type Tensor } from "../../runtime/graph.js";
import type { Offsets } from "../../text/span.js";
import type { TokenSyntax } from "../../text/syntax.js";
import type { Encoding } from "./encoder.js";
import type { Graphs } from "./graphs.js";
import type { SyntaxLabels } from "./syntax-labels.js";

/** Gives tokens their tags and lemmas, and a dependency tree. */
export class SyntaxParser {
  constructor(
    private readonly graphs: Graphs,
    private readonly decoders: Decoders,
    private readonly labels: SyntaxLabels,
    private readonly lemmatiser: Lemmatiser,
  ) {}

  /** Parses the core of a window as one tree. Heads count from the start of the core. */
  async parse(
    encoding: Encoding,
    tokens: readonly string[],
    { start, end }: Offsets,
  ): Promise<TokenSyntax[]> {
    const { states, tags, lemmaRules, arcs } = await this.graphs.syntax({
      ...encoding,
      lengths: integers([tokens.length]),
    });
    const length = end - start;
    const coreArcs = new Float32Array(length * length);
    for (let token = 0; token < length; token++)
      coreArcs.set(scoresOf(arcs, start + token).subarray(start, end), token * length);
    const heads = this.decoders.bestTree({ length, arcs: coreArcs });
    const { relations } = await this.graphs.relations({
      states,
      pairs: encoding.pairs,
      heads: integerRows([tokens.map((_, token) => (heads[token - start] ?? 0) + start)]),
    });

    const { labels } = this;
    return tokens.slice(start, end).map((form, place) => {
      const head = heads[place]!;
      const token = start + place;
      const isRoot = head === place;
      const tag = best(scoresOf(tags, token), (index) => labels.tags[index]);
      return {
        lemma: this.lemmatiser.lemmaOf(form, tag, scoresOf(lemmaRules, token)),
        tag,
        head: isRoot ? null : head,
        relation: isRoot
          ? "root"
          : best(scoresOf(relations, token), (index) =>
              labels.relations[index] === "root" ? undefined : labels.relations[index],
            ),
      };
    });
  }
}

function scoresOf({ data, dims }: Tensor<Float32Array>, token: number): Float32Array {
  return data.subarray(token * dims[2]!, (token + 1) * dims[2]!);
}

/** The name of the best-scoring label, skipping those for which `nameOf` gives undefined. */
function best(scores: Float32Array, nameOf: (label: number) => string | undefined): string {
  let top = 0;
  for (let label = 1; label < scores.length; label++) if (scores[label]! > scores[top]!) top = label;
  let chosen = nameOf(top);
  if (chosen !== undefined) return chosen;
  let peak = Number.NEGATIVE_INFINITY;
  for (let label = 0; label < scores.length; label++) {
    const value = scores[label]! > peak ? nameOf(label) : undefined;
    if (value === undefined) continue;
    chosen = value;
    peak = scores[label]!;
  }
  return chosen ?? "";
}
