// @algorithm
// The training rows of a nearest-neighbour model, and what is done with them whatever their labels.
import { Matrix } from "../../array/matrix";
import { checkOptions, integerFrom, oneOf, rule } from "../../core/options";
import { checkSquarable } from "../distances";
import { type DistanceMetric, METRICS, searchWith } from "./metrics";
import type { Search } from "./search";
import { isSparse, SparseScreening } from "./sparse-screening";

export interface SearchOptions {
  /** k, which is 5 by default. */
  neighbors?: number;
  /** The default is "minkowski", which is the Euclidean distance unless `p` is given. */
  metric?: DistanceMetric;
  /** The power of the Minkowski distance: 1 is Manhattan, and 2, the default, is Euclidean. */
  p?: number;
}

export interface NeighborsOptions extends SearchOptions {
  /** With "distance", a neighbour counts by one over its distance. */
  weights?: "uniform" | "distance";
}

/** For each row, its nearest training rows and their distances, nearest first. */
export interface NearestRows {
  indices: number[][];
  distances: number[][];
}

export const SEARCH_RULES = {
  neighbors: integerFrom(1),
  metric: oneOf(...METRICS),
  p: rule("a number, 1 or more", (p) => typeof p === "number" && p >= 1),
};

export class Neighborhood {
  /** The number of training rows. */
  readonly size: number;
  private readonly trainingRows: () => Matrix;
  private readonly search: Search;
  private readonly k: number;

  constructor(
    private readonly caller: string,
    X: Matrix,
    private readonly options: NeighborsOptions,
  ) {
    const { neighbors = 5, metric = "minkowski", p = 2 } = options;
    if (metric !== "minkowski" && p !== 2) {
      throw new RangeError(`${caller}: p is for the "minkowski" metric, not for "${metric}".`);
    }
    this.size = checkSquarable(caller, X).rows;
    this.k = this.checkedCount(neighbors, X.rows);
    if ((metric === "euclidean" || metric === "minkowski") && p === 2 && isSparse(X)) {
      // Copying all the zeros would take as long as the search.
      const sparse = new SparseScreening(X);
      this.trainingRows = () => sparse.toMatrix();
      this.search = (queries, k) => sparse.search(queries, k);
    } else {
      const copy = X.copy();
      this.trainingRows = () => copy;
      this.search = searchWith(copy, metric, p);
    }
  }

  private checkedCount(k: number, rows: number): number {
    if (k <= rows) return k;
    throw new RangeError(`${this.caller}: ${k} neighbors are more than X's ${rows} rows.`);
  }

  /** Without X, the neighbours of each training row among the others. */
  nearest(X: Matrix | undefined, options: { neighbors?: number }): NearestRows {
    checkOptions(`${this.caller}.nearest`, options, { neighbors: integerFrom(1) });
    const { neighbors = this.k } = options;
    if (X) return this.nearestTo(X, this.checkedCount(neighbors, this.size));
    const found = this.nearestTo(
      this.trainingRows(),
      this.checkedCount(neighbors, this.size - 1) + 1,
    );
    found.indices.forEach((indices, row) => {
      // A row with many equal rows before it is not in its own list. The last one then goes.
      const place = indices.indexOf(row);
      indices.splice(place, 1);
      found.distances[row].splice(place, 1);
    });
    return found;
  }

  private nearestTo(X: Matrix, k: number): NearestRows {
    const { indices, squaredDistances } = this.search(checkSquarable(this.caller, X), k);
    const inRows = (data: Float64Array): number[][] =>
      Matrix.adopt({ rows: X.rows, cols: k, data }).toArray();
    return {
      indices: inRows(Float64Array.from(indices)),
      distances: inRows(squaredDistances.map(Math.sqrt)),
    };
  }

  /** Tells `count` each row of X with each of its neighbours, and that neighbour's weight. */
  poll(X: Matrix, count: (row: number, neighbor: number, weight: number) => void): void {
    const { k, options } = this;
    const { indices, squaredDistances } = this.search(checkSquarable(this.caller, X), k);
    for (let at = 0; at < indices.length; at++) {
      const row = Math.floor(at / k);
      const [nearest, own] = [squaredDistances[row * k], squaredDistances[at]];
      // Weights are relative to the nearest's, so rows at distance 0 take the whole vote.
      const weight = options.weights !== "distance" || own === 0 ? 1 : Math.sqrt(nearest / own);
      count(row, indices[at], weight);
    }
  }
}
