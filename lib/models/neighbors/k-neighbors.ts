// @algorithm
// k nearest neighbours: a row gets the vote, or the mean, of the training rows closest to it.
import { Matrix, type MatrixLike } from "../../array/matrix";
import { integerFrom, oneOf } from "../../core/options";
import { BaseRegressor, ProbabilisticClassifier, toShares } from "../base";
import { checkSquarable } from "../distances";
import type { AnyLabel, Label } from "../input";
import { type Search, searchIn } from "./search";

export interface NeighborsOptions {
  /** k, which is 5 by default. */
  neighbors?: number;
  /** With "distance", a neighbour counts by one over its distance. */
  weights?: "uniform" | "distance";
}

/** For each row, its nearest training rows and their distances, nearest first. */
export interface NearestRows {
  indices: number[][];
  distances: number[][];
}

const RULES = { neighbors: integerFrom(1), weights: oneOf("uniform", "distance") };

/** The training rows, and what is done with them whatever they are labelled with. */
class Neighborhood {
  private readonly search: Search;
  private readonly k: number;

  constructor(
    private readonly caller: string,
    X: Matrix,
    private readonly options: NeighborsOptions,
  ) {
    this.k = options.neighbors ?? 5;
    if (this.k > X.rows)
      throw new RangeError(`${caller}: ${this.k} neighbors are more than X's ${X.rows} rows.`);
    this.search = searchIn(checkSquarable(caller, X).copy());
  }

  nearest(X: Matrix): NearestRows {
    const { indices, squaredDistances } = this.search(checkSquarable(this.caller, X), this.k);
    const inRows = (data: Float64Array): number[][] =>
      Matrix.adopt({ rows: X.rows, cols: this.k, data }).toArray();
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

/** Gives each row the most common class among its nearest training rows. */
export class KNeighborsClassifier<L extends Label = AnyLabel> extends ProbabilisticClassifier<
  L,
  NeighborsOptions,
  { rows: Neighborhood; codes: Int32Array }
> {
  constructor(options: NeighborsOptions = {}) {
    super(options, RULES);
  }

  /** Each row's nearest training rows, and their distances. */
  nearest(X: MatrixLike): NearestRows {
    return this.state.rows.nearest(this.checked(X));
  }

  protected learn(X: Matrix, codes: Int32Array): { rows: Neighborhood; codes: Int32Array } {
    return { rows: new Neighborhood(this.name, X, this.options), codes };
  }

  protected scores(X: Matrix): Matrix {
    const { rows, codes, classes } = this.state;
    const votes = Matrix.zeros(X.rows, classes.length);
    const { cols, data } = votes;
    rows.poll(X, (row, neighbor, weight) => (data[row * cols + codes[neighbor]] += weight));
    return votes;
  }

  protected override toProbabilities(votes: number[]): number[] {
    return toShares(votes);
  }
}

/** Gives each row the mean target of its nearest training rows. */
export class KNeighborsRegressor extends BaseRegressor<
  NeighborsOptions,
  { rows: Neighborhood; y: Float64Array }
> {
  constructor(options: NeighborsOptions = {}) {
    super(options, RULES);
  }

  /** Each row's nearest training rows, and their distances. */
  nearest(X: MatrixLike): NearestRows {
    return this.state.rows.nearest(this.checked(X));
  }

  protected learn(X: Matrix, y: Float64Array): { rows: Neighborhood; y: Float64Array } {
    return { rows: new Neighborhood(this.name, X, this.options), y };
  }

  protected estimate(X: Matrix): number[] {
    const { rows, y } = this.state;
    const [sums, weights] = [new Float64Array(X.rows), new Float64Array(X.rows)];
    rows.poll(X, (row, neighbor, weight) => {
      sums[row] += weight * y[neighbor];
      weights[row] += weight;
    });
    return Array.from(sums, (total, row) => total / weights[row]);
  }
}
