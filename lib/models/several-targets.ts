import type { Matrix } from "../array/matrix";
import { MatrixModel } from "./base";
import type { FitOptions } from "./row-weights";
import { explainedShare } from "./scores";
import type { Rows } from "../table/features";
import { targetColumns, type Targets } from "./targets";

/** A number for one target or output, and a list if there are several. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- which it is depends on the data
export type PerOutput = any;

/** The one entry, or all of them if there are several. */
export function perOutput(all: unknown[]): PerOutput {
  return all.length === 1 ? all[0] : all;
}

/** A list of numbers for a matrix of one column, and a list of rows for a wider one. */
export function perRow(values: Matrix): PerOutput[] {
  return values.cols === 1 ? values.column(0) : values.toArray();
}

/** A regressor whose y may have several columns. */
export abstract class MultiRegressor<Options extends object, State> extends MatrixModel<
  Options,
  State
> {
  readonly kind = "regressor";

  /** `targets` holds a copy of each column of y. X may be the user's own: never change it. */
  protected abstract learn(X: Matrix, targets: Float64Array[], rowWeights?: Float64Array): State;

  /** A column for each target. */
  protected abstract estimate(X: Matrix): Matrix;

  /**
   * Learns from the training rows, and returns the model.
   * @param X shape (n, d)
   * @param y shape (n), or (n, k) for k targets
   * @example new LinearRegression().fit([[0], [1], [2]], [1, 3, 5]).weights // [2]
   */
  fit(X: Rows, y: Targets, options?: FitOptions): this {
    this.fitWith(
      X,
      this.takesWeights ? 2 : arguments.length,
      (matrix) => {
        const targets = targetColumns(this.name, y, matrix.rows);
        return this.learn(matrix, targets, this.sampleWeights(options, matrix));
      },
      y,
    );
    return this;
  }

  /**
   * Returns a list with a number for each row, or with a list of k numbers if y had k columns.
   * @param X shape (m, d)
   * @example new LinearRegression().fit([[0], [1], [2]], [1, 3, 5]).predict([[10]]) // [21]
   */
  predict(X: Rows): PerOutput[] {
    return perRow(this.estimate(this.checked(X)));
  }

  /** Returns R² on these rows. With several targets it is the mean of their R². */
  score(X: Rows, y: Targets): number {
    return explainedShare(`${this.name}.score`, y, this.predict(X));
  }
}
