// np.linalg.norm.
import { anything, boolean, checkOptions, checkValue, oneOf, rule } from "../../core/options";
import { type ArrayInput, read } from "../convert";
import { axesOf, scalar, shapeText } from "../loops/block";
import { singularValues } from "../lapack/factors";
import * as operations from "../loops/operations";
import * as reducers from "../loops/reduce";
import type { Axes } from "../loops/reduce";
import { asArray, NDArray } from "../ndarray";
import { forEachMatrix } from "./stacks";

type Order = number | "fro" | "nuc";
type NormOptions = { ord?: Order; axis?: Axes; keepdims?: boolean };

const orderRule = rule(
  'a number, "fro" or "nuc"',
  (ord) => ord === "fro" || ord === "nuc" || (typeof ord === "number" && ord === ord),
);

/**
 * The Euclidean or Frobenius norm, or the norm of order `ord`. One axis gives the norms of vectors,
 * and a pair of axes those of matrices.
 * @example np.linalg.norm([3, 4]) // 5
 * @example np.linalg.norm([[3, 4], [0, 2]], { axis: 1 }) // [5, 2]
 */
export function norm(a: ArrayInput, ord?: Order | { ord?: Order; axis?: undefined }): number;
export function norm(a: ArrayInput, options: NormOptions & { axis: Axes }): NDArray;
export function norm(
  input: ArrayInput,
  given?: Order | NormOptions,
  extra?: unknown,
): number | NDArray {
  if (extra !== undefined) throw new TypeError("norm: write np.linalg.norm(a, { ord, axis }).");
  if (given === undefined) return reducers.norm(reducers.oneLane(read(input).data))[0];
  const options = typeof given === "object" ? given : { ord: given };
  checkOptions("norm", options, { ord: orderRule, axis: anything, keepdims: boolean });
  const { ord, axis, keepdims = false } = options;
  const a = asArray(input);
  const axes = axis === undefined ? [...a.lengths.keys()] : axesOf(axis, a.ndim);
  if (ord === undefined || ord === (axes.length === 1 ? 2 : "fro")) {
    return a.reduced("norm", reducers.norm, axis, { keepdims });
  }
  if (axes.length === 1 && typeof ord === "string")
    throw new RangeError(`norm: "${ord}" is for a whole matrix.`);
  const norms =
    axes.length === 1 ? vectorNorms(sizesOf(a), ord as number, axes[0]) : matrixNorms(a, ord, axes);
  if (keepdims) return norms.reshape(a.lengths.map((length, i) => (axes.includes(i) ? 1 : length)));
  return axis === undefined ? norms.item() : norms;
}

const sizesOf = (a: NDArray): NDArray => new NDArray(operations.abs.of(a.block));

function vectorNorms(sizes: NDArray, ord: number, axis: number): NDArray {
  if (Math.abs(ord) === Infinity) return ord > 0 ? sizes.max(axis) : sizes.min(axis);
  if (ord === 0 || ord === 1) return (ord === 0 ? sizes.ne(0) : sizes).sum(axis);
  return sizes
    .pow(ord)
    .sum(axis)
    .pow(1 / ord);
}

function matrixNorms(a: NDArray, ord: Order, axes: number[]): NDArray {
  if (axes.length !== 2)
    throw new RangeError(`norm: the shape ${shapeText(a.shape)} needs an axis, or a pair of axes.`);
  checkValue("norm: a matrix's order", ord, oneOf("fro", "nuc", 1, -1, 2, -2, Infinity, -Infinity));
  const others = [...a.lengths.keys()].filter((axis) => !axes.includes(axis));
  return forEachMatrix("norm", [a.transpose([...others, ...axes]).block], (caller, matrix) => {
    if (typeof ord === "string")
      return [scalar(reducers.sumOf(singularValues(caller, matrix).data))];
    const candidates =
      Math.abs(ord) === 2
        ? new NDArray(singularValues(caller, matrix))
        : sizesOf(new NDArray(matrix)).sum(Math.abs(ord) === 1 ? 0 : 1);
    return [scalar(ord > 0 ? candidates.max() : candidates.min())];
  })[0];
}
