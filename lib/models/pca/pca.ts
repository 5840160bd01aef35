// @algorithm
// Principal component analysis: the directions in which the centred rows vary most.
import type { Matrix, MatrixLike } from "../../array/matrix";
import { NDArray } from "../../array/ndarray";
import { svd } from "../../array/np/linalg";
import { trace } from "../../array/np/matrices";
import { argmax, toNumbers } from "../../array/vector";
import { boolean, integerFrom, rule } from "../../core/options";
import { BaseTransformer } from "../base";
import { checkSquarable } from "../distances";
import { predictionMatrix } from "../input";
import { Design } from "../linear/design";
import { topEigen } from "./top-eigen";

export interface PCAOptions {
  /** How many to keep: all by default. A number below 1 is the share of the variance to exceed. */
  components?: number;
  /** Scale each component's scores to a variance of 1. */
  whiten?: boolean;
}

interface State {
  mean: NDArray;
  components: Matrix;
  variances: number[];
  totalVariance: number;
}

interface Axes {
  /** The first directions as rows, and the rows' sum of squares along each, and along all. */
  axes: Matrix;
  squares: number[];
  total: number;
}

function principalAxes(X: Design, count: number): Axes {
  const wide = X.rows < X.cols ? X.toMatrix() : undefined;
  const products = wide?.matmul(wide.T) ?? X.gram();
  const { values, vectors } = topEigen(products, count);
  const [squares, total] = [values.map((value) => Math.max(0, value)), trace(products)];
  // XᵀX loses the variances that are below 1e-16 of the first. With many rows it saves too much to give up.
  if (squares[count - 1] > 1e-7 * squares[0] || X.rows >= 10 * X.cols) {
    const axes = wide ? vectors.matmul(wide).div(squares.map((s) => [Math.sqrt(s)])) : vectors;
    return { axes, squares, total };
  }
  const { S, Vh } = svd(X.toMatrix(), { fullMatrices: false });
  return { axes: Vh.at(`:${count}`), squares: toNumbers(S.at(`:${count}`).pow(2)), total };
}

/**
 * Principal component analysis. X is centred, and not scaled.
 * @example new PCA({ components: 1 }).fit([[0, 0], [3, 4], [6, 8]]).components // [[0.6, 0.8]]
 */
export class PCA extends BaseTransformer<PCAOptions, State> {
  constructor(options: PCAOptions = {}) {
    const components = rule(
      "a whole number, 1 or more, or a share between 0 and 1",
      (x) => !integerFrom(1)(x) || (typeof x === "number" && x > 0 && x < 1),
    );
    super(options, { components, whiten: boolean });
  }

  protected learn(X: Matrix): State {
    const most = Math.min(X.rows, X.cols);
    const { components: wanted = most, whiten } = this.options;
    if (wanted > most)
      throw new RangeError(
        `${this.name}: X is ${X.rows} × ${X.cols}, and has ${most} components, not ${wanted}.`,
      );
    const centred = new Design(checkSquarable(this.name, X), true);
    const mean = NDArray.wrap([1, X.cols], centred.means);
    const { axes, squares, total } = principalAxes(centred, wanted < 1 ? most : wanted);
    if (total === 0) throw new RangeError(`${this.name}: all rows of X are the same.`);
    let explained = 0;
    const count =
      wanted < 1
        ? squares.findIndex((square) => (explained += square) > wanted * total) + 1 || most
        : wanted;
    if (whiten && squares[count - 1] <= 1e-14 * squares[0])
      throw new RangeError(
        `${this.name}: component ${count - 1} has no variance, and cannot be whitened. Keep fewer.`,
      );
    const kept: number[][] = axes.at(`:${count}`).toArray();
    return {
      mean,
      components: axes
        .at(`:${count}`)
        .mul(kept.map((axis) => [Math.sign(axis[argmax(axis.map(Math.abs))])])),
      variances: squares.slice(0, count).map((square) => square / (X.rows - 1)),
      totalVariance: total / (X.rows - 1),
    };
  }

  private get scales(): number[][] {
    return [
      this.state.variances.map((variance) => (this.options.whiten ? Math.sqrt(variance) : 1)),
    ];
  }

  protected apply(X: Matrix): Matrix {
    const projection = this.state.components.T.div(this.scales);
    return X.matmul(projection).sub(this.state.mean.matmul(projection));
  }

  /** The rows that these scores stand for: the reconstruction. */
  inverseTransform(scores: MatrixLike): Matrix {
    const { mean, components } = this.state;
    return predictionMatrix(this.name, scores, components.rows)
      .mul(this.scales)
      .matmul(components)
      .add(mean);
  }

  /** A unit row for each component, whose largest entry is positive. */
  get components(): Matrix {
    return this.state.components.copy();
  }

  /** The training rows' mean. */
  get mean(): number[] {
    return this.state.mean.row(0);
  }

  /** The variance along each component, over n − 1. */
  get explainedVariance(): number[] {
    return [...this.state.variances];
  }

  /** Each component's share of the whole variance. */
  get explainedVarianceRatio(): number[] {
    return this.state.variances.map((variance) => variance / this.state.totalVariance);
  }

  protected override facts(): Record<string, unknown> {
    return {
      components: this.state.variances.length,
      explainedVarianceRatio: this.explainedVarianceRatio,
    };
  }
}
