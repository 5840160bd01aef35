// danfo's types, with what our frames take beyond them. Augmenting its modules would be shorter,
// but every notebook would then wait for its types, with or without a frame.
import type * as Danfo from "danfojs-node";
import type { NDArray } from "../../array/ndarray";

type Cell = number | string | boolean;
type Values = Cell | Cell[] | Danfo.NDframe | NDArray | Float64Array;
type InPlace = { inplace?: boolean };

/** These methods of `Base`, giving a `Result`, so that a chain of calls keeps our type. */
type Giving<Base, Names extends keyof Base, Result> = {
  [Name in Names]: Base[Name] extends (...args: infer Args) => unknown
    ? (...args: Args) => Result
    : never;
};

type Arithmetic = "add" | "sub" | "mul" | "div" | "pow" | "mod" | "abs" | "round";
type Picking = "loc" | "iloc" | "head" | "tail" | "copy" | "dropNa" | "sortValues";
type Editing = "fillNa" | "replace" | "asType" | "append" | "setIndex" | "resetIndex";
type Chained = Arithmetic | Picking | Editing;
type OfFrames = "query" | "drop" | "rename" | "addColumn" | "selectDtypes" | "getDummies";

interface FrameMethods {
  /** One column, as a series. */
  column(name: string): Series;
  /** Sorts by the first column, then by the next. Missing values come last. */
  sortValues(columns: string | string[], options?: InPlace & { ascending?: boolean }): Frame;
  /** Drops the rows that lack a value in these columns. */
  dropNa(options?: InPlace & { axis?: 0 | 1; columns?: string[] }): Frame;
  /** Fills each column's gaps with the value under its name. */
  fillNa(values: Values | Record<string, Cell>, options?: InPlace & { columns?: string[] }): Frame;
  /** Adds or replaces a column. */
  addColumn(name: string, values: Values, options?: InPlace & { atIndex?: number | string }): Frame;
  /** Keeps one of each set of rows that are equal, in all columns or in these. */
  dropDuplicates(options?: InPlace & { columns?: string[]; keep?: "first" | "last" }): Frame;
  /** Pearson's correlation of each pair of columns. */
  corr(): Frame;
}

interface SeriesMethods extends Record<
  "eq" | "ne" | "lt" | "le" | "gt" | "ge",
  (other: Values) => Series
> {
  /** Each value's count or, with `normalize`, its share. */
  valueCounts(options?: { ascending?: boolean; normalize?: boolean }): Series;
  /** The value below which the part q (0 to 1) of the values lie. */
  quantile(q: number): number;
  /** Whether each value is in the list. */
  isIn(list: Cell[] | Danfo.Series): Series;
  /** Whether a value is true, or not 0. */
  any(): boolean;
  /** Whether every value is true, or not 0. */
  all(): boolean;
  /** The label of the largest value. */
  idxMax(): Cell;
  /** The label of the smallest value. */
  idxMin(): Cell;
}

// An alias cannot name itself in an argument, as these interfaces do.
/* eslint-disable @typescript-eslint/no-empty-object-type */
interface FrameChain extends Giving<Danfo.DataFrame, Chained | OfFrames, Frame> {}
interface SeriesChain extends Giving<
  Danfo.Series,
  Chained | "map" | "apply" | "isNa" | "and" | "or",
  Series
> {}

// Our methods are optional, and take all that danfo's take, so that `df = merge(…)` compiles.

/** A danfo frame that gives pandas's answers. */
export type Frame = Partial<FrameMethods> & Partial<FrameChain> & Danfo.DataFrame;

/** A column of a `Frame`. */
export type Series = Partial<SeriesMethods> & Partial<SeriesChain> & Danfo.Series;
