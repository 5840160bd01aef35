// A base class for each kind of model. It checks the input, so a model only learns and computes.
import { Matrix, type MatrixLike } from "../array/matrix";
import { range } from "../array/vector";
import { checkFitArguments, Estimator } from "./estimator";
import { checkFeatures } from "./identifiers";
import {
  encodeClasses,
  type Label,
  predictionMatrix,
  targetVector,
  trainingMatrix,
  type Values,
} from "./input";
import { type FitOptions, sampleWeightsOf, withClassWeights } from "./row-weights";
import { accuracyOf, explainedShare } from "./scores";
import { defaultNames, hasNames } from "../table/convert";
import { featureTable, finiteMatrix, type Rows } from "../table/features";
import { Table } from "../table/table";
import { severalColumns } from "./targets";

/** A model of finite numbers, used on the columns that it was fitted on: by name, if they have any. */
export abstract class MatrixModel<Options extends object, State> extends Estimator<
  Options,
  State & { featureCount: number; inputs?: string[] }
> {
  /** @internal "table" is for a baseline, which takes any table and looks only at its size. */
  override readonly reads: "numbers" | "table" = "numbers";

  /** @internal Whether `fit` takes `{ sampleWeight }`, which `learn` must then use. */
  readonly takesWeights: boolean = false;

  /** The number of columns that the model was fitted on. */
  get featureCount(): number {
    return this.state.featureCount;
  }

  protected checked(X: Rows): Matrix {
    const { featureCount, inputs } = this.state;
    return predictionMatrix(this.name, this.numbers(X, inputs), featureCount);
  }

  protected sampleWeights(options: FitOptions | undefined, X: Matrix): Float64Array | undefined {
    return sampleWeightsOf(this.name, options, X.rows);
  }

  /** Checks X, keeps what `learn` makes of it, and gives it as a matrix. */
  protected fitWith(
    X: Rows,
    argumentCount: number,
    learn: (X: Matrix) => State,
    y?: unknown,
  ): Matrix {
    checkFitArguments(this.name, argumentCount);
    const table = hasNames(X) ? featureTable(this.name, X) : undefined;
    const matrix = trainingMatrix(this.name, this.numbers(table ?? X));
    if (table && this.reads === "numbers") checkFeatures(this.name, table, y);
    this.learned = { ...learn(matrix), featureCount: matrix.cols, inputs: table?.names };
    return matrix;
  }

  private numbers(X: Rows | Table, names?: string[]): MatrixLike {
    if (!hasNames(X) && !(X instanceof Table)) return X as MatrixLike;
    const table = featureTable(this.name, X, names);
    if (this.reads === "numbers") return finiteMatrix(this.name, table);
    return Matrix.zeros(table.rows, table.names.length);
  }
}

/** For each row, the column of its largest entry; the first, in a tie. */
function bestColumns(caller: string, { rows, cols, data }: Matrix): number[] {
  const best = new Array<number>(rows).fill(0);
  for (let i = 0, at = 0; i < rows; i++, at += cols) {
    for (let k = 0; k < cols; k++) {
      if (data[at + k] > data[at + best[i]]) best[i] = k;
      else if (Number.isNaN(data[at + k])) {
        throw new RangeError(`${caller}: the scores of row ${i} overflow. Scale X down.`);
      }
    }
  }
  return best;
}

export abstract class BaseClassifier<
  L extends Label,
  Options extends object,
  State,
> extends MatrixModel<Options, State & { classes: L[] }> {
  readonly kind = "classifier";

  /** `codes` holds each row's index into `classes`. X may be the user's own: never change it. */
  protected abstract learn(
    X: Matrix,
    codes: Int32Array,
    classes: L[],
    rowWeights?: Float64Array,
  ): State;

  /** For each row, a score for each class. The highest wins. */
  protected abstract scores(X: Matrix): Matrix;

  /** The distinct training labels, in ascending order. */
  get classes(): L[] {
    return [...this.state.classes];
  }

  /**
   * Learns from the training rows, and returns the model.
   * @param X shape (n, d): an array, a list of rows, or a frame of numbers
   * @param y shape (n): a label for each row, as numbers, strings or booleans
   * @example new DecisionTree().fit([[1], [2], [8]], ["low", "low", "high"]).classes // ["high", "low"]
   */
  fit(X: Rows, y: Values<L>, options?: FitOptions): this {
    this.fitWith(
      X,
      this.takesWeights ? 2 : arguments.length,
      (matrix) => {
        const labels = encodeClasses(this.name, y, matrix.rows);
        const given = this.sampleWeights(options, matrix);
        const weights = withClassWeights(this.name, this.options, labels, given);
        const { classes, codes } = labels;
        return { ...this.learn(matrix, codes, classes, weights), classes };
      },
      y,
    );
    return this;
  }

  /**
   * Returns a list with the predicted label of each row. A tie goes to the first of `classes`.
   * @param X shape (m, d)
   * @example new DecisionTree().fit([[1], [2], [8]], [0, 0, 1]).predict([[0], [9]]) // [0, 1]
   */
  predict(X: Rows): L[] {
    const { classes } = this.state;
    return bestColumns(this.name, this.scores(this.checked(X))).map((code) => classes[code]);
  }

  /**
   * Returns the accuracy on these rows.
   * @param X shape (m, d)
   * @param y shape (m)
   * @example new DecisionTree().fit([[1], [8]], [0, 1]).score([[0], [9]], [0, 0]) // 0.5
   */
  score(X: Rows, y: Values<L>): number {
    return accuracyOf(`${this.name}.score`, y, this.predict(X), this.state.classes);
  }
}

