// Putting arrays together, and taking them apart.
import { checkListLength, MAX_PARTS } from "../../core/limits";
import { checkValue, integerFrom } from "../../core/options";
import { type ArrayInput, read } from "../convert";
import {
  allocateToFill,
  axisOf,
  type Block,
  block,
  resultSize,
  shapeText,
  sizeOf,
} from "../loops/block";
import { copyRun } from "../loops/walk";
import { asArray, type Index, NDArray } from "../ndarray";
import { full } from "./create";
import { type Axis, axisIn } from "./named";
import { along, broadcastTo } from "./shaping";

type Arrays = readonly ArrayInput[] | NDArray;

function blocksOf(caller: string, arrays: Arrays): Block[] {
  if ((Array.isArray(arrays) || arrays instanceof NDArray) && arrays.length > 0)
    return Array.from(arrays, read);
  throw new TypeError(`${caller} needs a list of one or more arrays, as in ${caller}([a, b]).`);
}

/** Joins the arrays along an axis, each seen in the shape that `view` gives it. */
function join(
  caller: string,
  arrays: Arrays,
  view: (shape: readonly number[]) => readonly number[],
  axisFor: (rank: number) => number,
): NDArray {
  const parts = blocksOf(caller, arrays);
  const shapes = parts.map((part) => view(part.shape));
  const [first] = shapes;
  const axis = axisOf(axisFor(first.length), first.length);
  const odd = shapes.findIndex(
    (own) =>
      own.length !== first.length || own.some((length, i) => i !== axis && length !== first[i]),
  );
  if (odd >= 0) {
    throw new RangeError(
      `${caller}: the shapes ${shapeText(parts[0].shape)} and ${shapeText(parts[odd].shape)} do not join along axis ${axis}.` +
        (shapes[odd].length === first.length
          ? ""
          : " To add a vector as a column, write np.columnStack([X, v])."),
    );
  }
  const shape = first.with(
    axis,
    shapes.reduce((total, own) => total + own[axis], 0),
  );
  const out = allocateToFill(resultSize(shape));
  const [outer, width] = [sizeOf(shape, 0, axis), sizeOf(shape, axis)];
  let at = 0;
  parts.forEach(({ data }, k) => {
    const run = sizeOf(shapes[k], axis);
    for (let i = 0; i < outer; i++) copyRun(data, i * run, run, out, at + i * width);
    at += run;
  });
  return new NDArray(
    block(
      shape,
      out,
      parts.every(({ mask }) => mask),
    ),
  );
}

/** The arrays joined along an axis that they have, by default the first. */
export function concatenate(arrays: Arrays, axis: Axis = 0): NDArray {
  return join(
    "concatenate",
    arrays,
    (shape) => shape,
    () => axisIn("concatenate", axis),
  );
}

/** Arrays of one shape, joined along a new axis, by default the first. */
export function stack(arrays: Arrays, axis: Axis = 0): NDArray {
  const own = axisIn("stack", axis);
  return join(
    "stack",
    arrays,
    (shape) => shape.toSpliced(axisOf(own, shape.length + 1), 0, 1),
    () => own,
  );
}

/** Matrices side by side, or vectors end to end. */
export function hstack(arrays: Arrays): NDArray {
  return join(
    "hstack",
    arrays,
    (shape) => (shape.length === 0 ? [1] : shape),
    (rank) => (rank === 1 ? 0 : 1),
  );
}

/** One above another. A vector is a row. */
export function vstack(arrays: Arrays): NDArray {
  return join(
    "vstack",
    arrays,
    (shape) => (shape.length < 2 ? [1, shape[0] ?? 1] : shape),
    () => 0,
  );
}

/** Side by side. A vector is a column: `np.columnStack([np.ones(n), X])`. */
export function columnStack(arrays: Arrays): NDArray {
  return join(
    "columnStack",
    arrays,
    (shape) => (shape.length < 2 ? [shape[0] ?? 1, 1] : shape),
    () => 1,
  );
}

/** Along the third axis: three matrices become a colour picture. */
export function dstack(arrays: Arrays): NDArray {
  const view = (shape: readonly number[]): readonly number[] =>
    shape.length > 2 ? shape : [shape.at(-2) ?? 1, shape.at(-1) ?? 1, 1];
  return join("dstack", arrays, view, () => 2);
}

