// Factorisations, by the LAPACK routines that NumPy calls and in its layout, so that signs agree.
import { MAX_ARRAY_ENTRIES } from "../../core/limits";
import { COLUMN_MAJOR, letter, openblas, ROW_MAJOR, TRANSPOSED } from "../openblas";
import type { Dense } from "../tensorflow";
import { allocate, allocateToFill, type Block, block, copyOf, shapeText } from "../loops/block";
import { maxAbs, oneLane, sumOf } from "../loops/reduce";

/** Throws unless the block is a matrix of finite numbers, with at least one. */
export function checkEntries(caller: string, { shape, data }: Block, name = "X"): Dense {
  if (shape.length !== 2) {
    throw new RangeError(`${caller} needs a matrix, not the shape ${shapeText(shape)}.`);
  }
  const [rows, cols] = shape;
  if (data.length === 0) throw new RangeError(`${caller}: ${name} is empty (${rows} × ${cols}).`);
  // A sum is finite only if each of its terms is, and takes far less time than a test of each.
  const at = Number.isFinite(sumOf(data)) ? -1 : data.findIndex((x) => !Number.isFinite(x));
  if (at >= 0) {
    const place = `row ${Math.floor(at / cols)}, column ${at % cols}`;
    throw new RangeError(
      `${caller}: ${name} is ${data[at]} at ${place}. Fill or drop such values first.`,
    );
  }
  return { rows, cols, data };
}

export function checkSquare(caller: string, a: Block): Dense {
  const dense = checkEntries(caller, a);
  if (dense.rows === dense.cols) return dense;
  throw new RangeError(`${caller} needs a square matrix, not ${shapeText(a.shape)}.`);
}

/** The first pair of mirrored entries that differ by more than rounding can explain. */
function asymmetry({ rows: n, data }: Dense): [number, number] | undefined {
  const tolerance = 1e-7 * maxAbs(oneLane(data))[0];
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < i; j++)
      if (Math.abs(data[i * n + j] - data[j * n + i]) > tolerance) return [i, j];
  }
}

/** NumPy reads one triangle, and so answers for another matrix than the one that it was given. */
export function checkSymmetric(caller: string, a: Block): Dense {
  const dense = checkSquare(caller, a);
  const place = asymmetry(dense);
  if (!place) return dense;
  throw new RangeError(
    `${caller}: the matrix is not symmetric at row ${place[0]}, column ${place[1]}. ` +
      "For its symmetric part, write A.add(A.T).div(2).",
  );
}

/** A copy of a vector's or a matrix's entries, column after column. */
export function byColumns({ shape: [rows, cols = 1], data }: Block): Float64Array {
  if (rows <= 1 || cols <= 1) return copyOf(data);
  const columns = allocateToFill(data.length);
  openblas().domatcopy(ROW_MAJOR, TRANSPOSED, rows, cols, 1, data, cols, columns, rows);
  return columns;
}

/** The matrix whose columns these entries start with. */
export function fromColumns(columns: Float64Array, rows: number, cols: number): Block {
  return block([rows, cols], byColumns(block([cols, rows], columns.subarray(0, rows * cols))));
}

function lapackFor({ shape: [m, n] }: Block): ReturnType<typeof openblas> {
  return openblas(m * n * Math.min(m, n));
}

/** Throws unless LAPACK succeeded, and the values that show the result's size are finite. */
function checkResult(caller: string, info: number, values: Float64Array): void {
  if (info < 0) throw new RangeError(`${caller}: the matrix is too large for LAPACK's workspace.`);
  if (info > 0) throw new RangeError(`${caller} did not converge.`);
  if (!Number.isFinite(maxAbs(oneLane(values))[0]))
    throw new RangeError(`${caller} overflowed. Scale the matrix first.`);
}

function checkSquareFactor(caller: string, size: number, advice: string): void {
  if (size * size <= MAX_ARRAY_ENTRIES) return;
  throw new RangeError(`${caller}: a factor of ${size} × ${size} is too large. ${advice}`);
}

export function qr(caller: string, a: Block, full = false): [Q: Block, R: Block] {
  const { rows: m, cols: n } = checkEntries(caller, a);
  if (full) checkSquareFactor(caller, m, 'Leave out { mode: "complete" }.');
  const [k, width] = [Math.min(m, n), full ? m : Math.min(m, n)];
  const [packed, tau, R] = [byColumns(a), allocate(k), allocate(width * n)];
  const info = lapackFor(a).dgeqrf(COLUMN_MAJOR, m, n, packed, m, tau);
  for (let i = 0; i < k; i++) for (let j = i; j < n; j++) R[i * n + j] = packed[j * m + i];
  const Q = width > n ? allocate(m * width) : packed;
  if (width > n) Q.set(packed);
  checkResult(caller, info || lapackFor(a).dorgqr(COLUMN_MAJOR, m, width, k, Q, m, tau), R);
  return [fromColumns(Q, m, width), block([width, n], R)];
}

