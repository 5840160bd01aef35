// Matrix products: the large ones in TensorFlow, and symmetric or smaller ones in BLAS.
import {
  AS_IS,
  directWork,
  openblas,
  ROW_MAJOR,
  THREADED_WORK,
  TRANSPOSED,
  UPPER,
} from "../openblas";
import { multiply, type Product } from "../tensorflow";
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

/** From this many multiplications, as in 812³, copying to and from TensorFlow is a small part of its time. */
const LARGE_WORK = 2 ** 29;
/** A factor of this many entries is read at the speed of memory, by TensorFlow as by BLAS. */
const LARGE_FACTOR = 2 ** 25;
/** A vector this long repays the call into BLAS. */
const LONG_VECTOR = 128;
/** Reading an entry from memory takes as long as this many multiplications within a product of matrices. */
const ENTRY_READ = 32;
/** A triangle is mirrored in bands of this many rows, whose entries stay in the cache. */
const BAND = 64;

export function dotOf(a: Float64Array, b: Float64Array): number {
  const length = a.length;
  if (length >= LONG_VECTOR) return openblas(ENTRY_READ * length).ddot(length, a, 1, b, 1);
  let total = 0;
  for (let i = 0; i < length; i++) total += a[i] * b[i];
  return total;
}

/** It depends on the shapes alone, so that a call goes to the same library each time. */
function isLarge({ m, k, n }: Product<unknown>): boolean {
  return m * k * n >= LARGE_WORK || k * Math.max(m, n) >= LARGE_FACTOR;
}

const layoutOf = (flipped: boolean): number => (flipped ? TRANSPOSED : AS_IS);

const from = (entries: Float64Array | Float32Array, start: number): typeof entries =>
  start === 0 ? entries : entries.subarray(start);

/**
 * How many rows of the result, and how many terms of each sum, one call of BLAS takes. A thin product
 * is cut into pieces that it does without copies, which saves Newton's method and backpropagation 15%.
 */
function pieceOf({ flipA, flipB, m, k, n }: Product<unknown>): [rows: number, terms: number] {
  const length = Math.floor(directWork() / (Math.min(m, k) * n));
  const wantsThreads = m * k * n >= THREADED_WORK && m * n >= 2 ** 12;
  if (length < 8 || Math.min(m, k, n) > 128 || wantsThreads || (flipB && !flipA)) return [m, k];
  return k > m ? [m, length] : [length, k];
}

/** A product of any size in BLAS, written into `out`. */
export function blasProduct<Entries extends Float64Array | Float32Array>(
  product: Product<Entries>,
  out: Entries,
): Entries {
  const { a, b, flipA, flipB, m, k, n } = product;
  const [rows, terms] = m * k * n > directWork() ? pieceOf(product) : [m, k];
  const gemm = openblas(rows * terms * n)[out instanceof Float64Array ? "dgemm" : "sgemm"];
  for (let i = 0; i < m; i += rows) {
    for (let j = 0; j < k; j += terms) {
      gemm(
        ROW_MAJOR,
        layoutOf(flipA),
        layoutOf(flipB),
        Math.min(rows, m - i),
        n,
        Math.min(terms, k - j),
        1,
        from(a, flipA ? j * m + i : i * k + j),
        flipA ? m : k,
        from(b, flipB ? j : j * n),
        flipB ? k : n,
        j === 0 ? 0 : 1,
        from(out, i * n),
        n,
      );
    }
  }
  return out;
}

/** Av, or Aᵀv, where A is stored with these rows and columns. */
function timesVector(
  a: Float64Array,
  rows: number,
  cols: number,
  flipped: boolean,
  v: Float64Array,
): Float64Array {
  const out = allocateToFill(flipped ? cols : rows);
  openblas(ENTRY_READ * a.length).dgemv(
    ROW_MAJOR,
    layoutOf(flipped),
    rows,
    cols,
    1,
    a,
    cols,
    v,
    1,
    0,
    out,
    1,
  );
  return out;
}

/** AAᵀ or AᵀA, in half the work. */
function symmetricProduct({ a, flipA, k, n }: Product): Float64Array {
  const out = allocateToFill(n * n);
  openblas(n * n * k).dsyrk(
    ROW_MAJOR,
    UPPER,
    layoutOf(flipA),
    n,
    k,
    1,
    a,
    flipA ? n : k,
    0,
    out,
    n,
  );
  for (let top = 0; top < n; top += BAND) {
    const end = Math.min(top + BAND, n);
    const [above, beside] = [from(out, top), from(out, top * n)];
    if (top > 0)
      openblas().domatcopy(ROW_MAJOR, TRANSPOSED, top, end - top, 1, above, n, beside, n);
    for (let i = top; i < end; i++) for (let j = top; j < i; j++) out[i * n + j] = out[j * n + i];
  }
  return out;
}

function compute(product: Product): Float64Array {
  const { a, b, flipA, flipB, m, k, n } = product;
  if (m * k * n === 0) return allocate(m * n);
  if (m === 1 && n === 1) return scalar(dotOf(a, b)).data;
  if (a === b && flipA !== flipB && m === n) return symmetricProduct(product);
  if (isLarge(product)) return multiply(product);
  if (n === 1) return flipA ? timesVector(a, k, m, true, b) : timesVector(a, m, k, false, b);
  if (m === 1) return flipB ? timesVector(b, n, k, false, a) : timesVector(b, k, n, true, a);
  return blasProduct(product, allocateToFill(m * n));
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
