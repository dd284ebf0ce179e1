// The K best label sequences, from one Viterbi pass. Every sequence but the best is a detour from a better
// one: it shares that one's suffix, differs at one token, and has the Viterbi prefix before that. Tracing a
// path back therefore also lists its detours, and only the K best of those are ever traced.
import { allocate, Vector } from "../vector";
import { Chain } from "./chain";
import { Detours } from "./detours";
import { maxOfLanes } from "./lanes";
import { transpose } from "./tiles";
import { viterbi } from "./viterbi";

/** The best paths, best first. src/decode/crf.ts reads these fields by their offsets. */
@unmanaged
export class Paths {
  count: i32 = 0;
  /** [count] */
  scores: Vector<f64>;
  /** [count, length] */
  labels: Vector<i32>;

  constructor(k: i32, length: i32) {
    this.scores = allocate<f64>(k);
    this.labels = allocate<i32>(k * length);
  }
}

export function bestPaths(chain: Chain, k: i32): Paths {
  const length = chain.length;
  const paths = new Paths(k, length);
  const prefixes = viterbi(chain);
  if (!prefixes) return paths;

  const tracer = new Tracer(chain, prefixes, k);
  const detours = tracer.detours;
  const states = paths.labels;
  detours.offer(0, 0, length, 0);
  for (let rank = 0; rank < detours.count; rank++) {
    const detour = detours.at(rank);
    const token = i32(detour.token);
    const path = states.from(rank * length);
    if (rank > 0) {
      const parent = states.from(detour.parent * length);
      for (let t = token + 1; t < length; t++) path[t] = parent[t];
      path[token] = detour.state;
    }
    tracer.trace(path, rank, token);
  }

  paths.count = detours.count;
  const best = scoreOf(chain, states);
  for (let rank = 0; rank < paths.count; rank++) paths.scores[rank] = best - detours.at(rank).loss;
  for (let i = paths.count * length - 1; i >= 0; i--) states[i] = chain.labelOf(states[i]);
  return paths;
}

function scoreOf(chain: Chain, path: Vector<i32>): f64 {
  let score: f64 = 0;
  for (let t = 0; t < chain.length; t++) {
    score += chain.emissions[t * 2 * chain.slots + path[t]];
    if (t > 0) score += chain.transition(path[t - 1], path[t]);
  }
  return score;
}

@unmanaged
class Tracer {
  detours: Detours;
  private chain: Chain;
  private prefixes: Vector<f32>;
  /** [slots to, states from] in tiles. */
  private arriving: Vector<f32>;
  /** [states]: scratch. */
  private totals: Vector<f32>;

  constructor(chain: Chain, prefixes: Vector<f32>, k: i32) {
    this.detours = new Detours(k);
    this.chain = chain;
    this.prefixes = prefixes;
    this.arriving = transpose(chain.opening, 2 * chain.slots, chain.slots);
    this.totals = allocate<f32>(2 * chain.slots);
  }

  /** Fills in a path's best prefix before `token`, and offers each other state along it as a detour. */
  trace(path: Vector<i32>, rank: i32, token: i32): void {
    const slots = this.chain.slots;
    const states = 2 * slots;
    const totals = this.totals;
    for (let t = token - 1; t >= 0; t--) {
      const prefixes = this.prefixes.from(t * states);
      if (t === this.chain.length - 1) {
        path[t] = this.choose(prefixes, f32x4.splat(0), rank, t);
      } else if (path[t + 1] >= slots) {
        path[t] = this.chooseBeforeInside(prefixes, path[t + 1], rank, t);
      } else {
        const arriving = this.arriving.from(4 * path[t + 1]);
        let best = f32x4.splat(-Infinity);
        for (let s = 0; s < states; s += 4) {
          const total = f32x4.add(prefixes.lanes(s), arriving.lanes(s * slots));
          totals.setLanes(s, total);
          best = f32x4.pmax(best, total);
        }
        path[t] = this.choose(totals, maxOfLanes(best), rank, t);
      }
    }
  }

  /** Returns the first state whose total is `best`, and offers the others as detours. */
  private choose(totals: Vector<f32>, best: v128, rank: i32, token: i32): i32 {
    const detours = this.detours;
    const states = 2 * this.chain.slots;
    const loss = detours.at(rank).loss;
    const slack = f32x4.splat(f32(detours.cutoff - loss));
    let chosen = -1;
    for (let first = 0; first < states; first += 32) {
      let near = 0;
      for (let s = min(first + 32, states) - 4; s >= first; s -= 4) {
        near = (near << 4) | i32x4.bitmask(f32x4.le(f32x4.sub(best, totals.lanes(s)), slack));
      }
      for (; near !== 0; near &= near - 1) {
        const state = first + ctz(near);
        const gap = f32x4.extract_lane(best, 0) - totals[state];
        if (gap === 0 && chosen < 0) chosen = state;
        else detours.offer(loss + gap, rank, token, state);
      }
    }
    return chosen;
  }

  private chooseBeforeInside(prefixes: Vector<f32>, inside: i32, rank: i32, token: i32): i32 {
    const begin = inside - this.chain.slots;
    const extending = this.chain.extending;
    const lead = prefixes[begin] + extending[begin] - (prefixes[inside] + extending[inside]);
    this.detours.offer(this.detours.at(rank).loss + abs(lead), rank, token, lead >= 0 ? inside : begin);
    return lead >= 0 ? begin : inside;
  }
}
