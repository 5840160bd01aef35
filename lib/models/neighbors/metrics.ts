// Searches by distances other than the Euclidean one.
import { either, pow } from "../../array/loops/operations";
import { Matrix } from "../../array/matrix";
import { norm } from "../../array/vector";
import { lazy } from "../../core/lazy";
import { KdTree } from "./kd-tree";
import { ManhattanScreening } from "./manhattan-screening";
import { type Search, searchIn } from "./search";
import { roomForNeighbors, Shortlist } from "./shortlist";

export const METRICS = [
  "euclidean",
  "manhattan",
  "chebyshev",
  "minkowski",
  "cosine",
  "hamming",
] as const;
export type DistanceMetric = (typeof METRICS)[number];

/** Up to this many columns, a k-d tree passes over most rows. */
const TREE_COLUMNS = 8;

/** Fewer queries than this do not repay a screening. */
const SCREENED_QUERIES = 24;

/** Between the rows of `length` entries that start at a[i] and b[j]. It may stop once its square is above `limit`. */
type Distance = (
  a: Float64Array,
  i: number,
  b: Float64Array,
  j: number,
  length: number,
  limit?: number,
) => number;

const manhattan: Distance = (a, i, b, j, length) => {
  // Two sums let the processor work on two entries at once.
  let even = 0;
  let odd = 0;
  for (const last = i + length - 1; i < last; i = (i + 2) | 0, j = (j + 2) | 0) {
    even += Math.abs(a[i] - b[j]);
    odd += Math.abs(a[(i + 1) | 0] - b[(j + 1) | 0]);
  }
  return even + odd + (length % 2 === 1 ? Math.abs(a[i] - b[j]) : 0);
};

const chebyshev: Distance = (a, i, b, j, length, limit = Infinity) => {
  let largest = 0;
  for (let k = 0; k < length; k++) {
    const size = Math.abs(a[i + k] - b[j + k]);
    if (size * size > limit) return size;
    largest = either(size > largest, size, largest);
  }
  return largest;
};

const hamming: Distance = (a, i, b, j, length) => {
  let count = 0;
  for (let k = 0; k < length; k++) count += Number(a[i + k] !== b[j + k]);
  return count / length;
};

function minkowski(p: number): Distance {
  if (p === 1) return manhattan;
  if (p === Infinity) return chebyshev;
  return (a, i, b, j, length) => {
    // In units of the largest difference, no power overflows.
    const unit = chebyshev(a, i, b, j, length) || 1;
    let total = 0;
    for (let k = 0; k < length; k++) total += pow.f(Math.abs(a[i + k] - b[j + k]) / unit, p);
    return unit * total ** (1 / p);
  };
}

/** Ranks rows by another distance, and tells a k-d tree how far away in Euclidean terms they can be. */
class MetricShortlist extends Shortlist {
  constructor(
    k: number,
    private readonly stretch: number,
    private readonly distanceTo: (row: number, limit: number) => number,
  ) {
    super(k);
  }

  override get limit(): number {
    return super.limit * this.stretch;
  }

  override offer(row: number): void {
    super.offer(row, this.distanceTo(row, super.limit) ** 2);
  }
}

/** `stretch`, if there is one, bounds the squared Euclidean distance over the square of this one. */
function searchBy(X: Matrix, distance: Distance, stretch?: number): Search {
  const tree = stretch && X.cols <= TREE_COLUMNS ? new KdTree(X) : undefined;
  const { rows: count, data: training } = X;
  return ({ rows, cols, data }, k) => {
    const found = roomForNeighbors(rows, k);
    let query = 0;
    const distanceTo = (row: number, limit: number): number =>
      distance(data, query * cols, training, row * cols, cols, limit);
    const list = new MetricShortlist(k, (stretch ?? 1) * (1 + 1e-9), distanceTo);
    for (; query < rows; query++) {
      if (tree) tree.search(data, query * cols, list);
      else for (let row = 0; row < count; row++) list.offer(row);
      list.moveTo(found, query);
    }
    return found;
  };
}

/**
 * The rows scaled to length 1, with two spare columns. A row of zeros points along one of those,
 * so that it is at a right angle to every row that it is compared with.
 */
function directions(X: Matrix, spare: 0 | 1): Matrix {
  const result = Matrix.zeros(X.rows, X.cols + 2);
  for (let i = 0; i < X.rows; i++) {
    const [from, to] = [X.rowView(i), result.rowView(i)];
    const length = norm(from);
    if (length === 0) to[X.cols + spare] = 1;
    else for (let j = 0; j < from.length; j++) to[j] = from[j] / length;
  }
  return result;
}

/** Between unit vectors, 1 − cos θ is half the squared Euclidean distance. */
function searchByAngle(X: Matrix): Search {
  const search = searchIn(directions(X, 0));
  return (queries, k) => {
    const { indices, squaredDistances } = search(directions(queries, 1), k);
    return { indices, squaredDistances: squaredDistances.map((square) => (square / 2) ** 2) };
  };
}

/** Prepares to search the rows of X, which must not change afterwards. */
export function searchWith(X: Matrix, metric: DistanceMetric, p: number): Search {
  if (metric === "cosine") return searchByAngle(X);
  if (metric === "hamming") return searchBy(X, hamming);
  const power = { euclidean: 2, manhattan: 1, chebyshev: Infinity, minkowski: p }[metric];
  if (power === 2) return searchIn(X);
  const distance = minkowski(power);
  const plain = searchBy(X, distance, X.cols ** Math.max(0, 1 - 2 / power));
  if (X.cols <= TREE_COLUMNS || power === Infinity) return plain;
  // By Hölder's inequality, the distance is at least this share of the Manhattan distance.
  const screening = lazy(() => new ManhattanScreening(X, X.cols ** (1 / power - 1)));
  return (queries, k) => {
    if (queries.rows < SCREENED_QUERIES) return plain(queries, k);
    const [{ cols, data }, training] = [queries, X.data];
    return screening().search(queries, k, (query, row) =>
      distance(data, query * cols, training, row * cols, cols),
    );
  };
}
