/** A value of a file, and where it stands. */
export interface Sighting {
  text: string;
  /** A value in the file's path has none. */
  line?: number;
}

/** Finds out which of some conventions, such as the orders of day and month, a whole column can be read by. */
export class ConventionFinder<Convention, Value> {
  /** Those that read every value that any of them reads. */
  left: readonly Convention[];
  /** How many values some convention reads. */
  count = 0;
  /** The first value that none reads. */
  misfit: Sighting | undefined;
  /** The first value that they read differently, or that only those already ruled out can read. */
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
