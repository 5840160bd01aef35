// @algorithm
// k nearest neighbours: a row gets the vote, or the mean, of the training rows closest to it.
import { Matrix } from "../../array/matrix";
import { oneOf } from "../../core/options";
import { BaseTransformer, ProbabilisticClassifier, toShares } from "../base";
import type { AnyLabel, Label } from "../input";
import { MultiRegressor } from "../several-targets";
import type { Rows } from "../../table/features";
import {
  type NearestRows,
  Neighborhood,
  type NeighborsOptions,
  SEARCH_RULES,
  type SearchOptions,
} from "./neighborhood";

const RULES = { ...SEARCH_RULES, weights: oneOf("uniform", "distance") };

/**
 * Predicts the most common class among a row's k nearest training rows.
 * @example new KNeighborsClassifier({ neighbors: 1 }).fit([[0], [10]], ["a", "b"]).predict([[7]]) // ["b"]
 */
export class KNeighborsClassifier<L extends Label = AnyLabel> extends ProbabilisticClassifier<
  L,
  NeighborsOptions,
  { rows: Neighborhood; codes: Int32Array }
> {
  constructor(options: NeighborsOptions = {}) {
    super(options, RULES);
  }

  /** Returns each row's nearest training rows and their distances, as `NearestNeighbors` does. */
  nearest(X?: Rows, options: { neighbors?: number } = {}): NearestRows {
    return this.state.rows.nearest(X && this.checked(X), options);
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

/**
 * Predicts the mean target of a row's k nearest training rows.
 * @example new KNeighborsRegressor({ neighbors: 2 }).fit([[0], [1], [9]], [2, 4, 50]).predict([[0]]) // [3]
 */
export class KNeighborsRegressor extends MultiRegressor<
  NeighborsOptions,
  { rows: Neighborhood; targets: Float64Array[] }
> {
  constructor(options: NeighborsOptions = {}) {
    super(options, RULES);
  }

  /** Returns each row's nearest training rows and their distances, as `NearestNeighbors` does. */
  nearest(X?: Rows, options: { neighbors?: number } = {}): NearestRows {
    return this.state.rows.nearest(X && this.checked(X), options);
  }

  protected learn(
    X: Matrix,
    targets: Float64Array[],
  ): { rows: Neighborhood; targets: Float64Array[] } {
    return { rows: new Neighborhood(this.name, X, this.options), targets };
  }

  protected estimate(X: Matrix): Matrix {
    const { rows, targets } = this.state;
    const [sums, weights] = [Matrix.zeros(X.rows, targets.length), Matrix.zeros(X.rows, 1)];
    const [{ cols, data }, totals] = [sums, weights.data];
    rows.poll(X, (row, neighbor, weight) => {
      for (let k = 0; k < cols; k++) data[row * cols + k] += weight * targets[k][neighbor];
      totals[row] += weight;
    });
    return sums.div(weights);
  }
}

/**
 * Finds the nearest training rows, with no labels. `transform` gives the neighbour graph: a column
 * for each training row, with a 1 for each of the row's neighbours.
 * @example new NearestNeighbors({ neighbors: 2 }).fit([[0], [5], [6]]).nearest([[7]]).indices // [[2, 1]]
 */
export class NearestNeighbors extends BaseTransformer<SearchOptions, { rows: Neighborhood }> {
  constructor(options: SearchOptions = {}) {
    super(options, SEARCH_RULES);
  }

  /**
   * Returns the `indices` of each row's nearest training rows and their `distances`, nearest first.
   * @param X shape (m, d). Without it, each training row is matched with the other training rows.
   * @example new NearestNeighbors({ neighbors: 1 }).fit([[0], [5], [6]]).nearest().distances // [[5], [1], [1]]
   */
  nearest(X?: Rows, options: { neighbors?: number } = {}): NearestRows {
    return this.state.rows.nearest(X && this.checked(X), options);
  }

  protected learn(X: Matrix): { rows: Neighborhood } {
    return { rows: new Neighborhood(this.name, X, this.options) };
  }

  protected apply(X: Matrix): Matrix {
    const { rows } = this.state;
    const graph = Matrix.zeros(X.rows, rows.size);
    const { cols, data } = graph;
    rows.poll(X, (row, neighbor) => (data[row * cols + neighbor] = 1));
    return graph;
  }
}
