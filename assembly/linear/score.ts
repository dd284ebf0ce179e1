import { Vector } from "../vector";
import { LinearModel } from "./model";
import { weightOf } from "./rows";
import { Candidates, Links } from "./target";

/**
 * The score of each candidate span for each role (Kshirsagar et al. 2015, Equation 1), as [candidates,
 * stride]. Each distinct feature's weights are looked up once, and a candidate's scores are the sum over its
 * features.
 */
export function scoreCandidates(model: LinearModel, candidates: Candidates, links: Links): Vector<f32> {
  const stride = links.stride;
  const table = scoreFeatures(model, candidates, links);
  const scores = model.candidateScores.take<f32>(candidates.count * stride);
  const starts = candidates.starts;
  const lists = candidates.lists;
  for (let candidate = 0; candidate < candidates.count; candidate++) {
    const own = scores.from(candidate * stride);
    const end = starts[candidate + 1];
    for (let column = 0; column < stride; column += 4) {
      let total = f32x4.splat(0);
      for (let i = starts[candidate]; i < end; i++)
        total = f32x4.add(total, table.lanes(i32(lists[i]) * stride + column));
      own.setLanes(column, total);
    }
    for (let role = 0; role < links.roleCount; role++) own[role] += own[links.roleCount];
  }
  return scores;
}

function scoreFeatures(model: LinearModel, candidates: Candidates, links: Links): Vector<f32> {
  const count = candidates.featureCount;
  const stride = links.stride;
  const linkCount = links.count;
  const table = model.featureScores.takeZeros<f32>(count * stride);
  const rows = model.rows.take<usize>(count);
  for (let feature = 0; feature < count; feature++)
    rows[feature] = model.weights.rowOf(candidates.features[feature]);
  // Cache misses dominate here. With features in the inner loop, successive look-ups go to different rows, so
  // the processor can wait for several at once.
  for (let link = 0; link < linkCount; link++) {
    const conjunct = links.conjunct(link);
    const column = table.from(links.role(link));
    for (let feature = 0; feature < count; feature++)
      column[feature * stride] += weightOf(rows[feature], conjunct);
  }
  for (let feature = count - candidates.confinedCount; feature < count; feature++) {
    const own = table.from(feature * stride);
    const shared = own[links.roleCount];
    for (let role = 0; role <= links.roleCount; role++)
      own[role] = candidates.firesFor(feature, role) ? own[role] + shared : 0;
  }
  return table;
}
