// Distances between the rows of matrices, as in scipy.spatial.distance.
import type { ArrayInput } from "../array/convert";
import { shapeText } from "../array/loops/block";
import type { Matrix } from "../array/matrix";
import { asArray, type NDArray } from "../array/ndarray";
import { zeros } from "../array/np/create";
import { triuIndices } from "../array/np/grids";
import { norm } from "../array/np/linalg";
import { clip, sqrt } from "../array/np/math";
import { named } from "../array/np/named";
import { checkOptions, oneOf, positive } from "../core/options";
import { distancesTo } from "../models/distances";

type Measure = (A: Matrix, B: Matrix, p: number) => NDArray;

/** Folds the absolute differences of each pair of rows into one number. */
function folding(step: (total: number, difference: number, p: number) => number): Measure {
  return (A, B, p) => {
    const result = zeros([A.rows, B.rows]);
    const [a, b, out, d, m] = [A.block.data, B.block.data, result.data, A.cols, B.rows];
    for (let pair = 0; pair < out.length; pair++) {
      const [i, j] = [Math.floor(pair / m) * d, (pair % m) * d];
      let total = 0;
      for (let k = 0; k < d; k++) total = step(total, Math.abs(a[i + k] - b[j + k]), p);
      out[pair] = total;
    }
    return result;
  };
}

const unitRows = (X: NDArray): NDArray => X.div(norm(X, { axis: 1, keepdims: true }));
const centredRows = (X: NDArray): NDArray => X.sub(X.mean(1, { keepdims: true }));
const squared: Measure = (A, B) => distancesTo(B)(A);
const cosine: Measure = (A, B) => clip(unitRows(A).matmul(unitRows(B).T).neg().add(1), 0, 2);
const sumOfPowers = folding((total, difference, p) => total + difference ** p);
const countOfDifferences = folding((total, difference) => total + Number(difference !== 0));

const MEASURES = {
  euclidean: (A, B, p) => sqrt(squared(A, B, p)),
  sqeuclidean: squared,
  cityblock: folding((total, difference) => total + difference),
  chebyshev: folding((total, difference) => Math.max(total, difference)),
  minkowski: (A, B, p) => sumOfPowers(A, B, p).pow(1 / p),
  hamming: (A, B, p) => countOfDifferences(A, B, p).div(A.cols),
  cosine,
  correlation: (A, B, p) => cosine(centredRows(A), centredRows(B), p),
} satisfies Record<string, Measure>;

export interface DistanceOptions {
  /** The default is "euclidean". */
  metric?: keyof typeof MEASURES;
  /** The power of the "minkowski" metric, 2 by default. */
  p?: number;
}

type MetricOrOptions = DistanceOptions["metric"] | DistanceOptions;

function measure(caller: string, inputs: ArrayInput[], given: unknown[]): NDArray {
  const options = named<DistanceOptions>(caller, ["metric"], given);
  checkOptions(caller, options, { metric: oneOf(...Object.keys(MEASURES)), p: positive });
  const [A, B] = inputs.map(asArray);
  if (A.ndim !== 2 || B.ndim !== 2 || A.cols !== B.cols) {
    throw new RangeError(
      `${caller} needs matrices with the same number of columns, not ${shapeText(A.shape)} and ${shapeText(B.shape)}. For one point, write x.reshape(1, -1).`,
    );
  }
  return MEASURES[options.metric ?? "euclidean"](A, B, options.p ?? 2);
}

/**
 * The distance from each row of A to each row of B, as an n × m matrix.
 * @param A shape (n, d)
 * @param B shape (m, d)
 * @example cdist([[0, 0]], [[3, 4], [1, 0]]) // [[5, 1]]
 */
export function cdist(
  A: ArrayInput,
  B: ArrayInput,
  metric?: MetricOrOptions,
  options?: DistanceOptions,
): NDArray;
export function cdist(A: ArrayInput, B: ArrayInput, ...given: unknown[]): NDArray {
  return measure("cdist", [A, B], given);
}

/** The distance of each pair of rows, as a vector in the order (0, 1), (0, 2), …, (1, 2), … */
export function pdist(X: ArrayInput, metric?: MetricOrOptions, options?: DistanceOptions): NDArray;
export function pdist(X: ArrayInput, ...given: unknown[]): NDArray {
  const all = measure("pdist", [X, X], given);
  return all.at(...triuIndices(all.rows, 1));
}

/** Turns the vector that `pdist` gives into a symmetric matrix, or such a matrix into the vector. */
export function squareform(distances: ArrayInput): NDArray {
  const given = asArray(distances);
  const n = given.ndim === 1 ? (1 + Math.sqrt(1 + 8 * given.size)) / 2 : given.rows;
  if (!Number.isInteger(n) || (given.ndim > 1 && given.cols !== n)) {
    throw new RangeError(
      `squareform: ${shapeText(given.shape)} is not the shape of the distances of all pairs.`,
    );
  }
  if (given.ndim > 1) return given.at(...triuIndices(n, 1));
  const upper = zeros([n, n]);
  upper.set(triuIndices(n, 1), given);
  return upper.add(upper.T);
}
