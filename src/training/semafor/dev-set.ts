import type { AnnotatedInstance } from "../../corpora/annotation.js";
import { Decoders } from "../../decode/index.js";
import { type Predictions, pairUp } from "../../evaluate/report.js";
import { SemevalScorer } from "../../evaluate/semeval.js";
import { type Scores, scoresOf, share } from "../../evaluate/tally.js";
import type { Lexicon } from "../../lexicon/lexicon.js";
import type { Labeller } from "../../models/semafor/labeller.js";
import { tokensUnder } from "../../text/span.js";
import { type DescribedInstance, type Describing, describeSentence, placeOf } from "./examples.js";
import type { ParsedSentence } from "./instances.js";

/** Held-out sentences with their features, to be labelled with gold frames after every epoch. */
export class DevSet {
  readonly #scorer: SemevalScorer;

  private constructor(
    readonly sentences: readonly ParsedSentence[],
    private readonly instances: DescribedInstance[][],
    private readonly lexicon: Lexicon,
    private readonly decoders: Decoders,
  ) {
    this.#scorer = new SemevalScorer(lexicon);
  }

  static async of(sentences: readonly ParsedSentence[], describing: Describing): Promise<DevSet> {
    const instances: DescribedInstance[][] = [];
    for (const sentence of sentences) instances.push(await describeSentence(sentence, describing, false));
    return new DevSet(sentences, instances, describing.lexicon, await Decoders.load());
  }

  /** The share of the filled roles whose span is a candidate. */
  get candidateRecall(): number {
    const found = this.instances
      .flat()
      .flatMap(({ spans, candidates }) =>
        spans.flatMap((span) => (span ? placeOf(span, candidates) >= 0 : [])),
      );
    return share(found.filter(Boolean).length, found.length);
  }

  score(labeller: Labeller): Scores {
    const sentences = pairUp(this.sentences, this.predict(labeller, false));
    return scoresOf(
      sentences.map(({ truth, guess }) => this.#scorer.points(truth, guess, "exact").arguments),
    );
  }

  predict(labeller: Labeller, withConfidence: boolean): Predictions {
    return new Map(
      this.sentences.map(({ id, tokens, frames }, sentence) => [
        id,
        this.instances[sentence]!.map(
          ({ tokens: target, frame, candidates, features }): AnnotatedInstance => {
            const { name, roles } = this.lexicon.inventory.frames[frame]!;
            const probabilities = withConfidence ? labeller.probabilities(features, frame) : undefined;
            return {
              frame: name,
              target: frames.findLast((gold) => tokensUnder(tokens, gold.target).join() === target.join())!
                .target,
              arguments: labeller.choose(features, frame, candidates, this.decoders).map((span) => ({
                role: roles[span.role]!.name,
                confidence: probabilities?.[placeOf(span, candidates) * (roles.length + 1) + span.role + 1],
                spans: [{ start: tokens[span.start]!.start, end: tokens[span.end - 1]!.end }],
              })),
            };
          },
        ),
      ]),
    );
  }
}
