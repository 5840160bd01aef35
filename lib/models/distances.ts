// Squared Euclidean distances between rows.
import { dotOf } from "../array/loops/product";
import { maxAbs, oneLane } from "../array/loops/reduce";
import type { Matrix } from "../array/matrix";

/** Returns X, or throws if the squares of its entries would overflow or vanish. */
export function checkSquarable(caller: string, X: Matrix): Matrix {
  const { data } = X.block;
  const squares = dotOf(data, data);
  if (squares > 1e-260 && squares < 1e260) return X;
  const largest = maxAbs(oneLane(data))[0];
  if (largest === 0 || (largest > 1e-140 && largest < 1e140)) return X;
  throw new RangeError(
    `${caller}: X has entries of the size ${largest.toPrecision(1)}, whose squares cannot be held. Scale X first.`,
  );
}

/** Between the `length` entries of a from p, and those of b from q. */
export function squaredDistance(
  a: Float64Array,
  p: number,
  b: Float64Array,
  q: number,
  length: number,
): number {
  let total = 0;
  for (const end = p + length; p < end; p++, q++) total += (a[p] - b[q]) * (a[p] - b[q]);
  return total;
}

/** Fills `out` with the squared distances from a's row at p to `count` rows of b from q, four at a time. */
export function squaredDistances(
  a: Float64Array,
  p: number,
  b: Float64Array,
  q: number,
  length: number,
  count: number,
  out: Float64Array,
): void {
  let row = 0;
  for (; row < count - 3; row += 4, q += 4 * length) {
    let s0 = 0,
      s1 = 0,
      s2 = 0,
      s3 = 0;
    for (let j = 0; j < length; j++) {
      const x = a[(p + j) | 0];
      let at = (q + j) | 0;
      s0 += (x - b[at]) ** 2;
      s1 += (x - b[(at = (at + length) | 0)]) ** 2;
      s2 += (x - b[(at = (at + length) | 0)]) ** 2;
      s3 += (x - b[(at + length) | 0]) ** 2;
    }
    out[row] = s0;
    out[row + 1] = s1;
    out[row + 2] = s2;
    out[row + 3] = s3;
  }
  for (; row < count; row++, q += length) out[row] = squaredDistance(a, p, b, q, length);
}

export function squaredLengths({ rows, cols, data }: Matrix): Float64Array {
  const [lengths, origin] = [new Float64Array(rows), new Float64Array(cols)];
  for (let i = 0; i < rows; i++) lengths[i] = squaredDistance(data, i * cols, origin, 0, cols);
  return lengths;
}

/**
 * A function that gives the squared distances from some rows to each row of X, as ‖a‖² − 2a·x + ‖x‖².
 * Where those terms nearly cancel, the distance is summed directly.
 */
export function distancesTo(X: Matrix): (rows: Matrix) => Matrix {
  const { rows: count, cols, data } = X;
  const lengths = squaredLengths(X);
  return (rows) => {
    const result = rows.matmul(X.T);
    const [out, own] = [result.data, rows.data];
    squaredLengths(rows).forEach((length, i) => {
      for (let j = 0, at = i * count; j < count; j++, at++) {
        const both = length + lengths[j];
        const quick = both - 2 * out[at];
        out[at] =
          quick > 1e-4 * both ? quick : squaredDistance(own, i * cols, data, j * cols, cols);
      }
    });
    return result;
  };
}

const BLOCK_ENTRIES = 2 ** 17;

/** X in blocks of rows, each small enough to be paired with `partners` other rows at once. */
export function* blocksOf(X: Matrix, partners: number): Iterable<{ block: Matrix; first: number }> {
  const size = Math.max(256, Math.floor(BLOCK_ENTRIES / partners));
  if (size >= X.rows) return yield { block: X, first: 0 };
  for (let first = 0; first < X.rows; first += size)
    yield { block: X.at(`${first}:${first + size}`), first };
}
