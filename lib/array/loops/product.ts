// Matrix products: small ones here, where they cost less than a call into TensorFlow.
import { gram, multiply } from "../tensorflow";
import {
  allocate,
  allocateToFill,
  type Block,
  block,
  resultSize,
  scalar,
  type Shape,
  shapeText,
  sizeOf,
} from "./block";
import { broadcastShapes, broadcastTo } from "./broadcast";
import { byPatches, type Product } from "./patches";

/** Passing an entry to TensorFlow, or back, costs what it saves on this many multiplications. */
const ENTRY_IN = 8;
const ENTRY_OUT = 12;
/** From this many multiplications beyond those, a product of matrices goes to TensorFlow. */
const NATIVE_WORK = 2 ** 19;
/** XᵀX takes half the work here, and is seldom repeated: loading TensorFlow would cost more. */
const NATIVE_GRAM_WORK = 2 ** 24;
/** A product with a few vectors gains in TensorFlow only where that need not copy the matrix. */
const NATIVE_ENTRIES = 2 ** 22;
/** Rows longer than this are multiplied by a vector sooner from end to end than in patches. */
const SHORT_ROW = 8;

export function dotOf(a: Float64Array, b: Float64Array): number {
  const length = a.length;
  let s0 = 0,
    s1 = 0,
    s2 = 0,
    s3 = 0,
    i = 0;
  for (const odd = Math.min(length, 4 + (length % 4)); i < odd; i++) s0 += a[i] * b[i];
  for (; i < length; i += 4) {
    s0 += a[i] * b[i];
    s1 += a[i + 1] * b[i + 1];
    s2 += a[i + 2] * b[i + 2];
    s3 += a[i + 3] * b[i + 3];
  }
  return s0 + s1 + (s2 + s3);
}

/** Av, four rows at a time. At the end it repeats the last row, and so needs no second loop. */
function rowsTimes(a: Float64Array, rows: number, v: Float64Array): Float64Array {
  const cols = v.length;
  const out = allocateToFill(rows);
  for (let i = 0; i < rows; i += 4) {
    const i1 = Math.min(i + 1, rows - 1),
      i2 = Math.min(i + 2, rows - 1),
      i3 = Math.min(i + 3, rows - 1);
    const p0 = i * cols,
      p1 = i1 * cols,
      p2 = i2 * cols,
      p3 = i3 * cols;
    let s0 = 0,
      s1 = 0,
      s2 = 0,
      s3 = 0;
    for (let j = 0; j < cols; j++) {
      const x = v[j];
      s0 += a[(p0 + j) | 0] * x;
      s1 += a[(p1 + j) | 0] * x;
      s2 += a[(p2 + j) | 0] * x;
      s3 += a[(p3 + j) | 0] * x;
    }
    out[i] = s0;
    out[i1] = s1;
    out[i2] = s2;
    out[i3] = s3;
  }
  return out;
}

/** It depends on the shapes alone, so that a call gives the same digits each time. */
function suitsTensorFlow({ m, k, n }: Product, symmetric: boolean): boolean {
  if (m === 1 || n === 1) return k > 1 && m * k * n >= NATIVE_ENTRIES;
  const shrinks = k >= 4 * Math.min(m, n);
  if (!symmetric && shrinks && k * Math.max(m, n) >= NATIVE_ENTRIES) return true;
  const passing = ENTRY_IN * k * (m + n) + ENTRY_OUT * m * n;
  return m * k * n - passing >= (symmetric ? NATIVE_GRAM_WORK : NATIVE_WORK);
}

function compute(product: Product): Float64Array {
  const { a, b, flipA, flipB, m, k, n } = product;
  const symmetric = a === b && flipA !== flipB && m === n;
  if (suitsTensorFlow(product, symmetric)) {
    const left = flipA ? { rows: k, cols: m, data: a } : { rows: m, cols: k, data: a };
    if (symmetric) return gram(left, flipA).data;
    const right = flipB ? { rows: n, cols: k, data: b } : { rows: k, cols: n, data: b };
    return multiply(left, right, flipA ? (flipB ? "both" : "a") : flipB ? "b" : "neither").data;
  }
  if (m === 1 && n === 1) return scalar(dotOf(a, b)).data;
  if (n === 1 && !flipA && k > SHORT_ROW) return rowsTimes(a, m, b);
  if (m === 1 && flipB && k > SHORT_ROW) return rowsTimes(b, n, a);
  return byPatches(product, symmetric);
}

/** NumPy's `a @ b`. A flipped factor must be a matrix, and stands for its transpose. */
export function matmul(a: Block, b: Block, flipA = false, flipB = false): Block {
  const left = flipA ? [a.shape[1], a.shape[0]] : a.shape;
  const right = flipB ? [b.shape[1], b.shape[0]] : b.shape;
  if (left.length === 0 || right.length === 0)
    throw cannotMultiply(left, right, "For a number, write a.mul(x).");
  const k = left[left.length - 1];
  if (k !== right[Math.max(right.length - 2, 0)]) {
    throw cannotMultiply(left, right, "The inner lengths must be equal: is a .T missing?");
  }
  const m = left.length > 1 ? left[left.length - 2] : 1;
  const n = right.length > 1 ? right[right.length - 1] : 1;
  const shape = left.length > 1 ? (right.length > 1 ? [m, n] : [m]) : right.length > 1 ? [n] : [];
  const product = { a: a.data, b: b.data, flipA, flipB, m, k, n };
  if (left.length > 2 || right.length > 2)
    return stacked(product, left.slice(0, -2), right.slice(0, -2), shape);
  resultSize(shape);
  return block(shape, compute(product));
}

/** One product for each matrix of a stack, the stacks' shapes being broadcast. */
function stacked(product: Product, aStack: Shape, bStack: Shape, each: Shape): Block {
  const { a, b, m, k, n } = product;
  const stack = broadcastShapes(aStack, bStack);
  const shape = [...stack, ...each];
  const size = resultSize(shape);
  if (bStack.length === 0) return block(shape, compute({ ...product, m: m * sizeOf(stack) }));
  const [aPlaces, bPlaces] = [aStack, bStack].map((own) => {
    const places = allocate(sizeOf(own)).map((_, i) => i);
    return broadcastTo(block(own, places), stack).data;
  });
  const part = (data: Float64Array, place: number, length: number): Float64Array =>
    data.subarray(place * length, (place + 1) * length);
  const out = allocateToFill(size);
  aPlaces.forEach((place, i) => {
    out.set(
      compute({ ...product, a: part(a, place, m * k), b: part(b, bPlaces[i], k * n) }),
      i * m * n,
    );
  });
  return block(shape, out);
}

function cannotMultiply(left: Shape, right: Shape, advice: string): Error {
  return new RangeError(`Cannot multiply ${shapeText(left)} by ${shapeText(right)}. ${advice}`);
}
