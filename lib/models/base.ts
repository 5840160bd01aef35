// A base class for each kind of model. It checks the input, so a model only learns and computes.
import type { Matrix, MatrixLike } from "../array/matrix";
import { checkFitArguments, Estimator } from "./estimator";
import {
  encodeClasses,
  type Label,
  predictionMatrix,
  targetVector,
  trainingMatrix,
  type Values,
} from "./input";

/** A model of finite numbers, which is used on rows as wide as those that it was fitted on. */
abstract class MatrixModel<Options extends object, State> extends Estimator<
  Options,
  State & { featureCount: number }
> {
  get featureCount(): number {
    return this.state.featureCount;
  }

  protected checked(X: MatrixLike): Matrix {
    return predictionMatrix(this.name, X, this.state.featureCount);
  }

  /** Checks X, and keeps what `learn` makes of it. */
  protected fitWith(X: MatrixLike, argumentCount: number, learn: (X: Matrix) => State): this {
    checkFitArguments(this.name, argumentCount);
    const matrix = trainingMatrix(this.name, X);
    this.learned = { ...learn(matrix), featureCount: matrix.cols };
    return this;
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
  protected abstract learn(X: Matrix, codes: Int32Array, classes: L[]): State;

  /** For each row, a score for each class. The highest wins. */
  protected abstract scores(X: Matrix): Matrix;

  /** The distinct training labels, in ascending order. */
  get classes(): L[] {
    return [...this.state.classes];
  }

  fit(X: MatrixLike, y: Values<L>): this {
    return this.fitWith(X, arguments.length, (matrix) => {
      const { classes, codes } = encodeClasses(this.name, y, matrix.rows);
      return { ...this.learn(matrix, codes, classes), classes };
    });
  }

  /** The class with the highest score for each row; the first class, in a tie. */
  predict(X: MatrixLike): L[] {
    const { classes } = this.state;
    return bestColumns(this.name, this.scores(this.checked(X))).map((code) => classes[code]);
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

  /** For each row, a probability for each of `classes`. */
  predictProbabilities(X: MatrixLike): number[][] {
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
  protected abstract learn(X: Matrix, y: Float64Array): State;

  protected abstract estimate(X: Matrix): number[];

  fit(X: MatrixLike, y: Values<number>): this {
    return this.fitWith(X, arguments.length, (matrix) =>
      this.learn(matrix, targetVector(this.name, y, matrix.rows)),
    );
  }

  predict(X: MatrixLike): number[] {
    return this.estimate(this.checked(X));
  }
}

abstract class UnsupervisedModel<Options extends object, State> extends MatrixModel<
  Options,
  State
> {
  /** X may be the user's own: never change it. */
  protected abstract learn(X: Matrix): State;

  /** y is accepted so that a pipeline can pass it to every step. It is not used. */
  fit(X: MatrixLike, y?: unknown): this;
  fit(X: MatrixLike): this {
    return this.fitWith(X, arguments.length, (matrix) => this.learn(matrix));
  }
}

export abstract class BaseTransformer<Options extends object, State> extends UnsupervisedModel<
  Options,
  State
> {
  readonly kind = "transformer";

  /** Gives a new matrix. */
  protected abstract apply(X: Matrix): Matrix;

  transform(X: MatrixLike): Matrix {
    return this.apply(this.checked(X));
  }

  fitTransform(X: MatrixLike, y?: unknown): Matrix {
    const matrix = trainingMatrix(this.name, X);
    return this.fit(matrix, y).apply(matrix);
  }
}

export abstract class BaseClusterer<Options extends object, State> extends UnsupervisedModel<
  Options,
  State
> {
  readonly kind = "clusterer";

  protected abstract assign(X: Matrix): number[];

  /** Each row's cluster, counted from 0. */
  predict(X: MatrixLike): number[] {
    return this.assign(this.checked(X));
  }

  fitPredict(X: MatrixLike): number[] {
    return this.fit(X).predict(X);
  }
}
