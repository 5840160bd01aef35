// The one door to TensorFlow. tfjs-node's public API is float32 only, so this file calls its native
// binding, which reaches every TensorFlow op in float64. The version is pinned.
//
// No tensor outlives the call that made it. Matrices stay in JavaScript's heap, where the garbage
// collector frees them, and TensorFlow reads the large ones in place.
import { lazy } from "../core/lazy";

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
  createTensor(shape: number[], type: number, data: Int32Array): number;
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

const FLOAT64 = 2;
const INT32 = 3;
const WASM_PAGE_BYTES = 65536;
const LARGE_BYTES = 2 ** 20;

const binding = lazy((): Binding => {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  return module.require("@tensorflow/tfjs-node/lib/napi-v8/tfjs_binding.node");
});

declare const WebAssembly: { Memory: new (size: { initial: number }) => { buffer: ArrayBuffer } };

/**
 * Zeros that TensorFlow can read without a copy. It copies any array that does not start on a
 * 64-byte boundary, and WebAssembly memory is the only kind that JavaScript can get aligned.
 */
export function allocate(length: number): Float64Array {
  if (8 * length < LARGE_BYTES) return new Float64Array(length);
  const { buffer } = new WebAssembly.Memory({ initial: Math.ceil((8 * length) / WASM_PAGE_BYTES) });
  return new Float64Array(buffer, 0, length);
}

/** Outside any function, because an interrupt skips `finally`: the next call then frees them. */
const liveTensors: number[] = [];

function withTensors<T>(work: () => T): T {
  try {
    return work();
  } finally {
    while (liveTensors.length > 0) binding().deleteTensor(liveTensors.pop()!);
  }
}

function integers(shape: number[], values: Int32Array): Tensor {
  const id = binding().createTensor(shape, INT32, values);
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
  return op("Bitcast", { T: INT32, type: FLOAT64 }, [integers([rows, cols, 2], bits)])[0];
}

function download(tensor: Tensor): Dense {
  const [bits] = op("Bitcast", { T: FLOAT64, type: INT32 }, [tensor]);
  const [rows, cols = 1] = tensor.shape;
  return { rows, cols, data: new Float64Array(binding().tensorDataSync(bits.id).buffer) };
}

/** Runs one float64 op on matrices, none of them empty. */
function run(name: string, attributes: Attributes, inputs: Dense[], outputs = 1): Dense[] {
  return withTensors(() =>
    op(name, { T: FLOAT64, ...attributes }, inputs.map(upload), outputs).map(download),
  );
}

/** AB, with A or B transposed first. */
export function multiply(a: Dense, b: Dense, transposed: "a" | "b" | "neither" = "neither"): Dense {
  const [transpose_a, transpose_b] = [transposed === "a", transposed === "b"];
  if (a.data.length > 0 && b.data.length > 0) {
    return run("MatMul", { transpose_a, transpose_b }, [a, b])[0];
  }
  const [rows, cols] = [transpose_a ? a.cols : a.rows, transpose_b ? b.rows : b.cols];
  return { rows, cols, data: new Float64Array(rows * cols) };
}

/** The thin factorisation A = QR, by Householder reflections. */
export function qr(a: Dense): { q: Dense; r: Dense } {
  const [q, r] = run("Qr", {}, [a], 2);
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
      op("Transpose", { T, Tperm: INT32 }, [solved, integers([2], Int32Array.of(1, 0))])[0],
    );
  });
}

/** The thin factorisation A = U·diag(values)·Vᵀ, with the largest value first. */
export function svd(a: Dense): { u: Dense; values: Float64Array; v: Dense } {
  const [values, u, v] = run("Svd", {}, [a], 3);
  return { u, values: values.data, v };
}

/** Standard normal numbers that depend on the two seeds alone, not on the number of threads. */
export function normals(count: number, seeds: [number, number]): Float64Array {
  return withTensors(() => {
    const inputs = [integers([1], Int32Array.of(count)), integers([2], Int32Array.from(seeds))];
    const types = { dtype: FLOAT64, T: INT32, Tseed: INT32 };
    return download(op("StatelessRandomNormal", types, inputs)[0]).data;
  });
}

/** What does the heavy arithmetic, and how many tensors it holds at the moment. */
export function backend(): { name: "tensorflow"; version: string; tensors: number } {
  const native = binding();
  return { name: "tensorflow", version: native.TF_Version, tensors: native.getNumOfTensors() };
}
