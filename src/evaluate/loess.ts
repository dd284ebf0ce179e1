/**
 * Smooths values at the places 0, 1, 2 and so on (Cleveland 1979): each becomes the value there of a line
 * fitted to the nearest `share` of them, with tricube weights.
 */
export function loess(values: readonly number[], share: number): number[] {
  const size = Math.min(values.length, Math.max(2, Math.ceil(share * values.length)));
  return values.map((value, centre) => {
    const first = Math.max(0, Math.min(centre - (size >> 1), values.length - size));
    const reach = Math.max(centre - first, first + size - 1 - centre) + 1;
    let [total, x, y, xx, xy] = [0, 0, 0, 0, 0];
    for (let place = first; place < first + size; place++) {
      const distance = place - centre;
      const weight = (1 - Math.abs(distance / reach) ** 3) ** 3;
      total += weight;
      x += weight * distance;
      y += weight * values[place]!;
      xx += weight * distance * distance;
      xy += weight * distance * values[place]!;
    }
    return size < 2 ? value : (xx * y - x * xy) / (total * xx - x * x);
  });
}
