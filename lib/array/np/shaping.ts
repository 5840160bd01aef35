// The same entries in another shape or order, repeated, or with a border.
import {
  anything,
  checkOptions,
  checkValue,
  integer,
  integerFrom,
  oneOf,
} from "../../core/options";
import { type ArrayInput, copyFrom, read } from "../convert";
import { axesOf, axisOf, resultSize, shapeText } from "../loops/block";
import { broadcastTo as stretch } from "../loops/broadcast";
import type { Axes } from "../loops/reduce";
import { asArray, type Index, NDArray } from "../ndarray";
import { full, type ShapeInput, tabulate, toShape } from "./create";
import { type Axis, axisIn } from "./named";

/** In `a.at(":", np.newaxis)`, a new axis of length 1. */
export const newaxis = null;

/** @internal What an index selects on one axis. */
export function along(a: NDArray, axis: number, index: Index): NDArray {
  return a.at(...new Array<Index>(axisOf(axis, a.ndim)).fill(":"), index);
}

/** The same entries in another shape. One length may be -1. */
export function reshape(a: ArrayInput, shape: ShapeInput): NDArray {
  return asArray(a).reshape([shape].flat());
}

/** The entries as a vector, row after row. */
export function ravel(a: ArrayInput): NDArray {
  return asArray(a).ravel();
}

/** Without the given axes of length 1, or without all such axes. */
export function squeeze(a: ArrayInput, axis?: Axis<Axes>): NDArray {
  return asArray(a).squeeze(axisIn("squeeze", axis));
}

/** With the axes in the given order, or reversed. */
export function transpose(a: ArrayInput, axes?: readonly number[]): NDArray {
  return asArray(a).transpose(axes);
}

/** With a new axis of length 1 at the given place. */
export function expandDims(input: ArrayInput, axis: Axis): NDArray {
  const a = asArray(input);
  return a.reshape(a.lengths.toSpliced(axisOf(axisIn("expandDims", axis), a.ndim + 1), 0, 1));
}

function withRank(a: NDArray, rank: number): NDArray {
  return a.reshape([...new Array(Math.max(rank - a.ndim, 0)).fill(1), ...a.lengths]);
}

/** A number as a vector of one entry. Other arrays keep their shape. */
export function atleast1d(a: ArrayInput): NDArray {
  return withRank(asArray(a), 1);
}

/** A number or a vector as a matrix of one row. Other arrays keep their shape. */
export function atleast2d(a: ArrayInput): NDArray {
  return withRank(asArray(a), 2);
}

/** With two axes exchanged. */
export function swapaxes(input: ArrayInput, first: number, second: number): NDArray {
  const a = asArray(input);
  const [i, j] = [axisOf(first, a.ndim), axisOf(second, a.ndim)];
  return a.transpose([...a.lengths.keys()].with(i, j).with(j, i));
}

/** With one axis moved to another place. */
export function moveaxis(input: ArrayInput, from: number, to: number): NDArray {
  const a = asArray(input);
  const moved = axisOf(from, a.ndim);
  return a.transpose(
    [...a.lengths.keys()].toSpliced(moved, 1).toSpliced(axisOf(to, a.ndim), 0, moved),
  );
}

/** Stretched to a shape, by the rule of broadcasting. */
export function broadcastTo(a: ArrayInput, shape: ShapeInput): NDArray {
  return new NDArray(stretch(copyFrom(a), toShape("broadcastTo", shape)));
}

/** The whole array repeated, so many times along each axis. */
export function tile(input: ArrayInput, times: ShapeInput): NDArray {
  const given = toShape("tile", times);
  const a = withRank(asArray(input), given.length);
  const counts = [...new Array(a.ndim - given.length).fill(1), ...given];
  const spaced = a.reshape(a.lengths.flatMap((length) => [1, length]));
  const repeated = broadcastTo(
    spaced,
    a.lengths.flatMap((length, axis) => [counts[axis], length]),
  );
  return new NDArray({
    ...repeated.block,
    shape: a.lengths.map((length, axis) => counts[axis] * length),
  });
}

