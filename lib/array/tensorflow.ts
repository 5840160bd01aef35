// The one door to TensorFlow. tfjs-node's public API is float32 only, so this file calls its native
// binding, which reaches every TensorFlow op in float64. The version is pinned.
//
// No tensor outlives the call that made it. Matrices stay in JavaScript's heap, where the garbage
// collector frees them, and TensorFlow reads the large ones in place.
import { lazyPackage } from "../core/lazy";
import "../core/quiet-tfjs";
import { sizeOf } from "./loops/block";
import { makeRoom } from "./loops/garbage";

/** A row-major matrix. */
export interface Dense {
  readonly rows: number;
  readonly cols: number;
  readonly data: Float64Array;
}

interface Binding {
  TF_Version: string;
  TF_ATTR_TYPE: number;
  TF_ATTR_BOOL: number;
  createTensor(shape: number[], type: number, data: Int32Array | Float32Array): number;
  deleteTensor(id: number): void;
  tensorDataSync(id: number): Int32Array;
  getNumOfTensors(): number;
  executeOp(name: string, attributes: object[], inputs: number[], outputs: number): Tensor[];
}

interface Tensor {
  id: number;
  shape: number[];
}

/** A number is a type, and a boolean is a flag. */
type Attributes = Record<string, number | boolean>;

const FLOAT32 = 1;
const FLOAT64 = 2;
const INT32 = 3;
const COMPLEX128 = 18;

const binding = lazyPackage<Binding>("@tensorflow/tfjs-node/lib/napi-v8/tfjs_binding.node");

/** Outside any function, because an interrupt skips `finally`: the next call then frees them. */
const liveTensors: number[] = [];

function withTensors<T>(work: () => T): T {
  try {
    return work();
  } finally {
    while (liveTensors.length > 0) binding().deleteTensor(liveTensors.pop()!);
  }
}

function tensorOf(shape: number[], values: Int32Array | Float32Array): Tensor {
  const id = binding().createTensor(shape, values instanceof Int32Array ? INT32 : FLOAT32, values);
  liveTensors.push(id);
  return { id, shape };
}

function op(name: string, attributes: Attributes, inputs: Tensor[], outputs = 1): Tensor[] {
  const { TF_ATTR_BOOL, TF_ATTR_TYPE } = binding();
  const list = Object.entries(attributes).map(([key, value]) => ({
    name: key,
    type: typeof value === "boolean" ? TF_ATTR_BOOL : TF_ATTR_TYPE,
    value,
  }));
  const ids = inputs.map(({ id }) => id);
  const results = binding().executeOp(name, list, ids, outputs);
  liveTensors.push(...results.map(({ id }) => id));
  return results;
}

/** The binding carries no float64, so each number crosses as two int32 with the same bits. */
function upload({ rows, cols, data }: Dense): Tensor {
  const bits = new Int32Array(data.buffer, data.byteOffset, 2 * data.length);
  return op("Bitcast", { T: INT32, type: FLOAT64 }, [tensorOf([rows, cols, 2], bits)])[0];
}

/** A copy of a tensor of int32 or float32. */
function bytesOf({ id, shape }: Tensor): ArrayBufferLike {
  makeRoom(4 * sizeOf(shape));
  return binding().tensorDataSync(id).buffer;
}

function download(tensor: Tensor): Dense {
  const [bits] = op("Bitcast", { T: FLOAT64, type: INT32 }, [tensor]);
  const [rows, cols = 1] = tensor.shape;
  return { rows, cols, data: new Float64Array(bytesOf(bits)) };
}

/** Runs one float64 op on matrices, none of them empty. */
function run(name: string, attributes: Attributes, inputs: Dense[], outputs = 1): Dense[] {
  return withTensors(() =>
    op(name, { T: FLOAT64, ...attributes }, inputs.map(upload), outputs).map(download),
  );
}

/** AB, with A or B transposed first. */
export function multiply(
  a: Dense,
  b: Dense,
  transposed: "a" | "b" | "both" | "neither" = "neither",
): Dense {
  const transpose_a = transposed === "a" || transposed === "both";
  const transpose_b = transposed === "b" || transposed === "both";
  if (a.data.length > 0 && b.data.length > 0) {
    return run("MatMul", { transpose_a, transpose_b }, [a, b])[0];
  }
  const [rows, cols] = [transpose_a ? a.cols : a.rows, transpose_b ? b.rows : b.cols];
  return { rows, cols, data: new Float64Array(rows * cols) };
}

/** A product of bands narrower than this loses more speed than its symmetry saves. */
const BAND = 160;

/** AᵀA, or AAᵀ. Of each mirrored pair of its blocks, only one is computed. */
export function gram(a: Dense, ofColumns: boolean): Dense {
  const size = ofColumns ? a.cols : a.rows;
  const width = Math.ceil(size / Math.min(Math.max(Math.floor(size / BAND), 1), 8));
  const product = { T: FLOAT64, transpose_a: ofColumns, transpose_b: !ofColumns };
  const pair = (along: number, across: number): Tensor =>
    tensorOf([2], ofColumns ? Int32Array.of(across, along) : Int32Array.of(along, across));
  return withTensors(() => {
    const whole = upload(a);
    if (width === size) return download(op("MatMul", product, [whole, whole])[0]);
    const data = new Float64Array(size * size);
    const bands: Tensor[] = [];
    for (let top = 0; top < size; top += width) {
      const extent = [pair(top, 0), pair(Math.min(width, size - top), -1)];
      const [band] = op("Slice", { T: FLOAT64, Index: INT32 }, [whole, ...extent]);
      bands.push(band);
      bands.forEach((other, k) =>
        mirror(download(op("MatMul", product, [band, other])[0]), top, k * width, data, size),
      );
    }
    return { rows: size, cols: size, data };
  });
}

