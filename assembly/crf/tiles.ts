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
  let column = 0;
  for (; column + 16 <= columns; column += 16)
    Product.ofTiles(4, vector, tiles.from(column * rows), rows, into.from(column));
  const rest = tiles.from(column * rows);
  if (columns - column === 12) Product.ofTiles(3, vector, rest, rows, into.from(column));
  else if (columns - column === 8) Product.ofTiles(2, vector, rest, rows, into.from(column));
  else if (columns - column === 4) Product.ofTiles(1, vector, rest, rows, into.from(column));
}

/** These are methods so that they can be inlined, which makes a copy of the loop for each constant `count`. */
@unmanaged
class Product {
  /** `sumProduct` for 1 to 4 tiles, which share each load of the vector. */
  @inline
  static ofTiles(count: i32, vector: Vector<f32>, tiles: Vector<f32>, rows: i32, into: Vector<f32>): void {
    const stride = usize(rows) * 16;
    const end = vector.address(rows);
    let first = f32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    let tile = tiles.address(0);
    let at = vector.address(0);
    do {
      const a = v128.load32_splat(at);
      const b = v128.load32_splat(at, 4);
      const c = v128.load32_splat(at, 8);
      const d = v128.load32_splat(at, 12);
      first = f32x4.add(first, Product.ofRows(a, b, c, d, tile));
      if (count > 1) second = f32x4.add(second, Product.ofRows(a, b, c, d, tile + stride));
      if (count > 2) third = f32x4.add(third, Product.ofRows(a, b, c, d, tile + 2 * stride));
      if (count > 3) fourth = f32x4.add(fourth, Product.ofRows(a, b, c, d, tile + 3 * stride));
      at += 16;
      tile += 64;
    } while (at < end);
    into.setLanes(0, first);
    if (count > 1) into.setLanes(4, second);
    if (count > 2) into.setLanes(8, third);
    if (count > 3) into.setLanes(12, fourth);
  }

  /** The sum of four rows of a tile, each times its factor. */
  @inline
  static ofRows(a: v128, b: v128, c: v128, d: v128, tile: usize): v128 {
    return f32x4.add(
      f32x4.add(f32x4.mul(a, v128.load(tile)), f32x4.mul(b, v128.load(tile, 16))),
      f32x4.add(f32x4.mul(c, v128.load(tile, 32)), f32x4.mul(d, v128.load(tile, 48))),
    );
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
