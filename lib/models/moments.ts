// Means, variances and covariances of some of a matrix's rows, with no copy of them all.
import { allocateToFill } from "../array/loops/block";
import { raised } from "../array/loops/reduce";
import { Matrix } from "../array/matrix";
import { NDArray } from "../array/ndarray";

/** Rows of X, each with a weight, which is 1 if none is given. */
export interface Sample {
  X: Matrix;
  rows: ArrayLike<number>;
  weights?: Float64Array;
}

export const allRows = (X: Matrix): Int32Array => new Int32Array(X.rows).map((_, i) => i);

/** The weighted sums of (x − origin)^power, for the power 1 or 2. */
function sumsFrom({ X, rows, weights }: Sample, origin: Float64Array, power: 1 | 2): NDArray {
  const { cols, data } = X;
  const sums = new Float64Array(cols);
  let k = 0;
  for (const odd = Math.min(rows.length, 4 + (rows.length % 4)); k < odd; k++) {
    const weight = weights ? weights[k] : 1;
    for (let j = 0; j < cols; j++)
      sums[j] += weight * raised(data[rows[k] * cols + j] - origin[j], power);
  }
  // Four rows a turn share the reading and writing of the sums.
  for (; k < rows.length; k += 4) {
    const p0 = rows[k] * cols,
      p1 = rows[k + 1] * cols,
      p2 = rows[k + 2] * cols,
      p3 = rows[k + 3] * cols;
    const w0 = weights ? weights[k] : 1,
      w1 = weights ? weights[k + 1] : 1,
      w2 = weights ? weights[k + 2] : 1,
      w3 = weights ? weights[k + 3] : 1;
    for (let j = 0; j < cols; j++) {
      const from = origin[j];
      sums[j] +=
        w0 * raised(data[p0 + j] - from, power) +
        w1 * raised(data[p1 + j] - from, power) +
        w2 * raised(data[p2 + j] - from, power) +
        w3 * raised(data[p3 + j] - from, power);
    }
  }
  return NDArray.wrap([cols], sums);
}

/** Σ weight · x. */
export function totalOf(sample: Sample): NDArray {
  return sumsFrom(sample, new Float64Array(sample.X.cols), 1);
}

/** It is exact for a constant column, which therefore has no variance at all. */
export function meanOf(sample: Omit<Sample, "weights">): NDArray {
  const first = sample.X.at(sample.rows[0]);
  return sumsFrom(sample, first.data, 1).div(sample.rows.length).add(first);
}

/** Σ weight · (x − mean)², for each column. */
export function squaresOf(sample: Sample, mean: NDArray): NDArray {
  return sumsFrom(sample, mean.data, 2);
}

function fillCentred(
  out: Float64Array,
  { X, rows, weights }: Sample,
  first: number,
  mean: Float64Array,
): void {
  const { cols, data } = X;
  for (let to = 0, k = first; to < out.length; k++) {
    const at = rows[k] * cols;
    const root = weights ? Math.sqrt(weights[k]) : 1;
    for (let j = 0; j < cols; j++) out[to++] = root * (data[at + j] - mean[j]);
  }
}

const BLOCK_ENTRIES = 2 ** 19;

/** Σ weight · (x − mean)(x − mean)ᵀ. */
export function scatterOf(sample: Sample, mean: NDArray): Matrix {
  const [count, { cols }] = [sample.rows.length, sample.X];
  const size = Math.min(count, Math.max(2048, Math.floor(BLOCK_ENTRIES / cols)));
  const room = allocateToFill(size * cols);
  let scatter = Matrix.zeros(cols, cols);
  for (let first = 0; first < count; first += size) {
    const rows = Math.min(size, count - first);
    const data = room.subarray(0, rows * cols);
    fillCentred(data, sample, first, mean.data);
    const centred = Matrix.adopt({ rows, cols, data });
    scatter = scatter.add(centred.T.matmul(centred));
  }
  return scatter;
}