/**
 * A matrix made of rows of smaller matrices. A flat list is joined side by side.
 * @example np.block([[np.eye(2), np.ones([2, 1])], [np.zeros([1, 2]), 5]]) // [[1, 0, 1], [0, 1, 1], [0, 0, 5]]
 */
export function fromBlocks(rows: readonly ArrayInput[]): NDArray {
  const lists = blocksAsRows(rows);
  const rank = Math.max(
    lists === rows ? 2 : 1,
    ...lists.flat().map((part) => read(part).shape.length),
  );
  const widened = (shape: readonly number[]): number[] => [
    ...Array(rank - shape.length).fill(1),
    ...shape,
  ];
  const joined = lists.map((row) => join("block", row, widened, () => -1));
  return lists === rows ? join("block", joined, widened, () => -2) : joined[0];
}

function blocksAsRows(rows: readonly ArrayInput[]): readonly ArrayInput[][] {
  const lists = Array.isArray(rows) && rows.length > 0 && rows.every(Array.isArray) ? rows : [rows];
  if (lists.every((row) => Array.isArray(row) && !row.some(Array.isArray)))
    return lists as ArrayInput[][];
  throw new TypeError("block needs rows of arrays, as in np.block([[A, B], [C, D]]).");
}

/** A copy with more values at the end of an axis, or of the flattened array. */
export function append(a: ArrayInput, values: ArrayInput, axis?: Axis): NDArray {
  const own = axisIn("append", axis);
  return join(
    "append",
    [a, values],
    (shape) => (own == null ? [sizeOf(shape)] : shape),
    () => own ?? 0,
  );
}

/** A copy with one more place on an axis, before `index`: `np.insert(X, 0, 1, 1)` adds a column of ones. */
export function insert(input: ArrayInput, index: number, values: ArrayInput, axis?: Axis): NDArray {
  axis = axisIn("insert", axis);
  const a = asArray(input);
  if (axis == null) return insert(a.ravel(), index, values, 0);
  const own = axisOf(axis, a.ndim);
  if (!Number.isInteger(index) || Math.abs(index) > a.lengths[own]) {
    throw new RangeError(
      `insert: there is no place ${index} on an axis of length ${a.lengths[own]}.`,
    );
  }
  const added =
    a.ndim === 1
      ? asArray(values).ravel()
      : broadcastTo(values, a.lengths.toSpliced(own, 1)).reshape(a.lengths.with(own, 1));
  return concatenate([along(a, own, `:${index}`), added, along(a, own, `${index}:`)], own);
}

/** A copy without the given places of an axis, or of the flattened array. */
export function without(input: ArrayInput, index: Index, axis?: Axis): NDArray {
  axis = axisIn("delete", axis);
  const a = asArray(input);
  if (axis == null) return without(a.ravel(), index, 0);
  const kept = full(a.lengths[axisOf(axis, a.ndim)], true);
  kept.set([index], false);
  return along(a, axis, kept);
}

/** So many parts of nearly equal length, the longer first; or the parts between the given indices. */
export function arraySplit(input: ArrayInput, parts: ArrayInput, axis: Axis = 0): NDArray[] {
  const a = asArray(input);
  const own = axisOf(axisIn("split", axis), a.ndim);
  const length = a.lengths[own];
  let cuts: number[];
  if (typeof parts === "number") {
    checkValue("The number of parts", parts, integerFrom(1));
    checkListLength(parts, "split", MAX_PARTS);
    const [least, longer] = [Math.floor(length / parts), length % parts];
    cuts = Array.from({ length: parts - 1 }, (_, i) => (i + 1) * least + Math.min(i + 1, longer));
  } else cuts = Array.from(read(parts).data);
  checkListLength(cuts.length, "split", MAX_PARTS);
  return [0, ...cuts].map((start, i) => along(a, own, `${start}:${cuts[i] ?? length}`));
}

/** So many parts of equal length; or the parts between the given indices. */
export function split(input: ArrayInput, parts: ArrayInput, axis: Axis = 0): NDArray[] {
  const result = arraySplit(input, parts, axis);
  if (typeof parts !== "number" || result[0].size === result[parts - 1].size) return result;
  throw new RangeError(
    `split: the axis does not divide into ${parts} equal parts. Use np.arraySplit.`,
  );
}

/** Splits the columns of a matrix, or a vector, as `split` does. */
export function hsplit(a: ArrayInput, parts: ArrayInput): NDArray[] {
  return split(a, parts, asArray(a).ndim > 1 ? 1 : 0);
}