export function svd(caller: string, a: Block, full = false): [U: Block, S: Block, Vh: Block] {
  const { rows: m, cols: n } = checkEntries(caller, a);
  if (full) checkSquareFactor(caller, Math.max(m, n), "Pass { fullMatrices: false }.");
  const k = Math.min(m, n);
  const [left, right] = full ? [m, n] : [k, k];
  const [U, S, Vh] = [allocate(m * left), allocate(k), allocate(right * n)];
  const job = letter(full ? "A" : "S");
  checkResult(
    caller,
    lapackFor(a).dgesdd(COLUMN_MAJOR, job, m, n, byColumns(a), m, S, U, m, Vh, right),
    S,
  );
  return [fromColumns(U, m, left), block([k], S), fromColumns(Vh, right, n)];
}

export function singularValues(caller: string, a: Block): Block {
  const { rows: m, cols: n } = checkEntries(caller, a);
  const S = allocate(Math.min(m, n));
  checkResult(
    caller,
    lapackFor(a).dgesdd(COLUMN_MAJOR, letter("N"), m, n, byColumns(a), m, S, null, 1, null, 1),
    S,
  );
  return block([S.length], S);
}

/** The shortest x that minimises ‖Ax − b‖, with A's singular values and the number above `rcond` times the largest. */
export function leastSquares(
  caller: string,
  a: Block,
  b: Block,
  rcond: number,
): { x: Block; S: Block; rank: number } {
  const { rows: m, cols: n } = checkEntries(caller, a);
  const count = checkEntries(caller, block([m, b.shape[1] ?? 1], b.data), "b").cols;
  const height = Math.max(m, n);
  const [sides, S, rank] = [allocate(height * count), allocate(Math.min(m, n)), new Int32Array(1)];
  for (let i = 0; i < m; i++)
    for (let j = 0; j < count; j++) sides[j * height + i] = b.data[i * count + j];
  checkResult(
    caller,
    lapackFor(a).dgelsd(COLUMN_MAJOR, m, n, count, byColumns(a), m, sides, height, S, rcond, rank),
    S,
  );
  const x = copyOf(fromColumns(sides, height, count).data.subarray(0, n * count));
  return { x: block(b.shape.with(0, n), x), S: block([S.length], S), rank: rank[0] };
}

/** A symmetric matrix's eigenvalues, smallest first, and if wanted its eigenvectors as columns. */
export function eigh(caller: string, a: Block, withVectors = true): Block[] {
  const n = checkSymmetric(caller, a).rows;
  const [vectors, values] = [byColumns(a), allocate(n)];
  const job = letter(withVectors ? "V" : "N");
  checkResult(
    caller,
    lapackFor(a).dsyevd(COLUMN_MAJOR, job, letter("L"), n, vectors, n, values),
    values,
  );
  return withVectors ? [block([n], values), fromColumns(vectors, n, n)] : [block([n], values)];
}

/** The `count` largest eigenvalues of a symmetric matrix, smallest first, and their eigenvectors as rows. */
export function largestEigenpairs(
  caller: string,
  a: Block,
  count: number,
): [values: Block, vectors: Block] {
  const n = checkSquare(caller, a).rows;
  const [values, vectors] = [allocate(n), allocate(count * n)];
  const [found, support] = [new Int32Array(1), new Int32Array(2 * n)];
  const options = [letter("V"), letter("I"), letter("L")];
  const info = lapackFor(a).dsyevr(
    COLUMN_MAJOR,
    ...options,
    n,
    copyOf(a.data),
    n,
    0,
    0,
    n - count + 1,
    n,
    0,
    found,
    values,
    vectors,
    n,
    support,
  );
  checkResult(caller, info || count - found[0], values);
  return [block([count], values.subarray(0, count)), block([count, n], vectors)];
}

/** Any square matrix's eigenvalues, and its eigenvectors one after another, as LAPACK packs them. */
export function eig(
  caller: string,
  a: Block,
): Record<"values" | "imaginary" | "packed", Float64Array> {
  const n = checkSquare(caller, a).rows;
  const [values, imaginary, packed] = [allocate(n), allocate(n), allocate(n * n)];
  const info = lapackFor(a).dgeev(
    COLUMN_MAJOR,
    letter("N"),
    letter("V"),
    n,
    byColumns(a),
    n,
    values,
    imaginary,
    null,
    1,
    packed,
    n,
  );
  checkResult(caller, info, values);
  return { values, imaginary, packed };
}
