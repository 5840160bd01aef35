// Turning whatever stands for an array into its entries, and back into lists.
import { inspect } from "node:util";
import { checkedSize } from "../core/limits";
import {
  allocateToFill,
  type Block,
  block,
  copyOf,
  sameShape,
  scalar,
  type Shape,
  shapeText,
  sizeOf,
} from "./loops/block";
import { NDArray } from "./ndarray";

/** A tfjs tensor. */
interface TensorLike {
  readonly shape: readonly number[];
  readonly dtype: string;
  dataSync(): ArrayLike<number>;
}

/** A frame or a column: ours, danfo's or polars'. */
type FrameLike =
  | { toNumpy(): NDArray }
  | { readonly shape: readonly number[]; readonly values: readonly unknown[] }
  | { readonly columns: readonly string[]; rows(): unknown[][] }
  | { readonly dtype: unknown; toArray(): unknown[] };

/** An array, a number, lists of any depth, `{ shape, data }`, a frame of numbers or a tensor. */
export type ArrayInput =
  | number
  | boolean
  | ArrayLike<number>
  | readonly ArrayInput[]
  | { readonly shape: readonly number[]; readonly data: ArrayLike<number> }
  | TensorLike
  | FrameLike;

/** Lists as deep as the array has axes. An entry can be used as a number or as a further list. */
export type NestedList = (number & NestedList)[];

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** A mask's `toArray()` holds 0 and 1, which as an index must still select rather than count. */
const listsOfMasks = new WeakSet<object>();

export function isListOfTruthValues(list: readonly unknown[]): boolean {
  return typeof list[0] === "boolean" || listsOfMasks.has(list);
}

export function holdsTruthValues({ data, mask }: Block): boolean {
  return mask || data.every((x) => x === 0 || x === 1);
}

/** The entries of any input, for reading at once. An array's or a Float64Array's are not copied. */
export function read(input: ArrayInput): Block {
  if (input instanceof NDArray) return input.block;
  if (typeof input === "number") return scalar(input);
  if (input instanceof Float64Array) return block([input.length], input);
  return copyFrom(input);
}

/** A copy of the entries of any input. */
export function copyFrom(input: unknown): Block {
  if (input instanceof NDArray) {
    const { shape, data, mask } = input.block;
    return block(shape, copyOf(data), mask);
  }
  if (typeof input === "number" || typeof input === "boolean")
    return scalar(+input, typeof input === "boolean");
  if (isList(input)) {
    const entries = fromLists(input);
    const isMask = listsOfMasks.has(input) && holdsTruthValues(entries);
    return isMask ? block(entries.shape, entries.data, true) : entries;
  }
  const { shape, data, dtype, dataSync, values, rows, toArray, toNumpy } = Object(input);
  if (typeof toNumpy === "function") return toNumpy.call(input).block;
  if (Array.isArray(shape) && isList(data)) return fromFlat(shape, data);
  if (typeof dataSync === "function" && dtype !== "complex64") {
    return block(shape.slice(), fromFlat(shape, dataSync.call(input)).data, dtype === "bool");
  }
  if (Array.isArray(shape) && Array.isArray(values)) return fromLists(values, true);
  const lists = (typeof rows === "function" ? rows : dtype && toArray)?.call?.(input);
  if (Array.isArray(lists)) return fromLists(lists, true);
  throw new TypeError(
    `${inspect(input, { depth: 0, maxStringLength: 40 })} is not an array. Pass a number, lists ` +
      "of numbers, { shape, data }, a frame of numbers or a tensor.",
  );
}

function fromFlat(shape: Shape, values: ArrayLike<unknown>): Block {
  if (values.length !== checkedSize(shape, "An array")) {
    throw new RangeError(`${values.length} numbers do not fill the shape ${shape.join(" × ")}.`);
  }
  const { data, mask } = fromLists(values);
  if (data.length !== values.length) throw new TypeError("In { shape, data }, data must be flat.");
  return block(shape.slice(), data, mask);
}

