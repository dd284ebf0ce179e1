import { LinearModel } from "./model";
import { Moments } from "./moments";

/**
 * Ends a minibatch with a step of AdaDelta (Zeiler 2012) on Equation 2 of Kshirsagar et al. 2015, times the
 * number of examples. Updates are sparse: only weights with a gradient move. L2 is applied lazily, so each
 * such weight also gets the penalty for all the examples since its last update.
 */
export function takeStep(model: LinearModel, l2: f32, decay: f32, epsilon: f32): void {
  const time = model.time + model.batchSize;
  const pending = model.pending;
  for (let i = 0; i < pending.length; i++) {
    const moments = changetype<Moments>(pending.items[i]);
    const weight = load<f32>(moments.weight);
    const gradient = moments.gradient + l2 * f32(time - moments.time) * weight;
    moments.meanSquaredGradient = decay * moments.meanSquaredGradient + (1 - decay) * gradient * gradient;
    const step =
      -sqrt((moments.meanSquaredStep + epsilon) / (moments.meanSquaredGradient + epsilon)) * gradient;
    moments.meanSquaredStep = decay * moments.meanSquaredStep + (1 - decay) * step * step;
    moments.area = f32(moments.areaAt(time));
    moments.time = time;
    moments.gradient = 0;
    moments.isPending = false;
    store<f32>(moments.weight, weight + step);
  }
  pending.length = 0;
  model.time = time;
  model.batchSize = 0;
}
