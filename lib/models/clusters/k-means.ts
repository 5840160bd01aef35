// @algorithm
// k-means clustering, and the k-means++ choice of its first centres.
import type { Matrix, MatrixLike } from "../../array/matrix";
import { DEFAULT_SEED, Random } from "../../array/random";
import { minBy, range, sum } from "../../array/vector";
import { integer, integerFrom, nonNegative, rule } from "../../core/options";
import { BaseClusterer } from "../base";
import { checkSquarable, distancesTo } from "../distances";
import { warnNotConverged } from "../estimator";
import { trainingMatrix } from "../input";
import { allRows, meanOf, squaresOf } from "../moments";
import { searchIn } from "../neighbors/search";
import { type Clustering, lloyd } from "./lloyd";
import { NearestCenters } from "./nearest-centers";

export interface KMeansOptions {
  /** k: 8 by default, or the number of rows of `init`. */
  clusters?: number;
  /** "k-means++" by default, "random" for rows drawn evenly, or the first centres themselves. */
  init?: "k-means++" | "random" | MatrixLike;
  /** The best of this many runs is kept: 10 with "random", and otherwise 1. */
  restarts?: number;
  maxIterations?: number;
  /** The centres have settled when their squared shifts are this share of X's mean variance: 1e-4. */
  tolerance?: number;
  seed?: number;
}

/** Each next centre is the best of a few rows, drawn by their squared distance from the earlier ones. */
function spreadRows(X: Matrix, count: number, random: Random): number[] {
  const from = distancesTo(X);
  const chosen = [random.integer(X.rows)];
  let nearest = from(X.selectRows(chosen)).data;
  while (chosen.length < count) {
    const trials = 2 + Math.floor(Math.log(count));
    const rows = sum(nearest) > 0 ? random.weightedIndices(nearest, trials) : [chosen[0]];
    const distances = from(X.selectRows(rows));
    const best = minBy(range(rows.length), (k) => sum(lowerTo(distances.rowView(k), nearest)));
    chosen.push(rows[best]);
    nearest = distances.rowView(best);
  }
  return chosen;
}

function lowerTo(values: Float64Array, limits: Float64Array): Float64Array {
  for (let i = 0; i < values.length; i++) values[i] = Math.min(values[i], limits[i]);
  return values;
}

/** The best clustering of X under these options. */
export function cluster(
  caller: string,
  X: Matrix,
  options: KMeansOptions,
  random: Random,
): Clustering {
  const { init = "k-means++", maxIterations = 300, tolerance = 1e-4 } = options;
  const given = typeof init === "string" ? undefined : trainingMatrix(`${caller}, init`, init);
  const { clusters = given?.rows ?? 8, restarts = init === "random" ? 10 : 1 } = options;
  if (clusters > X.rows)
    throw new RangeError(`${caller}: ${clusters} clusters are more than X's ${X.rows} rows.`);
  if (given && (given.rows !== clusters || given.cols !== X.cols)) {
    throw new RangeError(
      `${caller}: init must be ${clusters} × ${X.cols}, not ${given.rows} × ${given.cols}.`,
    );
  }
  const all = { X: checkSquarable(caller, X), rows: allRows(X) };
  const settled = (tolerance * squaresOf(all, meanOf(all)).mean()) / X.rows;
  const start = (): Matrix =>
    given ??
    X.selectRows(
      init === "random" ? random.sample(all.rows, clusters) : spreadRows(X, clusters, random),
    );
  const nearest = new NearestCenters(X, clusters);
  let best = lloyd(X, nearest, start(), maxIterations, settled);
  for (let run = 1; run < restarts && !given; run++)
    best = minBy(
      [best, lloyd(X, nearest, start(), maxIterations, settled)],
      ({ inertia }) => inertia,
    );
  return best;
}

/**
 * k-means clustering. A cluster that empties takes the row that is farthest from its own centre.
 * @example new KMeans({ init: [[0], [9]] }).fit([[1], [2], [8], [10]]).centers // [[1.5], [9]]
 */
export class KMeans extends BaseClusterer<KMeansOptions, Clustering> {
  constructor(options: KMeansOptions = {}) {
    super(options, {
      clusters: integerFrom(1),
      init: rule(
        '"k-means++", "random" or a matrix of centres',
        (init) => init === "k-means++" || init === "random" || Object(init) === init,
      ),
      restarts: integerFrom(1),
      maxIterations: integerFrom(1),
      tolerance: nonNegative,
      seed: integer,
    });
  }

  protected learn(X: Matrix): Clustering {
    const result = cluster(
      this.name,
      X,
      this.options,
      new Random(this.options.seed ?? DEFAULT_SEED),
    );
    if (!result.converged) warnNotConverged(this.name, "raise maxIterations.");
    const empty = sizesOf(result).filter((size) => size === 0).length;
    if (empty > 0)
      console.warn(
        `Warning: ${this.name} leaves ${empty} of its clusters empty, as X has too few distinct rows.`,
      );
    return result;
  }

  protected assign(X: Matrix): number[] {
    return Array.from(searchIn(this.state.centers)(checkSquarable(this.name, X), 1).indices);
  }

  /** Each row's distance to each centre. */
  transform(X: MatrixLike): Matrix {
    return distancesTo(this.state.centers)(checkSquarable(this.name, this.checked(X))).pow(0.5);
  }

  /** A row for each cluster. */
  get centers(): Matrix {
    return this.state.centers.copy();
  }

  /** Each training row's cluster. */
  get labels(): number[] {
    return Array.from(this.state.labels);
  }

  /** The sum of the training rows' squared distances to their centres. */
  get inertia(): number {
    return this.state.inertia;
  }

  get converged(): boolean {
    return this.state.converged;
  }

  get iterations(): number {
    return this.state.iterations;
  }

  protected override facts(): Record<string, unknown> {
    return { sizes: sizesOf(this.state), centers: this.centers.toArray(), inertia: this.inertia };
  }
}

function sizesOf({ centers, labels }: Clustering): number[] {
  const sizes = new Array<number>(centers.rows).fill(0);
  for (let i = 0; i < labels.length; i++) sizes[labels[i]]++;
  return sizes;
}
