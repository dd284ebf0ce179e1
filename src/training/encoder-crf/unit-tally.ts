import { hasGap, type UnitCounts } from "../../models/encoder-crf/unit-features.js";
import type { AlignedSentence } from "../align.js";

/** Counts how the training data uses each lexical unit. */
export class UnitTally {
  readonly #counts = new Map<number, UnitCounts>();

  addFullText({ candidates }: AlignedSentence): void {
    for (const { tokens, units, gold } of candidates) {
      for (const unit of units) {
        if (gold) this.#raise(unit, gold.units.includes(unit) ? 0 : 2);
        else if (!hasGap(tokens)) this.#raise(unit, 1);
      }
    }
  }

  addExemplar({ candidates }: AlignedSentence): void {
    for (const unit of candidates.flatMap(({ gold }) => gold?.units ?? [])) this.#raise(unit, 3);
  }

  of(unit: number): UnitCounts {
    return this.#counts.get(unit) ?? [0, 0, 0, 0];
  }

  /**
   * The counts without those of a part. A training sentence gets the counts of the other documents only, so
   * that the network trusts them as far as they hold for a new document.
   */
  without(part: UnitTally): (unit: number) => UnitCounts {
    return (unit) => this.of(unit).map((count, kind) => count - part.of(unit)[kind]!) as UnitCounts;
  }

  #raise(unit: number, kind: 0 | 1 | 2 | 3): void {
    const counts = this.of(unit);
    counts[kind]++;
    this.#counts.set(unit, counts);
  }
}
