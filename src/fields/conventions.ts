/** A value of a file, and where it stands. */
export interface Sighting {
  text: string;
  /** Such as "Line 3 of a.csv". */
  place: string;
}

/**
 * Infers the convention that a column is written in, such as its order of day and month, by ruling out those
 * that some value does not fit.
 */
export class ConventionFinder<Convention, Value> {
  /** The conventions not yet ruled out. A value that fits none rules out none. */
  left: readonly Convention[];
  /** How many values fit at least one convention. */
  count = 0;
  /** The first value that fits no convention. */
  misfit: Sighting | undefined;
  /**
   * A value that shows the column to be ambiguous or inconsistent: the conventions left read it differently,
   * or it fits none of them.
   */
  dispute: Sighting | undefined;

  constructor(
    private readonly conventions: readonly Convention[],
    readonly read: (text: string, convention: Convention) => Value | undefined,
  ) {
    this.left = conventions;
  }

  add(sighting: Sighting): void {
    const values = new Map(this.conventions.map((each) => [each, this.read(sighting.text, each)]));
    const fitting = this.conventions.filter((each) => values.get(each) !== undefined);
    if (fitting.length === 0) {
      this.misfit ??= sighting;
      return;
    }
    this.count++;
    const hadAny = this.left.length > 0;
    this.left = this.left.filter((each) => fitting.includes(each));
    if (hadAny && this.left.length === 0) this.dispute = sighting;
    if (new Set(this.left.map((each) => values.get(each))).size > 1) this.dispute ??= sighting;
  }

  /** The convention to read by, unless the column leaves it open or contradicts itself. */
  get settled(): Convention | undefined {
    return this.left.length === 1 || !this.dispute ? this.left[0] : undefined;
  }
}
