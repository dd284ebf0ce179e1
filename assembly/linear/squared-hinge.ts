import { Vector } from "../vector";
import { LinearModel } from "./model";
import { Moments } from "./moments";
import { momentsAt } from "./rows";
import { scoreCandidates } from "./score";
import { Candidates, Links } from "./target";

/**
 * The squared structured hinge loss of Kshirsagar et al. 2015, Section 4. Each role of the target is an example,
 * whose right candidate is in `gold`. Adds their gradients to the minibatch, and gives the sum of their losses.
 */
export function accumulateLoss(
  model: LinearModel,
  candidates: Candidates,
  links: Links,
  gold: Vector<i32>,
): f64 {
  const scores = scoreCandidates(model, candidates, links);
  const stride = links.stride;
  const differences = model.differences.takeZeros<i32>(candidates.featureCount);
  let loss: f64 = 0;
  for (let role = 0; role < links.roleCount; role++) {
    const right = gold[role];
    const bar = scores[right * stride + role] - 1;
    let violator = right;
    let best = bar;
    for (let candidate = 0; candidate < candidates.count; candidate++) {
      if (scores[candidate * stride + role] <= best || candidate === right) continue;
      best = scores[candidate * stride + role];
      violator = candidate;
    }
    if (violator === right) continue;
    const violation = best - bar;
    loss += f64(violation) * f64(violation);
    count(differences, candidates, violator, 1);
    count(differences, candidates, right, -1);
    addGradient(model, candidates, links, role, differences, 2 * violation);
  }
  model.batchSize += links.roleCount;
  return loss;
}

function count(differences: Vector<i32>, candidates: Candidates, candidate: i32, sign: i32): void {
  for (let i = candidates.starts[candidate]; i < candidates.starts[candidate + 1]; i++)
    differences[candidates.lists[i]] += sign;
}

/**
 * Adds `scale` times the feature counts in `differences` to the gradients of one role, and resets those
 * counts to zero.
 */
function addGradient(
  model: LinearModel,
  candidates: Candidates,
  links: Links,
  role: i32,
  differences: Vector<i32>,
  scale: f32,
): void {
  const weights = model.weights;
  const ownLinks = model.links.take<i32>(links.count);
  let ownCount = 0;
  for (let link = 0; link < links.count; link++) {
    if (links.role(link) === role || links.role(link) === links.roleCount) ownLinks[ownCount++] = link;
  }
  for (let feature = 0; feature < candidates.featureCount; feature++) {
    if (differences[feature] === 0) continue;
    const gradient = scale * f32(differences[feature]);
    differences[feature] = 0;
    if (!candidates.firesFor(feature, role)) continue;
    const place = weights.claimRow(candidates.features[feature]);
    for (let i = 0; i < ownCount; i++) {
      // Scoring needs no such test, since a weight that is never made counts as 0.
      if (!links.joins(ownLinks[i], candidates.features[feature])) continue;
      const cell = weights.claimWeight(place, links.conjunct(ownLinks[i]));
      const moments = load<Moments>(momentsAt(weights.entries[place], cell >> 3, cell & 7));
      moments.gradient += gradient;
      if (!moments.isPending) model.pending.push(changetype<i32>(moments));
      moments.isPending = true;
    }
  }
}
