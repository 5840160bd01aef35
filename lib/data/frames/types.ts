// Arguments that our frames take beyond those in danfo's types.
import type { ArrayType1D } from "danfojs-node/dist/danfojs-base/shared/types";
import type BaseSeries from "danfojs-node/dist/danfojs-base/core/series";
import type { NDArray } from "../../array/ndarray";

type Cell = number | string | boolean;
type InPlace = { inplace?: boolean };

declare module "danfojs-node/dist/danfojs-base/core/frame" {
  export default interface DataFrame {
    /** Sorts by the first column, then by the next. Missing values come last. */
    sortValues(columns: string[], options?: InPlace & { ascending?: boolean }): DataFrame;
    /** Drops the rows that lack a value in these columns. */
    dropNa(options: InPlace & { columns?: string[] }): DataFrame;
    /** Fills each column's gaps with the value that has its name as label. */
    fillNa(
      values: BaseSeries | Record<string, Cell>,
      options?: InPlace & { columns?: string[] },
    ): DataFrame;
    addColumn(
      column: string,
      values: NDArray | Float64Array | ArrayType1D,
      options?: InPlace,
    ): DataFrame;
    /** Keeps one of each set of rows that are equal, in all columns or in these. */
    dropDuplicates(options?: InPlace & { columns?: string[]; keep?: "first" | "last" }): DataFrame;
    /** Pearson's correlation of each pair of columns. */
    corr(): DataFrame;
  }
}

declare module "danfojs-node/dist/danfojs-base/core/series" {
  export default interface Series {
    eq(other: Cell): Series;
    ne(other: Cell): Series;
    lt(other: Cell): Series;
    le(other: Cell): Series;
    gt(other: Cell): Series;
    ge(other: Cell): Series;
    /** Each value's count or, with `normalize`, its share. */
    valueCounts(options: { ascending?: boolean; normalize?: boolean }): Series;
    /** The value below which the part q (0 to 1) of the values lie. */
    quantile(q: number): number;
  }
}