/** The values scaled to add up to 1, unless they are all zero. */
export function toShares(values: number[]): number[] {
  const total = values.reduce((a, b) => a + b, 0);
  return values.map((value) => (total > 0 ? value / total : 0));
}

/** The probabilities whose logarithms these are, but for a constant. */
export function softmax(scores: number[]): number[] {
  const top = Math.max(...scores);
  return toShares(scores.map((score) => Math.exp(score - top)));
}

export abstract class ProbabilisticClassifier<
  L extends Label,
  Options extends object,
  State,
> extends BaseClassifier<L, Options, State> {
  /** By default the scores are logarithms. For counts of votes, return `toShares(scores)`. */
  protected toProbabilities(scores: number[]): number[] {
    return softmax(scores);
  }

  /**
   * Returns a list for each row, with the probability of each of `classes`.
   * @param X shape (m, d)
   * @example new DecisionTree().fit([[1], [1], [8]], [0, 1, 1]).predictProbabilities([[1]]) // [[0.5, 0.5]]
   */
  predictProbabilities(X: Rows): number[][] {
    const scores = this.scores(this.checked(X));
    return scores.toArray().map((row) => this.toProbabilities(row));
  }
}

export abstract class BaseRegressor<Options extends object, State> extends MatrixModel<
  Options,
  State
> {
  readonly kind = "regressor";

  /** y is a copy. X may be the user's own: never change it. */
  protected abstract learn(X: Matrix, y: Float64Array, rowWeights?: Float64Array): State;

  protected abstract estimate(X: Matrix): number[];

  /**
   * Learns from the training rows, and returns the model.
   * @param X shape (n, d)
   * @param y shape (n)
   */
  fit(X: Rows, y: Values<number>, options?: FitOptions): this {
    if ((severalColumns(y)?.length ?? 1) > 1) {
      throw new RangeError(
        `${this.name}: y must be one column. Fit a separate model for each target.`,
      );
    }
    this.fitWith(
      X,
      this.takesWeights ? 2 : arguments.length,
      (matrix) => {
        const target = targetVector(this.name, y, matrix.rows);
        return this.learn(matrix, target, this.sampleWeights(options, matrix));
      },
      y,
    );
    return this;
  }

  /** Returns a list with the predicted number for each row of X, which has the shape (m, d). */
  predict(X: Rows): number[] {
    return this.estimate(this.checked(X));
  }

  /** Returns R² on these rows. */
  score(X: Rows, y: Values<number>): number {
    return explainedShare(`${this.name}.score`, y, this.predict(X));
  }
}

abstract class UnsupervisedModel<Options extends object, State> extends MatrixModel<
  Options,
  State
> {
  /** X may be the user's own: never change it. */
  protected abstract learn(X: Matrix): State;

  /** y is accepted so that a pipeline can pass it to every step. Nothing is learned from it. */
  fit(X: Rows, y?: unknown): this {
    this.fitWith(X, arguments.length, (matrix) => this.learn(matrix), y);
    return this;
  }
}

export abstract class BaseTransformer<Options extends object, State> extends UnsupervisedModel<
  Options,
  State
> {
  readonly kind = "transformer";

  /** Gives a new matrix. */
  protected abstract apply(X: Matrix): Matrix;

  /**
   * Applies what `fit` learned to any rows, and returns a new matrix.
   * @param X shape (m, d)
   * @example new MinMaxScaler().fit([[0], [10]]).transform([[5], [20]]) // [[0.5], [2]]
   */
  transform(X: Rows): Matrix {
    return this.apply(this.checked(X));
  }

  /**
   * Fits on the training rows and transforms them. For test rows, call `transform`.
   * @param X shape (n, d)
   * @example new StandardScaler().fitTransform([[1], [3]]) // [[-1], [1]]
   */
  fitTransform(X: Rows, y?: unknown): Matrix {
    return this.apply(this.fitWith(X, arguments.length, (matrix) => this.learn(matrix), y));
  }

  /** The output's column names, given the input's. By default they are numbered: pca0, pca1, … */
  protected rename(inputs: string[]): string[] {
    const { cols } = this.apply(Matrix.zeros(1, inputs.length));
    return range(cols).map((k) => `${this.name.toLowerCase()}${k}`);
  }

  /** The names of the columns that `transform` gives. */
  get features(): string[] {
    return this.featuresFrom();
  }

  /** @internal `names` are those of the step before, which a matrix does not carry. */
  featuresFrom(names?: string[]): string[] {
    return this.rename([...(this.state.inputs ?? names ?? defaultNames(this.featureCount))]);
  }
}

export abstract class BaseClusterer<Options extends object, State> extends UnsupervisedModel<
  Options,
  State
> {
  readonly kind = "clusterer";

  protected abstract assign(X: Matrix): number[];

  /** Each row's cluster, counted from 0. */
  predict(X: Rows): number[] {
    return this.assign(this.checked(X));
  }

  fitPredict(X: Rows): number[] {
    return this.fit(X).predict(X);
  }
}
