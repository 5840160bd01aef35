import * as reducers from "../loops/reduce";
import type { Reducer } from "../loops/reduce";
import type { NDArray } from "../ndarray";
import { Arithmetic } from "./arithmetic";
import {
  type Along,
  axisAndOptions,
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
    first?: Along,
    second?: ReduceOptions,
  ): number | NDArray {
    const [axis, options] = axisAndOptions<ReduceOptions>(caller, first, second);
    const keepdims = keepsAxes(caller, options);
    if (axis === undefined && !keepdims) return reducer(reducers.oneLane(this.block.data))[0];
    return this.made(reducers.reduce(this.block, reducer, axis, keepdims));
  }

  private spread(
    caller: "var" | "std",
    first?: Along<SpreadOptions> | SpreadOptions,
    second?: SpreadOptions,
  ): number | NDArray {
    const { axis, ddof, keepdims } = spreadArguments(caller, first, second);
    return this.reduced(caller, reducers.variance(ddof, caller === "std"), axis, { keepdims });
  }

  /** The sum of all entries, or the sums along an axis. */
  sum(): number;
  sum(axis: Along, options?: ReduceOptions): NDArray;
  sum(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("sum", reducers.sum, axis, options);
  }

  /** The product of all entries, or the products along an axis. */
  prod(): number;
  prod(axis: Along, options?: ReduceOptions): NDArray;
  prod(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("prod", reducers.prod, axis, options);
  }

  /** The mean of all entries, or the means along an axis. */
  mean(): number;
  mean(axis: Along, options?: ReduceOptions): NDArray;
  mean(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("mean", reducers.mean, axis, options);
  }

  /** The variance, over n, or over n − 1 with `{ ddof: 1 }`. */
  var(options?: { ddof?: number }): number;
  var(axis: Along<SpreadOptions>, options?: SpreadOptions): NDArray;
  var(axis?: Along<SpreadOptions> | SpreadOptions, options?: SpreadOptions): number | NDArray {
    return this.spread("var", axis, options);
  }

  /** The standard deviation, over n, or over n − 1 with `{ ddof: 1 }`. */
  std(options?: { ddof?: number }): number;
  std(axis: Along<SpreadOptions>, options?: SpreadOptions): NDArray;
  std(axis?: Along<SpreadOptions> | SpreadOptions, options?: SpreadOptions): number | NDArray {
    return this.spread("std", axis, options);
  }

  /** The smallest entry, or the smallest along an axis. NaN spreads. */
  min(): number;
  min(axis: Along, options?: ReduceOptions): NDArray;
  min(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("min", reducers.min, axis, options);
  }

  /** The largest entry, or the largest along an axis. NaN spreads. */
  max(): number;
  max(axis: Along, options?: ReduceOptions): NDArray;
  max(axis?: Along, options?: ReduceOptions): number | NDArray {
    return this.reduced("max", reducers.max, axis, options);
  }

  /** The index of the first smallest entry, in `data` or along an axis. */
  argmin(): number;
  argmin(axis: Along<ReduceOptions, number>, options?: ReduceOptions): NDArray;
  argmin(axis?: Along<ReduceOptions, number>, options?: ReduceOptions): number | NDArray {
    return this.reduced("argmin", reducers.argmin, axis, options);
  }

  /** The index of the first largest entry, in `data` or along an axis. */
  argmax(): number;
  argmax(axis: Along<ReduceOptions, number>, options?: ReduceOptions): NDArray;
  argmax(axis?: Along<ReduceOptions, number>, options?: ReduceOptions): number | NDArray {
    return this.reduced("argmax", reducers.argmax, axis, options);
  }

  /** Whether some entry is true, or a mask of that along an axis. */
  any(): boolean;
  any(axis: Along, options?: ReduceOptions): NDArray;
  any(axis?: Along, options?: ReduceOptions): boolean | NDArray {
    const result = this.reduced("any", reducers.any, axis, options);
    return typeof result === "number" ? result !== 0 : result;
  }

  /** Whether every entry is true, or a mask of that along an axis. */
  all(): boolean;
  all(axis: Along, options?: ReduceOptions): NDArray;
  all(axis?: Along, options?: ReduceOptions): boolean | NDArray {
    const result = this.reduced("all", reducers.all, axis, options);
    return typeof result === "number" ? result !== 0 : result;
  }

  /** The running sums along an axis, or through all entries. */
  cumsum(axis?: number): NDArray {
    return this.made(reducers.accumulate(this.block, "sum", axis));
  }
}
