// The one adapter to TensorFlow. tfjs-node's public API is float32 only, so this file calls its native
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
function upload(shape: number[], data: Float64Array | Float32Array): Tensor {
  if (data instanceof Float32Array) return tensorOf(shape, data);
  const bits = new Int32Array(data.buffer, data.byteOffset, 2 * data.length);
  return op("Bitcast", { T: INT32, type: FLOAT64 }, [tensorOf([...shape, 2], bits)])[0];
}

/** A copy of a tensor of int32 or float32. */
function bytesOf({ id, shape }: Tensor): ArrayBufferLike {
  makeRoom(4 * sizeOf(shape));
  return binding().tensorDataSync(id).buffer;
}

function download(tensor: Tensor): Float64Array {
  return new Float64Array(bytesOf(op("Bitcast", { T: FLOAT64, type: INT32 }, [tensor])[0]));
}

/** An m × k by k × n product. A flipped factor is stored as its transpose. */
export interface Product<Entries = Float64Array> {
  a: Entries;
  b: Entries;
  flipA: boolean;
  flipB: boolean;
  m: number;
  k: number;
  n: number;
}

/** The product's entries, row after row, in the precision of its factors. */
export function multiply<Entries extends Float64Array | Float32Array>(
  product: Product<Entries>,
): Entries {
  const { a, b, flipA, flipB, m, k, n } = product;
  return withTensors(() => {
    const inputs = [upload(flipA ? [k, m] : [m, k], a), upload(flipB ? [n, k] : [k, n], b)];
    const T = a instanceof Float64Array ? FLOAT64 : FLOAT32;
    const [result] = op("MatMul", { T, transpose_a: flipA, transpose_b: flipB }, inputs);
    return (T === FLOAT64 ? download(result) : new Float32Array(bytesOf(result))) as Entries;
  });
}

/** Standard normal numbers that depend on the two seeds alone, not on the number of threads. */
export function normals(count: number, seeds: [number, number]): Float64Array {
  return withTensors(() => {
    const inputs = [tensorOf([1], Int32Array.of(count)), tensorOf([2], Int32Array.from(seeds))];
    const types = { dtype: FLOAT64, T: INT32, Tseed: INT32 };
    return download(op("StatelessRandomNormal", types, inputs)[0]);
  });
}

/** What computes the large matrix products, and how many tensors it holds at the moment. */
export function backend(): { name: "tensorflow"; version: string; tensors: number } {
  const native = binding();
  return { name: "tensorflow", version: native.TF_Version, tensors: native.getNumOfTensors() };
}
