/** The optimiser's state for one weight. Time is measured in examples seen. */
@unmanaged
export class Moments {
  /** The weight's address, which changes when its row grows. */
  weight: usize = 0;
  /** The gradient of the loss, summed over the minibatch so far. */
  gradient: f32 = 0;
  meanSquaredGradient: f32 = 0;
  meanSquaredStep: f32 = 0;
  /** For weight averaging: the integral of the weight with respect to time squared, up to `time`. */
  area: f32 = 0;
  /** The time of the weight's last update. */
  time: u32 = 0;
  /** Whether the next step will move it. */
  isPending: bool = false;

  @inline
  areaAt(time: u32): f64 {
    const span = f64(time - this.time) * (f64(time) + f64(this.time));
    return f64(this.area) + f64(load<f32>(this.weight)) * span;
  }
}
