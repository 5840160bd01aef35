// A value at each point of a grid: the data of contours and heat maps.
import { range } from "../../array/vector";
import { text } from "../../core/options";
import { describeShape, isList, toNumbers, unpack } from "../values";
import { type Call, type Column, numbersOf, positionsOf, sampleBetween } from "./input";
import type { FrameOptions } from "./plot";
import { isLog } from "./scales";

/** A function of a point's two coordinates. */
export type Surface = (x: number, y: number) => number;

export type FieldColumns = Record<"x" | "y" | "z", string>;
export const FIELD_RULES = { x: text, y: text, z: text };

export interface Field {
  /** The coordinates of the columns and of the rows. They are absent for a bare matrix. */
  x?: Column;
  y?: Column;
  shape: [rows: number, columns: number];
  z: Float64Array;
  zTitle?: string;
}

/** Points along each side at which a function is evaluated, when only the ends are given. */
const SAMPLES = 150;
const MAX_SAMPLES = 25_000_000;

/** A vector as it is, or the one that `np.meshgrid` repeated to make a matrix. */
export function coordinates(caller: string, name: "x" | "y", given: unknown): Column {
  if (!isList(given)) throw new TypeError(`${caller}: ${name} must be a list or an array.`);
  const { shape, data } = unpack(caller, name, given);
  if (shape.length === 1) return { name, values: data };
  const [rows, columns] = shape;
  const values =
    name === "x" ? range(columns).map((j) => data[j]) : range(rows).map((i) => data[i * columns]);
  let repeats = shape.length === 2;
  for (let k = 0; repeats && k < data.length; k++)
    repeats = data[k] === values[name === "x" ? k % columns : Math.floor(k / columns)];
  if (repeats) return { name, values };
  throw new RangeError(
    `${caller}: ${name} must be a vector, or a matrix from np.meshgrid(x, y), in which x changes along each row.`,
  );
}

function evaluate(caller: string, f: Surface, x: Column, y: Column, options: FrameOptions): Field {
  const [xs, ys] = [x, y].map((column) => {
    const numbers = numbersOf(caller, column);
    return numbers.length === 2
      ? sampleBetween(numbers, SAMPLES, isLog(options, column.name as "x" | "y"))
      : numbers;
  });
  if (xs.length * ys.length > MAX_SAMPLES)
    throw new RangeError(
      `${caller}: a grid of ${ys.length} × ${xs.length} is too fine. Pass each axis's two ends.`,
    );
  const z = new Float64Array(xs.length * ys.length);
  for (let k = 0; k < z.length; k++) {
    const value = f(xs[k % xs.length], ys[Math.floor(k / xs.length)]);
    if (typeof value !== "number")
      throw new TypeError(
        `${caller}: the function must give a number. For an array of one entry, call .item().`,
      );
    z[k] = value;
  }
  return { x: { ...x, values: xs }, y: { ...y, values: ys }, shape: [ys.length, xs.length], z };
}

/** Rows with one value for each pair of x and y. Numbers are put in ascending order. */
function pivot({ caller, options, column }: Call<Partial<FieldColumns>>): Field {
  const [x, y, z] = (["x", "y", "z"] as const).map((name) => column(name, options[name]));
  const [across, down] = [x, y].map((own) => {
    const { positions, names } = positionsOf(
      caller,
      own,
      Array.prototype.some.call(own.values, (cell) => typeof cell !== "number"),
    );
    if (positions.some(Number.isNaN))
      throw new RangeError(
        `${caller}: "${own.name}" has a missing value, so its row has no place.`,
      );
    const distinct = [...new Set(positions.toSorted())];
    const index = new Map(distinct.map((position, k) => [position, k]));
    return {
      column: { ...own, values: names ?? distinct },
      places: positions.map((position) => index.get(position)!),
    };
  });
  const shape: Field["shape"] = [down.column.values.length, across.column.values.length];
  if (shape[0] * shape[1] > Math.max(100, 10 * x.values.length)) {
    throw new RangeError(
      `${caller}: the rows do not lie on a grid. For scattered points, use scatterChart with \`color\`.`,
    );
  }
  const [values, seen] = [new Float64Array(shape[0] * shape[1]).fill(NaN), new Set<number>()];
  toNumbers(caller, z.name, z.values, true).forEach((value, i) => {
    const cell = down.places[i] * shape[1] + across.places[i];
    if (seen.size === seen.add(cell).size)
      throw new RangeError(
        `${caller}: two rows have ${x.name} = ${x.values[i]} and ${y.name} = ${y.values[i]}.`,
      );
    values[cell] = value;
  });
  return { x: across.column, y: down.column, shape, z: values, zTitle: z.title };
}

/** From (Z), (x, y, Z), (x, y, f) or rows. As in matplotlib, Z[i][j] is the value at x[j] and y[i]. */
export function readField(call: Call<Partial<FieldColumns> & FrameOptions>): Field {
  const { caller, data, options, hasRows } = call;
  if (hasRows) return pivot(call);
  const given = data.at(-1);
  if (data.length === 2 || (data.length === 1 && typeof given === "function")) {
    throw new TypeError(
      `${caller}: pass a matrix, or x, y and a matrix or function, as in ${caller}([-1, 1], [-1, 1], (x, y) => x * y).`,
    );
  }
  const [x, y] =
    data.length === 3 ? [coordinates(caller, "x", data[0]), coordinates(caller, "y", data[1])] : [];
  if (typeof given === "function") return evaluate(caller, given as Surface, x!, y!, options);
  const { shape: own, data: entries } = unpack(caller, "Z", given);
  const shape = x && y ? [y.values.length, x.values.length] : own;
  const isFlat = own.length === 1 && own[0] === shape[0] * shape[1];
  if (shape.length !== 2 || (String(own) !== String(shape) && !isFlat) || entries.length === 0) {
    const wanted = x
      ? `a row for each y and a column for each x, so ${describeShape(shape)}`
      : "rows and columns";
    throw new RangeError(`${caller}: Z must have ${wanted}, but has ${describeShape(own)}.`);
  }
  return { x, y, shape: [shape[0], shape[1]], z: toNumbers(caller, "Z", entries, true) };
}

/** How many of a field's values are NaN or infinite, and how many it has. */
export function missingIn(caller: string, { z }: Field): [number, number] {
  let absent = 0;
  for (let k = 0; k < z.length; k++) if (!Number.isFinite(z[k])) absent++;
  if (absent === z.length)
    throw new RangeError(`${caller}: no value on the grid is a finite number.`);
  return [absent, z.length];
}