/** Each entry repeated, along an axis or in the flattened array. A list gives a count for each. */
export function repeat(input: ArrayInput, times: ArrayInput, axis?: Axis): NDArray {
  axis = axisIn("repeat", axis);
  const a = asArray(input);
  if (axis == null) return repeat(a.ravel(), times, 0);
  const counts = broadcastTo(times, a.lengths[axisOf(axis, a.ndim)]);
  const whole = integerFrom(0);
  for (const count of read(times).data) checkValue("repeat: each count", count, whole);
  const places = new Float64Array(resultSize([counts.sum()]));
  counts.data.reduce((at, count, i) => (places.fill(i, at, at + count), at + count), 0);
  return along(a, axis, places);
}

/** In reverse order along the given axes, or along all. */
export function flip(input: ArrayInput, axis?: Axis<Axes>): NDArray {
  const a = asArray(input);
  const axes = axesOf(axisIn("flip", axis) ?? [...a.lengths.keys()], a.ndim);
  return a.at(...a.lengths.map((_, i) => (axes.includes(i) ? "::-1" : ":")));
}

const wrapped = (i: number, length: number): number => ((i % length) + length) % length;

/** Shifted along an axis, or in the flattened array. What falls off one end comes in at the other. */
export function roll(input: ArrayInput, shift: number, axis?: Axis): NDArray {
  axis = axisIn("roll", axis);
  checkValue("roll: the shift", shift, integer);
  const a = asArray(input);
  if (axis == null) return roll(a.ravel(), shift, 0).reshape(a.lengths);
  const length = a.lengths[axisOf(axis, a.ndim)];
  return along(
    a,
    axis,
    tabulate(length, (i) => wrapped(i - shift, length)),
  );
}

/** For each way to pad, the index inside an axis that stands for one outside it. */
const INSIDE = {
  edge: (i: number, n: number) => Math.min(Math.max(i, 0), n - 1),
  wrap: wrapped,
  symmetric: (i: number, n: number) => Math.min(wrapped(i, 2 * n), 2 * n - 1 - wrapped(i, 2 * n)),
  reflect: (i: number, n: number) =>
    n === 1 ? 0 : n - 1 - Math.abs(wrapped(i, 2 * n - 2) - n + 1),
};

/** With a border, of zeros by default. `width` is a number, [before, after], or such a pair for each axis. */
export function pad(
  input: ArrayInput,
  width: ArrayInput,
  options: { mode?: "constant" | keyof typeof INSIDE; constantValues?: number } = {},
): NDArray {
  checkOptions("pad", options, {
    mode: oneOf("constant", ...Object.keys(INSIDE)),
    constantValues: anything,
  });
  const { mode = "constant", constantValues = 0 } = options;
  const a = asArray(input);
  const widths: number[][] = broadcastTo(width, [a.ndim, 2]).toArray();
  for (const each of widths.flat()) checkValue("pad: each width", each, integerFrom(0));
  const shape = widths.map(([before, after], axis) => before + a.lengths[axis] + after);
  if (mode !== "constant") {
    return widths.reduce(
      (padded, [before], axis) =>
        along(
          padded,
          axis,
          tabulate(shape[axis], (i) => INSIDE[mode](i - before, a.lengths[axis])),
        ),
      a,
    );
  }
  const result = full(shape, a.dtype === "bool" ? constantValues !== 0 : constantValues);
  result.set(
    widths.map(([before], axis) => `${before}:${before + a.lengths[axis]}`),
    a,
  );
  return result;
}

/** Index vectors that select a block: `a.at(...np.ix_(rows, columns))`. */
export function ix_(...vectors: ArrayInput[]): NDArray[] {
  return vectors.map((input, axis) => {
    const v = asArray(input);
    if (v.ndim !== 1)
      throw new RangeError(`ix_ needs vectors, not the shape ${shapeText(v.shape)}.`);
    const places = v.dtype === "bool" ? tabulate(v.size, (i) => i).at(v) : v;
    return places.reshape(vectors.map((_, i) => (i === axis ? places.size : 1)));
  });
}

/** The entries at the given indices of an axis, lane by lane, as `np.argsort` gives them. */
export function takeAlongAxis(input: ArrayInput, indices: ArrayInput, axis: Axis = -1): NDArray {
  const [a, places] = [asArray(input), asArray(indices)];
  if (a.ndim !== places.ndim) {
    throw new RangeError(
      `takeAlongAxis: indices of ${shapeText(places.shape)} need as many axes as ${shapeText(a.shape)}.`,
    );
  }
  const grid = ix_(...a.lengths.map((length) => tabulate(length, (i) => i)));
  return a.at(...grid.with(axisOf(axisIn("takeAlongAxis", axis), a.ndim), places));
}
