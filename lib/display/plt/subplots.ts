// A figure with a grid of axes, in lists whose types follow the grid's shape.
import { range } from "../../array/vector";
import { checkValue, integerFrom, oneOf } from "../../core/options";
import type { Axes } from "./axes";
import type { Axes3D } from "./axes-3d";
import { Figure } from "./figure";
import { type Options, readArguments } from "./keywords";

export const FIGURE = ["num", "figsize", "facecolor", "edgecolor"] as const;
const SUBPLOTS = ["nrows", "ncols", "sharex", "sharey", "squeeze", "subplotKw", ...FIGURE] as const;

/** A list of axes or of rows of them, with what NumPy's array of axes offers. */
export type AxesList<Entry, A = Axes> = Entry[] & {
  shape: number[];
  size: number;
  ravel(): A[];
  flatten(): A[];
};

/** One pair of axes, a list of them, or a list of rows. Sizes that are not literal leave the shape open. */
export type AxesGrid<Rows, Columns, Squeeze, A> = Squeeze extends false
  ? AxesList<AxesList<A, A>, A>
  : number extends Rows | Columns
    ? any // eslint-disable-line @typescript-eslint/no-explicit-any
    : Rows | Columns extends 1
      ? A
      : 1 extends Rows | Columns
        ? AxesList<A, A>
        : AxesList<AxesList<A, A>, A>;

type SubplotsOptions<Rows, Columns, Squeeze, Projection> = Options<
  ["sharex", "sharey", ...typeof FIGURE]
> & {
  nrows?: Rows;
  ncols?: Columns;
  squeeze?: Squeeze;
  subplotKw?: { projection?: Projection } & Options<["xticks", "yticks", "aspect"]>;
};

function listOf<Entry>(entries: Entry[], shape: number[]): Entry[] {
  const flat = (): unknown[] => entries.flat();
  return Object.defineProperties(entries, {
    shape: { value: shape },
    size: { value: flat().length },
    ravel: { value: flat },
    flatten: { value: flat },
  });
}

/**
 * Makes a figure with a grid of axes. It returns the figure, and one pair of axes, a list of them
 * for one row or column, or a list of rows. `sharex` and `sharey` give the axes the same limits.
 * @example
 * const [fig, [left, right]] = plt.subplots(1, 2, { figsize: [8, 3] });
 * left.plot([3, 2, 1]);
 * right.hist([1, 2, 2, 3]);
 */
export function subplots<
  Rows extends number = 1,
  Columns extends number = 1,
  Squeeze extends boolean = true,
  Projection extends string = "rectilinear",
>(
  nrows?: Rows | SubplotsOptions<Rows, Columns, Squeeze, Projection>,
  ncols?: Columns | SubplotsOptions<Rows, Columns, Squeeze, Projection>,
  options?: SubplotsOptions<Rows, Columns, Squeeze, Projection>,
): [Figure, AxesGrid<Rows, Columns, Squeeze, Projection extends "3d" ? Axes3D : Axes>] {
  const caller = "subplots";
  const given = readArguments(caller, [nrows, ncols, options], SUBPLOTS, 2);
  const { nrows: rows = 1, ncols: columns = 1, squeeze = true } = given;
  checkValue(`${caller}: nrows`, rows, integerFrom(1));
  checkValue(`${caller}: ncols`, columns, integerFrom(1));
  const figure = new Figure(given.figsize);
  figure.num = given.num;
  const made: Axes[] = [];
  /** The earlier axes, if any, with which those at index k share an axis. */
  function partner(name: "sharex" | "sharey", k: number): Axes | undefined {
    const sharing = given[name] ?? false;
    checkValue(`${caller}: ${name}`, sharing, oneOf(true, false, "all", "none", "row", "col"));
    if (sharing === "row") return made[k - (k % columns)];
    if (sharing === "col") return made[k % columns];
    return sharing === true || sharing === "all" ? made[0] : undefined;
  }
  for (let k = 0; k < rows * columns; k++) {
    const own = { ...given.subplotKw, sharex: partner("sharex", k), sharey: partner("sharey", k) };
    made.push(figure.place(caller, [rows, columns, k + 1, own]) as Axes);
  }
  figure.makeCurrent();
  if (squeeze && (rows === 1 || columns === 1))
    return [figure, (made.length === 1 ? made[0] : listOf(made, [made.length])) as never];
  const grid = range(rows).map((i) =>
    listOf(made.slice(i * columns, (i + 1) * columns), [columns]),
  );
  return [figure, listOf(grid, [rows, columns]) as never];
}
