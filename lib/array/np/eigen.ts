// np.linalg's eigenvalues and eigenvectors.
import { boolean, checkOptions } from "../../core/options";
import { type ArrayInput, read } from "../convert";
import { allocate, type Block, block } from "../loops/block";
import * as factors from "../lapack/factors";
import { dotOf } from "../loops/product";
import { select } from "../loops/select";
import { NDArray } from "../ndarray";
import { type Results, results } from "./named";
import { forEachMatrix } from "./stacks";

/**
 * A symmetric matrix's eigenvalues, smallest first, and its eigenvectors as columns.
 * @param A shape (n, n), or a stack (…, n, n)
 * @example np.linalg.eigh([[2, 1], [1, 2]]).values // [1, 3]
 */
export function eigh(A: ArrayInput): Results<{ values: NDArray; vectors: NDArray }> {
  const [values, vectors] = forEachMatrix("eigh", [read(A)], (caller, a) =>
    factors.eigh(caller, a),
  );
  return results({ values, vectors });
}

/** A symmetric matrix's eigenvalues, smallest first. */
export function eigvalsh(A: ArrayInput): NDArray {
  return forEachMatrix("eigvalsh", [read(A)], (caller, a) => factors.eigh(caller, a, false))[0];
}

export interface EigOptions {
  /** By default the largest eigenvalue comes first. With false, the order is NumPy's, which follows no rule. */
  sorted?: boolean;
  /** Gives the imaginary parts too. Without it, a complex eigenvalue is an error. */
  complex?: boolean;
}

type RealEigen = { values: NDArray; vectors: NDArray };
type ComplexEigen = RealEigen & { imaginaryValues: NDArray; imaginaryVectors: NDArray };

/**
 * A square matrix's eigenvalues, largest first, and its unit eigenvectors as columns.
 * @param A shape (n, n), or a stack (…, n, n)
 * @example np.linalg.eig([[2, 1], [0, 3]]).values // [3, 2]
 * @example np.linalg.eig([[0, -1], [1, 0]], { complex: true }).imaginaryValues // [1, -1]
 */
export function eig(A: ArrayInput, options: EigOptions & { complex: true }): Results<ComplexEigen>;
export function eig(A: ArrayInput, options?: EigOptions): Results<RealEigen>;
export function eig(A: ArrayInput, options: EigOptions = {}): Results<RealEigen> {
  checkOptions("eig", options, { sorted: boolean, complex: boolean });
  const [values, vectors, imaginaryValues, imaginaryVectors] = forEachMatrix(
    "eig",
    [read(A)],
    (caller, a) => eigenOfMatrix(caller, a, options),
  );
  if (options.complex) return results({ values, vectors, imaginaryValues, imaginaryVectors });
  return results({ values, vectors });
}

/** A square matrix's eigenvalues, largest first. For complex ones, use `eig` with `{ complex: true }`. */
export function eigvals(A: ArrayInput, options: Pick<EigOptions, "sorted"> = {}): NDArray {
  checkOptions("eigvals", options, { sorted: boolean });
  return eig(A, options).values;
}

/** The real and imaginary parts of the eigenvalues, and of the eigenvectors, one in each row. */
interface Eigenpairs {
  values: Float64Array;
  imaginary: Float64Array;
  rows: Float64Array[];
  imaginaryRows: Float64Array[];
}

function eigenOfMatrix(caller: string, a: Block, { sorted = true, complex }: EigOptions): Block[] {
  const { values, imaginary, packed } = factors.eig(caller, a);
  const n = values.length;
  const rowsOf = (data: Float64Array): Float64Array[] =>
    Array.from(values, (_, j) => data.subarray(j * n, (j + 1) * n));
  const imaginaryPacked = allocate(n * n);
  const pairs = { values, imaginary, rows: rowsOf(packed), imaginaryRows: rowsOf(imaginaryPacked) };
  const descending = [...values.keys()].sort((i, j) => values[j] - values[i]);
  if (a.data.every((x, at) => x === a.data[(at % n) * n + Math.floor(at / n)])) {
    makeOrthonormal(factors.eigh(caller, a), descending, pairs);
  } else unpackPairs(sizeOfSpectrum(a.data, pairs), pairs);

  const first = imaginary.findIndex((part) => part !== 0);
  if (first >= 0 && !complex) {
    throw new RangeError(
      `${caller}: the eigenvalues ${values[first].toPrecision(4)} ± ${imaginary[first].toPrecision(4)}i are ` +
        "complex, and arrays hold only real numbers. np.linalg.eig(A, { complex: true }) gives the real " +
        "parts as values and vectors, and the others as imaginaryValues and imaginaryVectors.",
    );
  }
  const order = block([n], Float64Array.from(sorted ? descending : values.keys()));
  return [
    select(block([n], values), [order]),
    select(factors.fromColumns(packed, n, n), [":", order]),
    select(block([n], imaginary), [order]),
    select(factors.fromColumns(imaginaryPacked, n, n), [":", order]),
  ];
}

/** A symmetric matrix has orthonormal eigenvectors. The general method misses them where eigenvalues repeat. */
function makeOrthonormal(
  [values, vectors]: Block[],
  descending: number[],
  pairs: Eigenpairs,
): void {
  descending.toReversed().forEach((place, rank) => {
    const vector = new NDArray(vectors).at(":", rank);
    const sign = vector.dot(pairs.rows[place]) < 0 ? -1 : 1;
    pairs.rows[place].set(vector.mul(sign).data);
    pairs.values[place] = values.data[rank];
  });
  pairs.imaginary.fill(0);
}

/** A scale for the eigenvalues' rounding errors, which a change of the variables' units leaves alone. */
function sizeOfSpectrum(a: Float64Array, { values, imaginary }: Eigenpairs): number {
  const n = values.length;
  let size = 0;
  for (let i = 0; i < n; i++) {
    size = Math.max(size, Math.hypot(values[i], imaginary[i]));
    for (let j = 0; j <= i; j++)
      size = Math.max(size, Math.sqrt(Math.abs(a[i * n + j])) * Math.sqrt(Math.abs(a[j * n + i])));
  }
  return size;
}

/**
 * LAPACK stores the eigenvectors u ± iv of a complex pair as u and then v. Rounding can also turn a
 * repeated real eigenvalue into such a pair, which is made real again here.
 */
function unpackPairs(size: number, { imaginary, rows, imaginaryRows }: Eigenpairs): void {
  const length = (vector: Float64Array): number => Math.sqrt(dotOf(vector, vector));
  for (let j = 0; j < imaginary.length; j++) {
    if (!(imaginary[j] > 0)) continue;
    const [u, v] = [rows[j], rows[j + 1]];
    const hasOneVector = imaginary[j] <= 1e-4 * size && length(v) <= 1e-4 * length(u);
    if (hasOneVector || imaginary[j] <= 1e-12 * size) {
      if (hasOneVector) v.set(u);
      for (const vector of [u, v]) vector.set(new NDArray(read(vector)).div(length(vector)).data);
      imaginary.fill(0, j, j + 2);
    } else {
      imaginaryRows[j].set(v);
      imaginaryRows[j + 1].set(v.map((x) => -x));
      v.set(u);
    }
  }
}
