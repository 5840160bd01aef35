// Factorisations. TensorFlow fails without a word, so what goes in and what comes out are checked.
import { MAX_ARRAY_ENTRIES } from "../../core/limits";
import * as native from "../tensorflow";
import { type Block, block, shapeText } from "./block";
import { maxAbs, oneLane, sumOf } from "./reduce";

/** From this size, factorising is quicker in TensorFlow than here. */
export const NATIVE_SIZE = 160;

/** Throws unless the block is a matrix of finite numbers, with at least one. */
export function checkEntries(caller: string, { shape, data }: Block): native.Dense {
  if (shape.length !== 2) {
    const advice = shape.length > 2 ? " Take a stack's matrices one at a time, with a.at(k)." : "";
    throw new RangeError(`${caller} needs a matrix, not the shape ${shapeText(shape)}.${advice}`);
  }
  const [rows, cols] = shape;
  if (data.length === 0) throw new RangeError(`${caller}: X is empty (${rows} × ${cols}).`);
  // A sum is finite only if each of its terms is, and takes far less time than a test of each.
  const at = Number.isFinite(sumOf(data)) ? -1 : data.findIndex((x) => !Number.isFinite(x));
  if (at >= 0) {
    const place = `row ${Math.floor(at / cols)}, column ${at % cols}`;
    throw new RangeError(
      `${caller}: X is ${data[at]} at ${place}. Fill or drop such values first.`,
    );
  }
  return { rows, cols, data };
}

export function checkSquare(caller: string, a: Block): native.Dense {
  const dense = checkEntries(caller, a);
  if (dense.rows === dense.cols) return dense;
  throw new RangeError(`${caller} needs a square matrix, not ${shapeText(a.shape)}.`);
}

/** The first pair of mirrored entries that differ by more than rounding can explain. */
function asymmetry({ rows: n, data }: native.Dense): [number, number] | undefined {
  const tolerance = 1e-7 * maxAbs(oneLane(data))[0];
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < i; j++)
      if (Math.abs(data[i * n + j] - data[j * n + i]) > tolerance) return [i, j];
  }
}

/** NumPy reads one triangle, and so answers for another matrix than the one that it was given. */
export function checkSymmetric(caller: string, a: Block): native.Dense {
  const dense = checkSquare(caller, a);
  const place = asymmetry(dense);
  if (!place) return dense;
  throw new RangeError(
    `${caller}: the matrix is not symmetric at row ${place[0]}, column ${place[1]}. ` +
      "For its symmetric part, write A.add(A.T).div(2).",
  );
}

function result(caller: string, { rows, cols, data }: native.Dense): Block {
  if (Number.isFinite(maxAbs(oneLane(data))[0])) return block([rows, cols], data);
  throw new RangeError(`${caller} overflowed. Scale the matrix first.`);
}

/** TensorFlow would try to make a square factor of any size, and the system would end the process. */
function checkSquareFactor(caller: string, size: number, wayOut: string): void {
  if (size * size <= MAX_ARRAY_ENTRIES) return;
  throw new RangeError(`${caller}: a factor of ${size} × ${size} is too large. ${wayOut}`);
}

export function qr(a: Block, full = false): { Q: Block; R: Block } {
  if (full) checkSquareFactor("qr", a.shape[0] ?? 0, 'Leave out { mode: "complete" }.');
  const { rows, cols, data } = checkEntries("qr", a);
  // Householder reflections square the entries, so extreme ones are first scaled, exactly.
  const power = Math.round(Math.log2(maxAbs(oneLane(data))[0] || 1));
  const unit = Math.abs(power) > 200 ? 2 ** Math.min(power, 1023) : 1;
  const times = (entries: Float64Array, up: boolean): Float64Array =>
    unit === 1 ? entries : entries.map((x) => (up ? x * unit : x / unit));
  const { q, r } = native.qr({ rows, cols, data: times(data, false) }, full);
  return { Q: result("qr", q), R: result("qr", { ...r, data: times(r.data, true) }) };
}

export function svd(a: Block, full = false): { U: Block; values: Float64Array; V: Block } {
  if (full) checkSquareFactor("svd", Math.max(0, ...a.shape), "Pass { fullMatrices: false }.");
  const { u, values, v } = native.svd(checkEntries("svd", a), full);
  return { U: result("svd", u), values, V: result("svd", v) };
}

export function eigh(a: Block): { values: Float64Array; vectors: Block } {
  const { values, vectors } = native.symmetricEigen(checkSymmetric("eigh", a));
  return { values, vectors: result("eigh", vectors) };
}
