import { expect, test } from "vitest";
import { type BeamAssignment, type BeamScores, Decoders } from "../../src/decode/index.js";
import { allSpanAssignments, overlap } from "./enumerate.js";
import { forSeeds, type Random, times } from "./random.js";

const decoders = await Decoders.load();

function randomScores(random: Random, roleCount: number, spanCount: number): BeamScores {
  const length = random.pick([6, 64, 65, 200]);
  const score = () => (random.next() < 0.15 ? -Infinity : random.between(-2, 2));
  return {
    roleCount,
    spans: times(spanCount, () => random.range(length)),
    scores: times(roleCount * (spanCount + 1), score),
  };
}

/** Extends every hypothesis in every way, sorts, and cuts. */
function plainBeam({ roleCount, spans, scores }: BeamScores, width: number): BeamAssignment[] {
  let beam: BeamAssignment[] = [{ score: 0, spans: [] }];
  for (let role = 0; role < roleCount; role++) {
    const row = role * (spans.length + 1);
    beam = beam
      .flatMap((old) => [
        { score: old.score + scores[row]!, spans: old.spans },
        ...spans.flatMap((span, s) =>
          old.spans.some((taken) => overlap(taken, span))
            ? []
            : { score: old.score + scores[row + s + 1]!, spans: [...old.spans, { ...span, role }] },
        ),
      ])
      .filter(({ score }) => score > -Infinity)
      .sort((a, b) => b.score - a.score)
      .slice(0, width);
  }
  return beam;
}

test("a beam wide enough for everything gives the k best assignments", () => {
  forSeeds(200, (random) => {
    const scores = randomScores(random, random.integer(0, 4), random.integer(0, 5));
    const k = random.pick([1, 5, 50]);
    expect(decoders.beamSearch(scores, { width: 1296, k })).toEqual(allSpanAssignments(scores).slice(0, k));
  });
});

test("a narrow beam keeps what sorting every extension would keep", () => {
  forSeeds(100, (random) => {
    const scores = randomScores(random, random.integer(1, 8), random.integer(1, 20));
    const width = random.pick([1, 3, 20]);
    expect(decoders.beamSearch(scores, { width, k: width })).toEqual(plainBeam(scores, width));
    expect(decoders.beamSearch(scores, { width })).toEqual(plainBeam(scores, width).slice(0, 1));
  });
});

test("the width is 100 by default", () => {
  // The best assignment leaves the first role empty, which ranks last among that role's options.
  const crowded = (spanCount: number): BeamScores => ({
    roleCount: 2,
    spans: times(spanCount, (s) => ({ start: 0, end: s + 1 })),
    scores: [0, ...times(spanCount, () => 1), 0, ...times(spanCount, () => 5)],
  });
  expect(decoders.beamSearch(crowded(99)).map(({ score }) => score)).toEqual([5]);
  expect(decoders.beamSearch(crowded(100)).map(({ score }) => score)).toEqual([1]);
});
