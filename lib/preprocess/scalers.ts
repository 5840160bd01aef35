import { columnLengths, columnMeans, ROUNDING, scaleColumns, type Scaling } from "../array/columns";
import type { Matrix } from "../array/matrix";
import { boolean, finite, listOf, rule } from "../core/options";
import { BaseTransformer } from "../models/base";
import type { Rows } from "../table/features";

abstract class Scaler<Options extends object, State> extends BaseTransformer<
  Options,
  State & Scaling
> {
  /** What each column is divided by. It is 1 for a constant column. */
  get scales(): number[] {
    return Array.from(this.state.scales);
  }

  protected apply(X: Matrix): Matrix {
    return scaleColumns(X, this.state);
  }

  /** Back to the units of the training rows. */
  inverseTransform(X: Rows): Matrix {
    const { offsets, scales, shift } = this.state;
    return this.checked(X).map((x, _, j) => (x - shift) * scales[j] + offsets[j]);
  }

  protected override rename(inputs: string[]): string[] {
    return inputs;
  }
}

export interface StandardScalerOptions {
  /** Whether to subtract the mean. Default: true. */
  withMean?: boolean;
  /** Whether to divide by the standard deviation. Default: true. */
  withStd?: boolean;
}

/**
 * Gives each column the mean 0 and the standard deviation 1, which divides by n.
 * @example new StandardScaler().fit([[1], [3]]).transform([[5]]) // [[3]]
 */
export class StandardScaler extends Scaler<StandardScalerOptions, { means: Float64Array }> {
  constructor(options: StandardScalerOptions = {}) {
    super(options, { withMean: boolean, withStd: boolean });
  }

  protected learn(X: Matrix): Scaling & { means: Float64Array } {
    const { withMean = true, withStd = true } = this.options;
    const means = columnMeans(X);
    const scales = columnLengths(X, means).map((length, j) => {
      const std = length / Math.sqrt(X.rows);
      return withStd && std > ROUNDING * Math.abs(means[j]) ? std : 1;
    });
    return { means, offsets: withMean ? means : new Float64Array(X.cols), scales, shift: 0 };
  }

  get means(): number[] {
    return Array.from(this.state.means);
  }

  protected override facts(): Record<string, unknown> {
    return { means: this.means, scales: this.scales };
  }
}

export interface MinMaxScalerOptions {
  /** Default: [0, 1]. */
  range?: readonly number[];
}

const rangeRule = rule("[low, high]", (value) => {
  const ends = value as number[];
  return !listOf(finite)(ends) && ends.length === 2 && ends[0] < ends[1];
});

/**
 * Maps each column's lowest and highest training values to the ends of `range`.
 * @example new MinMaxScaler().fitTransform([[10], [15], [20]]) // [[0], [0.5], [1]]
 */
export class MinMaxScaler extends Scaler<MinMaxScalerOptions, object> {
  constructor(options: MinMaxScalerOptions = {}) {
    super(options, { range: rangeRule });
  }

  protected learn({ rows, cols, data }: Matrix): Scaling {
    const [low, high] = this.options.range ?? [0, 1];
    const [lowest, highest] = [data.slice(0, cols), data.slice(0, cols)];
    for (let i = 0, at = 0; i < rows; i++) {
      for (let j = 0; j < cols; j++, at++) {
        if (data[at] < lowest[j]) lowest[j] = data[at];
        if (data[at] > highest[j]) highest[j] = data[at];
      }
    }
    const scales = highest.map((top, j) => {
      const width = top - lowest[j];
      return (width > ROUNDING * Math.abs(top) ? width : 1) / (high - low);
    });
    return { offsets: lowest, scales, shift: low };
  }

  protected override facts(): Record<string, unknown> {
    return { lowest: this.state.offsets, scales: this.scales };
  }
}
