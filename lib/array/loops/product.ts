// Matrix products: small ones here, where they cost less than a call into TensorFlow.
import { multiply } from "../tensorflow";
import {
  allocate,
  allocateToFill,
  type Block,
  block,
  resultSize,
  type Shape,
  shapeText,
  sizeOf,
} from "./block";
import { broadcastShapes, broadcastTo } from "./broadcast";

/** From this many multiplications, a product of matrices goes to TensorFlow. */
const NATIVE_WORK = 2 ** 19;
/** XᵀX takes half the work here, and is seldom repeated: loading TensorFlow would cost more. */
const NATIVE_GRAM_WORK = 2 ** 24;
/** A product with a vector reads each entry once, so TensorFlow gains only where it need not copy. */
const NATIVE_ENTRIES = 2 ** 22;

export function dotOf(a: Float64Array, b: Float64Array): number {
  const length = a.length;
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i < length - 1; i += 2) {
    even += a[i] * b[i];
    odd += a[i + 1] * b[i + 1];
  }
  return i < length ? even + odd + a[i] * b[i] : even + odd;
}

// Each loop below keeps four rows in registers. At an edge it repeats the last row, and so needs no
// second loop for the remainder.

/** Av. */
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

/** Aᵀv. */
function weightedRows(a: Float64Array, cols: number, v: Float64Array): Float64Array {
  const out = allocate(cols);
  let i = 0;
  for (; i < v.length - 3; i += 4) {
    const x0 = v[i],
      x1 = v[i + 1],
      x2 = v[i + 2],
      x3 = v[i + 3];
    const p0 = i * cols,
      p1 = p0 + cols,
      p2 = p1 + cols,
      p3 = p2 + cols;
    for (let j = 0; j < cols; j++) {
      out[j] +=
        a[(p0 + j) | 0] * x0 + a[(p1 + j) | 0] * x1 + (a[(p2 + j) | 0] * x2 + a[(p3 + j) | 0] * x3);
    }
  }
  for (; i < v.length; i++) for (let j = 0; j < cols; j++) out[j] += a[i * cols + j] * v[i];
  return out;
}

/** An m × k by k × n product. A flipped factor is stored as its transpose. */
interface Product {
  a: Float64Array;
  b: Float64Array;
  flipA: boolean;
  flipB: boolean;
  m: number;
  k: number;
  n: number;
}

/** The product in tiles of 3 × 3, whose nine sums and six factors just fit the registers. */
function tiled({ a, b, flipA, flipB, m, k, n }: Product, symmetric: boolean): Float64Array {
  const out = allocateToFill(m * n);
  const aRow = flipA ? 1 : k,
    aStep = flipA ? m : 1;
  const bColumn = flipB ? k : 1,
    bStep = flipB ? 1 : n;
  for (let i = 0; i < m; i += 3) {
    const i1 = Math.min(i + 1, m - 1),
      i2 = Math.min(i + 2, m - 1);
    const a1 = (i1 - i) * aRow,
      a2 = (i2 - i) * aRow;
    for (let j = symmetric ? i : 0; j < n; j += 3) {
      const j1 = Math.min(j + 1, n - 1),
        j2 = Math.min(j + 2, n - 1);
      const b1 = (j1 - j) * bColumn,
        b2 = (j2 - j) * bColumn;
      let s00 = 0,
        s01 = 0,
        s02 = 0,
        s10 = 0,
        s11 = 0,
        s12 = 0,
        s20 = 0,
        s21 = 0,
        s22 = 0;
      for (let left = k, p = i * aRow, q = j * bColumn; left > 0; left--) {
        const y0 = b[q],
          y1 = b[(q + b1) | 0],
          y2 = b[(q + b2) | 0];
        let x = a[p];
        s00 += x * y0;
        s01 += x * y1;
        s02 += x * y2;
        x = a[(p + a1) | 0];
        s10 += x * y0;
        s11 += x * y1;
        s12 += x * y2;
        x = a[(p + a2) | 0];
        s20 += x * y0;
        s21 += x * y1;
        s22 += x * y2;
        p = (p + aStep) | 0;
        q = (q + bStep) | 0;
      }
      out[i * n + j] = s00;
      out[i * n + j1] = s01;
      out[i * n + j2] = s02;
      out[i1 * n + j] = s10;
      out[i1 * n + j1] = s11;
      out[i1 * n + j2] = s12;
      out[i2 * n + j] = s20;
      out[i2 * n + j1] = s21;
      out[i2 * n + j2] = s22;
    }
  }
  if (symmetric)
    for (let i = 0; i < n; i++) for (let j = 0; j < i; j++) out[i * n + j] = out[j * n + i];
  return out;
}

function compute(product: Product): Float64Array {
  const { a, b, flipA, flipB, m, k, n } = product;
  const symmetric = a === b && flipA !== flipB && m === n;
  const least = m === 1 || n === 1 ? NATIVE_ENTRIES : symmetric ? NATIVE_GRAM_WORK : NATIVE_WORK;
  if (m * k * n >= least && k > 1) {
    const left = flipA ? { rows: k, cols: m, data: a } : { rows: m, cols: k, data: a };
    const right = flipB ? { rows: n, cols: k, data: b } : { rows: k, cols: n, data: b };
    return multiply(left, right, flipA ? (flipB ? "both" : "a") : flipB ? "b" : "neither").data;
  }
  if (n === 1) return flipA ? weightedRows(a, m, b) : rowsTimes(a, m, b);
  if (m === 1) return flipB ? rowsTimes(b, n, a) : weightedRows(b, n, a);
  return tiled(product, symmetric);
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
