// FRAMESPAN_FUZZ_RUNS and FRAMESPAN_FUZZ_SEED make a longer or another run.
import fc from "fast-check";
import { FramespanError } from "../../src/errors.js";

export const SETTINGS = {
  seed: Number(process.env.FRAMESPAN_FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FRAMESPAN_FUZZ_RUNS ?? 100),
};

const piece = fc.oneof(
  { arbitrary: fc.string({ unit: "binary", maxLength: 2 }), weight: 1 },
  {
    arbitrary: fc.constantFrom(
      ..."\t\n\r \u00A0\u2028\uFEFF\u200B\u0301\u0085\"'`,;.!?-#=_\\[]{}():019“’İΣß🎉。",
    ),
    weight: 4,
  },
  {
    arbitrary: fc.constantFrom(
      ..."Mia left Dr. U.S. n't 's [1] -LRB- www. UNK null __proto__ 1-2 1e999".split(" "),
    ),
    weight: 2,
  },
);

export const prose = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));

/** A good file, with a few stretches replaced. */
export function damaged(sample: string) {
  const edit = fc.tuple(
    fc.integer({ min: 0, max: sample.length }),
    fc.nat(3),
    fc.oneof(piece, fc.constant("")),
  );
  return fc
    .array(edit, { maxLength: 4 })
    .map((edits) =>
      edits.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), sample),
    );
}

/** What a reader gives, or the message of its refusal. Any other error fails the test. */
export async function outcome<Result>(read: () => Result | Promise<Result>): Promise<Result | string> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof FramespanError) return error.message;
    throw error;
  }
}