/** Writes a block into a square matrix, and its transpose across the diagonal. */
function mirror(part: Dense, top: number, left: number, to: Float64Array, size: number): void {
  const { rows, cols, data } = part;
  for (let i = top, at = 0; i < top + rows; i++)
    for (let j = left; j < left + cols; j++) to[i * size + j] = to[j * size + i] = data[at++];
}

/** ABᵀ in float32, for rows of this length. It suits a first look that is then checked exactly. */
export function roughProducts(a: Float32Array, b: Float32Array, length: number): Float32Array {
  return withTensors(() => {
    const inputs = [a, b].map((values) => tensorOf([values.length / length, length], values));
    const [product] = op("MatMul", { T: FLOAT32, transpose_b: true }, inputs);
    return new Float32Array(bytesOf(product));
  });
}

/** The thin factorisation A = QR, by Householder reflections. */
export function qr(a: Dense, full_matrices = false): { q: Dense; r: Dense } {
  const [q, r] = run("Qr", { full_matrices }, [a], 2);
  return { q, r };
}

/**
 * The Q of Aᵀ = QR, with a positive diagonal in R, from the Cholesky factor of AAᵀ. It takes half
 * the time of `qr`, but squares the condition number: A's rows must be far from dependent.
 */
export function orthonormaliseRows(a: Dense): Dense {
  return withTensors(() => {
    const T = FLOAT64;
    const rows = upload(a);
    const lower = op("Cholesky", { T }, op("MatMul", { T, transpose_b: true }, [rows, rows]));
    const [solved] = op("MatrixTriangularSolve", { T }, [...lower, rows]);
    return download(
      op("Transpose", { T, Tperm: INT32 }, [solved, tensorOf([2], Int32Array.of(1, 0))])[0],
    );
  });
}

/** The thin factorisation A = U·diag(values)·Vᵀ, with the largest value first. */
export function svd(a: Dense, full_matrices = false): { u: Dense; values: Float64Array; v: Dense } {
  const [values, u, v] = run("Svd", { full_matrices }, [a], 3);
  return { u, values: values.data, v };
}

export function singularValues(a: Dense): Float64Array {
  return withTensors(
    () => download(op("Svd", { T: FLOAT64, compute_uv: false }, [upload(a)], 3)[0]).data,
  );
}

/** L with LLᵀ = A, read from A's lower triangle. It is all NaN if there is none. */
export function cholesky(a: Dense): Dense {
  return run("Cholesky", {}, [a])[0];
}

/** L and U in one matrix, and the order of A's rows that they multiply to. Null at a pivot of 0. */
export function lu(a: Dense): { packed: Float64Array; order: Int32Array } | null {
  return withTensors(() => {
    try {
      const [packed, order] = op("Lu", { T: FLOAT64, output_idx_type: INT32 }, [upload(a)], 2);
      return { packed: download(packed).data, order: binding().tensorDataSync(order.id) };
    } catch (error) {
      if (/not invertible/.test(String(error))) return null;
      throw error;
    }
  });
}

/** X with AX = B, for a triangular A. */
export function solveTriangular(a: Dense, b: Dense, lower: boolean): Dense {
  return run("MatrixTriangularSolve", { lower }, [a, b])[0];
}

/** A symmetric matrix's eigenvalues, smallest first, and its eigenvectors as columns. */
export function symmetricEigen(a: Dense): { values: Float64Array; vectors: Dense } {
  const [values, vectors] = run("SelfAdjointEigV2", {}, [a], 2);
  return { values: values.data, vectors };
}

/** Any square matrix's eigenvalues and eigenvectors, each as its real and its imaginary part. */
export function eigen(a: Dense): { values: Dense[]; vectors: Dense[] } {
  return withTensors(() => {
    const [values, vectors] = op("Eig", { T: FLOAT64, Tout: COMPLEX128 }, [upload(a)], 2).map(
      (complex) =>
        ["Real", "Imag"].map((part) =>
          download(op(part, { T: COMPLEX128, Tout: FLOAT64 }, [complex])[0]),
        ),
    );
    return { values, vectors };
  });
}

/** Standard normal numbers that depend on the two seeds alone, not on the number of threads. */
export function normals(count: number, seeds: [number, number]): Float64Array {
  return withTensors(() => {
    const inputs = [tensorOf([1], Int32Array.of(count)), tensorOf([2], Int32Array.from(seeds))];
    const types = { dtype: FLOAT64, T: INT32, Tseed: INT32 };
    return download(op("StatelessRandomNormal", types, inputs)[0]).data;
  });
}

/** What does the heavy arithmetic, and how many tensors it holds at the moment. */
export function backend(): { name: "tensorflow"; version: string; tensors: number } {
  const native = binding();
  return { name: "tensorflow", version: native.TF_Version, tensors: native.getNumOfTensors() };
}
