import * as reducers from "../loops/reduce";
import type { Axes, Reducer } from "../loops/reduce";
import type { NDArray } from "../ndarray";
import { Arithmetic } from "./arithmetic";
import {
  keepsAxes,
  type ReduceOptions,
  spreadArguments,
  type SpreadOptions,
} from "./reduce-options";

/** The methods that give a number for the whole array, or an array along an axis. */
export abstract class Reductions extends Arithmetic {
  /** @internal A number if neither an axis nor `keepdims` is given. */
  reduced(
    caller: string,
    reducer: Reducer,
    axis?: Axes | null,
    options?: ReduceOptions,
  ): number | NDArray {
    const keepdims = keepsAxes(caller, axis, options);
    if (axis === undefined && !keepdims) return reducer(reducers.oneLane(this.block.data))[0];
    return this.made(reducers.reduce(this.block, reducer, axis, keepdims));
  }

  private spread(
    caller: "var" | "std",
    first?: Axes | null | SpreadOptions,
    second?: SpreadOptions,
  ): number | NDArray {
    const { axis, ddof, keepdims } = spreadArguments(caller, first, second);
    return this.reduced(caller, reducers.variance(ddof, caller === "std"), axis, { keepdims });
  }

  /** The sum of all entries, or the sums along an axis. */
  sum(): number;
  sum(axis: Axes | null, options?: ReduceOptions): NDArray;
  sum(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("sum", reducers.sum, axis, options);
  }

  /** The product of all entries, or the products along an axis. */
  prod(): number;
  prod(axis: Axes | null, options?: ReduceOptions): NDArray;
  prod(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("prod", reducers.prod, axis, options);
  }

  /** The mean of all entries, or the means along an axis. */
  mean(): number;
  mean(axis: Axes | null, options?: ReduceOptions): NDArray;
  mean(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("mean", reducers.mean, axis, options);
  }

  /** The variance, over n, or over n − 1 with `{ ddof: 1 }`. */
  var(options?: { ddof?: number }): number;
  var(axis: Axes | null, options?: SpreadOptions): NDArray;
  var(axis?: Axes | null | SpreadOptions, options?: SpreadOptions): number | NDArray {
    return this.spread("var", axis, options);
  }

  /** The standard deviation, over n, or over n − 1 with `{ ddof: 1 }`. */
  std(options?: { ddof?: number }): number;
  std(axis: Axes | null, options?: SpreadOptions): NDArray;
  std(axis?: Axes | null | SpreadOptions, options?: SpreadOptions): number | NDArray {
    return this.spread("std", axis, options);
  }

  /** The smallest entry, or the smallest along an axis. NaN spreads. */
  min(): number;
  min(axis: Axes | null, options?: ReduceOptions): NDArray;
  min(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("min", reducers.min, axis, options);
  }

  /** The largest entry, or the largest along an axis. NaN spreads. */
  max(): number;
  max(axis: Axes | null, options?: ReduceOptions): NDArray;
  max(axis?: Axes | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("max", reducers.max, axis, options);
  }

  /** The index of the first smallest entry, in `data` or along an axis. */
  argmin(): number;
  argmin(axis: number | null, options?: ReduceOptions): NDArray;
  argmin(axis?: number | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("argmin", reducers.argmin, axis, options);
  }

  /** The index of the first largest entry, in `data` or along an axis. */
  argmax(): number;
  argmax(axis: number | null, options?: ReduceOptions): NDArray;
  argmax(axis?: number | null, options?: ReduceOptions): number | NDArray {
    return this.reduced("argmax", reducers.argmax, axis, options);
  }

  /** Whether some entry is true, or a mask of that along an axis. */
  any(): boolean;
  any(axis: Axes | null, options?: ReduceOptions): NDArray;
  any(axis?: Axes | null, options?: ReduceOptions): boolean | NDArray {
    const result = this.reduced("any", reducers.any, axis, options);
    return typeof result === "number" ? result !== 0 : result;
  }

  /** Whether every entry is true, or a mask of that along an axis. */
  all(): boolean;
  all(axis: Axes | null, options?: ReduceOptions): NDArray;
  all(axis?: Axes | null, options?: ReduceOptions): boolean | NDArray {
    const result = this.reduced("all", reducers.all, axis, options);
    return typeof result === "number" ? result !== 0 : result;
  }

  /** The running sums along an axis, or through all entries. */
  cumsum(axis?: number): NDArray {
    return this.made(reducers.accumulate(this.block, "sum", axis));
  }
}