function placeText(path: number[], rank: number): string {
  if (rank === 2) return `Row ${path[0]}${path.length > 1 ? `, column ${path[1]}` : ""}`;
  return `Entry ${path.length === 1 ? path[0] : `[${path.join(", ")}]`}`;
}

/** The shape that the first entry at each depth implies. */
function firstShape(lists: unknown): number[] {
  const shape: number[] = [];
  for (; isList(lists) && shape.length <= 32; lists = lists[0]) shape.push(lists.length);
  return lists instanceof NDArray ? [...shape, ...lists.lengths] : shape;
}

/** Copies the numbers that a list starts with, and gives their count. */
function copyNumbers(list: ArrayLike<unknown>, to: Float64Array, at: number): number {
  let i = 0;
  for (; i < list.length && typeof list[i] === "number"; i++) to[at + i] = list[i] as number;
  return i;
}

/** In a frame, an empty cell is a missing value and becomes NaN. In a list it is a mistake. */
function fromLists(lists: ArrayLike<unknown>, ofFrame = false): Block {
  const shape = firstShape(lists);
  const data = allocateToFill(checkedSize(shape, "An array"));
  const path: number[] = [];
  let at = 0;
  let truths = 0;

  function refuse(depth: number, entry: unknown): never {
    const place = placeText(path.slice(0, depth), shape.length);
    if (!isList(entry) && !(entry instanceof NDArray) && depth === shape.length) {
      const shown = typeof entry === "string" ? `"${entry}"` : inspect(entry);
      throw new TypeError(`${place} is ${shown}, not a number.`);
    }
    const [own, wanted] = [firstShape(entry), shape.slice(depth)];
    const first = placeText(new Array(depth).fill(0), shape.length).toLowerCase();
    const difference =
      own.length === 1 && wanted.length === 1
        ? `has ${own[0]} entries, but ${first} has ${wanted[0]}`
        : `has the shape ${shapeText(own)}, but ${first} has ${shapeText(wanted)}`;
    throw new RangeError(
      `${place} ${difference}. Ragged lists make no array: give them one length.`,
    );
  }

  function copy(entry: unknown, depth: number): void {
    if (entry instanceof NDArray) {
      const inner = entry.block;
      if (!sameShape(inner.shape, shape.slice(depth))) refuse(depth, entry);
      data.set(inner.data, at);
      at += inner.data.length;
      if (inner.mask) truths += inner.data.length;
    } else if (depth === shape.length) {
      if (typeof entry === "boolean") truths++;
      if (typeof entry === "number") data[at++] = entry;
      else if (typeof entry === "boolean" || typeof entry === "bigint") data[at++] = Number(entry);
      else if (ofFrame && entry == null) data[at++] = NaN;
      else refuse(depth, entry);
    } else if (!isList(entry) || entry.length !== shape[depth]) refuse(depth, entry);
    else if (depth === shape.length - 1 && !Array.isArray(entry) && typeof entry[0] === "number") {
      data.set(entry as ArrayLike<number>, at);
      at += entry.length;
    } else {
      const numbers = depth === shape.length - 1 ? copyNumbers(entry, data, at) : 0;
      at += numbers;
      for (let i = numbers; i < entry.length; i++) {
        path[depth] = i;
        copy(entry[i], depth + 1);
      }
    }
  }

  copy(lists, 0);
  return block(shape, data, truths > 0 && truths === data.length);
}

/** Part of a typed array as a plain one. It is several times faster than `Array.from`. */
export function listOf(data: ArrayLike<number>, start = 0, length = data.length): number[] {
  const list = new Array<number>(length);
  for (let i = 0; i < length; i++) list[i] = data[start + i];
  return list;
}

export function toLists({ shape, data, mask }: Block): NestedList {
  function lists(axis: number, start: number): unknown {
    if (axis === shape.length - 1) return listOf(data, start, shape[axis]);
    const stride = sizeOf(shape, axis + 1);
    return Array.from({ length: shape[axis] }, (_, i) => lists(axis + 1, start + i * stride));
  }
  const result = (shape.length === 0 ? data[0] : lists(0, 0)) as NestedList;
  if (mask && shape.length > 0) listsOfMasks.add(result);
  return result;
}
