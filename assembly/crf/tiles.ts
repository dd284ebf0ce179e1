// A matrix is kept in tiles of four columns, [columns / 4, rows, 4], so that a product reads it in order.
// Both of its sizes are multiples of 4.
import { allocate, Vector } from "../vector";

export function tileIndex(rows: i32, row: i32, column: i32): i32 {
  return (column & ~3) * rows + 4 * row + (column & 3);
}

export function transpose(tiles: Vector<f32>, rows: i32, columns: i32): Vector<f32> {
  const result = allocate<f32>(rows * columns);
  for (let column = 0; column < columns; column += 4) {
    for (let row = 0; row < rows; row += 4) {
      const source = tiles.from(column * rows + 4 * row);
      const low01 = v128.shuffle<f32>(source.lanes(0), source.lanes(4), 0, 4, 1, 5);
      const high01 = v128.shuffle<f32>(source.lanes(0), source.lanes(4), 2, 6, 3, 7);
      const low23 = v128.shuffle<f32>(source.lanes(8), source.lanes(12), 0, 4, 1, 5);
      const high23 = v128.shuffle<f32>(source.lanes(8), source.lanes(12), 2, 6, 3, 7);
      const target = result.from(row * columns + 4 * column);
      target.setLanes(0, v128.shuffle<f64>(low01, low23, 0, 2));
      target.setLanes(4, v128.shuffle<f64>(low01, low23, 1, 3));
      target.setLanes(8, v128.shuffle<f64>(high01, high23, 0, 2));
      target.setLanes(12, v128.shuffle<f64>(high01, high23, 1, 3));
    }
  }
  return result;
}

/** into[column] = Σ_row vector[row] · tiles[row, column] */
export function sumProduct(
  vector: Vector<f32>,
  tiles: Vector<f32>,
  rows: i32,
  columns: i32,
  into: Vector<f32>,
): void {
  const end = vector.address(rows);
  let tile = tiles.address(0);
  for (let column = 0; column < columns; column += 4) {
    let sum = f32x4.splat(0);
    let at = vector.address(0);
    do {
      const a = f32x4.mul(v128.load32_splat(at), v128.load(tile));
      const b = f32x4.mul(v128.load32_splat(at, 4), v128.load(tile, 16));
      const c = f32x4.mul(v128.load32_splat(at, 8), v128.load(tile, 32));
      const d = f32x4.mul(v128.load32_splat(at, 12), v128.load(tile, 48));
      sum = f32x4.add(sum, f32x4.add(f32x4.add(a, b), f32x4.add(c, d)));
      at += 16;
      tile += 64;
    } while (at < end);
    into.setLanes(column, sum);
  }
}

/** into[column] = max_row vector[row] + tiles[row, column] */
export function maxSum(
  vector: Vector<f32>,
  tiles: Vector<f32>,
  rows: i32,
  columns: i32,
  into: Vector<f32>,
): void {
  const end = vector.address(rows);
  let tile = tiles.address(0);
  for (let column = 0; column < columns; column += 4) {
    let best = f32x4.splat(-Infinity);
    let at = vector.address(0);
    do {
      const a = f32x4.add(v128.load32_splat(at), v128.load(tile));
      const b = f32x4.add(v128.load32_splat(at, 4), v128.load(tile, 16));
      const c = f32x4.add(v128.load32_splat(at, 8), v128.load(tile, 32));
      const d = f32x4.add(v128.load32_splat(at, 12), v128.load(tile, 48));
      best = f32x4.pmax(best, f32x4.pmax(f32x4.pmax(a, b), f32x4.pmax(c, d)));
      at += 16;
      tile += 64;
    } while (at < end);
    into.setLanes(column, best);
  }
}
