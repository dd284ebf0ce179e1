import { badTableScore, checkInteger, checkList, checkShape, checkSize } from "./checks.js";
import { LIMITS } from "./limits.js";
import { type RoleRange, type TokenRange, writeRanges } from "./range.js";
import type { Address, Wasm } from "./wasm.js";

/**
 * A linear-chain CRF over the L = 2 · roleCount + 1 BIO labels: 0 is O, 2r + 1 is B of role r, and 2r + 2 is
 * its I. The decoders enforce BIO order themselves. Scores are read as 32-bit floats, and -Infinity forbids.
 */
export interface CrfScores {
  /** The number of tokens. */
  length: number;
  roleCount: number;
  /** [length, L] */
  emissions: ArrayLike<number>;
  /** [L from, L to] */
  transitions: ArrayLike<number>;
  /** [L]: added for the first token's label. */
  start?: ArrayLike<number>;
  /** [L]: added for the last token's label. */
  end?: ArrayLike<number>;
}

export interface CrfPath {
  score: number;
  /** [length]. The paths of one call share a buffer. */
  labels: Int32Array;
  /** The arguments that the labels spell, from left to right. */
  spans: RoleRange[];
}

export function bestPaths(wasm: Wasm, scores: CrfScores, k: number): CrfPath[] {
  checkInteger("k", k, 1, LIMITS.hypotheses);
  checkShapes(scores);
  const { length } = scores;
  checkSize("labels in all paths", k * length, LIMITS.cells);
  const input = wasm.exports.reserve(4 * inputSize(scores));
  const result = wasm.exports.bestPaths(writeChain(wasm, scores, input), k) >> 2;

  const { ints, doubles } = wasm.views();
  const count = ints[result]!;
  const firstScore = ints[result + 1]! >> 3;
  const firstLabel = ints[result + 2]! >> 2;
  const { buffer } = ints.slice(firstLabel, firstLabel + count * length);
  const paths: CrfPath[] = [];
  for (let rank = 0; rank < count; rank++) {
    paths.push({
      score: doubles[firstScore + rank]!,
      labels: new Int32Array(buffer, 4 * rank * length, length),
      spans: spansOf(ints, firstLabel + rank * length, length),
    });
  }
  return paths;
}

export function logPartition(wasm: Wasm, scores: CrfScores): number {
  checkShapes(scores);
  return wasm.exports.logPartition(writeChain(wasm, scores, wasm.exports.reserve(4 * inputSize(scores))));
}

export function tokenMarginals(wasm: Wasm, scores: CrfScores): Float32Array {
  checkShapes(scores);
  const chain = writeChain(wasm, scores, wasm.exports.reserve(4 * inputSize(scores)));
  return readMarginals(wasm, wasm.exports.tokenMarginals(chain), scores.emissions.length);
}

export function spanMarginals(wasm: Wasm, scores: CrfScores, spans?: readonly TokenRange[]): Float32Array {
  checkShapes(scores);
  if (spans !== undefined) checkList("spans", spans);
  const { length } = scores;
  const count = spans ? spans.length : (length * (length + 1)) / 2;
  const cells = count * (scores.roleCount + 1);
  checkSize("span marginals", cells, LIMITS.cells);
  const list = wasm.exports.reserve(8 * count + 4 * inputSize(scores));
  if (spans) writeRanges(spans, length, wasm.views().ints, list >> 2);
  else writeAllRanges(length, wasm.views().ints, list >> 2);
  const chain = writeChain(wasm, scores, list + 8 * count);
  return readMarginals(wasm, wasm.exports.spanMarginals(chain, list, count), cells);
}

function checkShapes({ length, roleCount, emissions, transitions, start, end }: CrfScores): void {
  checkInteger("length", length, 0, LIMITS.tokens);
  checkInteger("roleCount", roleCount, 0, LIMITS.roles);
  const labels = 2 * roleCount + 1;
  checkSize("emissions", length * labels, LIMITS.cells);
  checkShape("emissions", emissions, length, labels);
  checkShape("transitions", transitions, labels, labels);
  if (start) checkShape("start", start, 1, labels);
  if (end) checkShape("end", end, 1, labels);
}

function inputSize({ length, roleCount }: CrfScores): number {
  const labels = 2 * roleCount + 1;
  return (length + labels + 2) * labels;
}

function writeChain(wasm: Wasm, scores: CrfScores, input: Address): Address {
  const { floats } = wasm.views();
  const labels = 2 * scores.roleCount + 1;
  const transitions = (input >> 2) + scores.length * labels;
  const start = transitions + labels * labels;
  floats.set(scores.emissions, input >> 2);
  floats.set(scores.transitions, transitions);
  for (let i = 0; i < 2 * labels; i++) floats[start + i] = 0;
  if (scores.start) floats.set(scores.start, start);
  if (scores.end) floats.set(scores.end, start + labels);
  const bad = wasm.exports.findBadScore(input, inputSize(scores));
  if (bad >= 0) throw badScoreAt(scores, bad);
  return wasm.exports.newChain(input, scores.length, scores.roleCount);
}

function badScoreAt(
  { roleCount, emissions, transitions, start, end }: CrfScores,
  offset: number,
): RangeError {
  const labels = 2 * roleCount + 1;
  if (offset < emissions.length) return badTableScore("emissions", emissions, offset);
  const index = offset - emissions.length - transitions.length;
  if (index < 0) return badTableScore("transitions", transitions, offset - emissions.length);
  return index < labels ? badTableScore("start", start!, index) : badTableScore("end", end!, index - labels);
}

function writeAllRanges(length: number, into: Int32Array, first: number): void {
  let at = first;
  for (let start = 0; start < length; start++) {
    for (let end = start + 1; end <= length; end++) {
      into[at++] = start;
      into[at++] = end;
    }
  }
}

function readMarginals(wasm: Wasm, address: Address, count: number): Float32Array {
  if (address === 0) {
    throw new RangeError(
      "Expected some label sequence to have a finite score, but every one scores -Infinity.",
    );
  }
  return wasm.views().floats.slice(address >> 2, (address >> 2) + count);
}

function spansOf(labels: Int32Array, first: number, length: number): RoleRange[] {
  const spans: RoleRange[] = [];
  for (let end = 0; end < length; ) {
    const start = end++;
    const label = labels[first + start]!;
    if (label === 0) continue;
    while (end < length && labels[first + end] === label + 1) end++;
    spans.push({ start, end, role: label >> 1 });
  }
  return spans;
}
