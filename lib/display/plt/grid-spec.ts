// Places in a figure's grid.
import type { Index } from "../../array/ndarray";
import { arange } from "../../array/np/create";
import { checkValue, integerFrom } from "../../core/options";
import { numbersOf } from "./data";
import type { Slot } from "./frame";
import { type Options, readArguments } from "./keywords";

export const MAX_AXES = 400;

/** The rows and the columns of a grid, and the cells to span, counted from 1. */
export type Cells = [rows: number, columns: number, cells: number[]];

/** A grid whose cells are chosen as an array's entries are. Pass `grid.at(0, ":")` to `addSubplot`. */
export function GridSpec(
  nrows: number,
  ncols: number,
  options: Options<[]> = {},
): { at(...index: Index[]): Cells } {
  readArguments("GridSpec", [options], []);
  slotOf("GridSpec", [nrows, ncols, 1]);
  const cells = arange(1, nrows * ncols + 1);
  return {
    at(...index) {
      const chosen = (index.length > 1 ? cells.reshape(nrows, ncols) : cells).at(...index);
      return [nrows, ncols, [...chosen.data]];
    },
  };
}

export function slotOf(caller: string, given: unknown[]): Slot {
  const place = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  const [nrows = 1, ncols = 1, index = 1] =
    place.length === 1 ? [...String(place[0])].map(Number) : place;
  if (
    place.length === 1
      ? !/^\d{3}$/.test(String(place[0]))
      : place.length !== 0 && place.length !== 3
  )
    throw new TypeError(
      `${caller}: pass the rows, the columns and the index, as in ${caller}(2, 3, 1) or ${caller}(231).`,
    );
  checkValue(`${caller}: the number of rows`, nrows, integerFrom(1));
  checkValue(`${caller}: the number of columns`, ncols, integerFrom(1));
  const [rows, columns, cells] = [
    nrows as number,
    ncols as number,
    [...numbersOf(caller, "the index", index)],
  ];
  if (rows * columns > MAX_AXES)
    throw new RangeError(
      `${caller}: ${rows} × ${columns} axes are past the limit of ${MAX_AXES}. For many images, use showImages.`,
    );
  if (!cells.every((cell) => Number.isInteger(cell) && cell >= 1 && cell <= rows * columns))
    throw new RangeError(
      `${caller}: the index counts from 1 to ${rows * columns}, so it cannot be ${cells}.`,
    );
  const [down, across] = [
    cells.map((cell) => Math.floor((cell - 1) / columns)),
    cells.map((cell) => (cell - 1) % columns),
  ];
  const [top, left] = [Math.min(...down), Math.min(...across)];
  return {
    left: left / columns,
    top: top / rows,
    width: (Math.max(...across) + 1 - left) / columns,
    height: (Math.max(...down) + 1 - top) / rows,
  };
}
