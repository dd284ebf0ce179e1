/** What learning keeps for one weight. Times count examples. */
@unmanaged
export class Moments {
  /** Where the weight now lies. */
  weight: usize = 0;
  /** Of the loss, summed over the minibatch so far. */
  gradient: f32 = 0;
  meanSquaredGradient: f32 = 0;
  meanSquaredStep: f32 = 0;
  /** The integral of the weight against the square of the time, up to `time`. */
  area: f32 = 0;
  /** Of the last step. */
  time: u32 = 0;
  /** Whether the next step will move it. */
  isPending: bool = false;

  @inline
  areaAt(time: u32): f64 {
    const span = f64(time - this.time) * (f64(time) + f64(this.time));
    return f64(this.area) + f64(load<f32>(this.weight)) * span;
  }
}
