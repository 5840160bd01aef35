// Training data prepared once for any number of trees: equal rows are merged, and each column is
// ranked, so that growing a tree compares only small integers. Threads share its arrays.
import { MAX_ARRAY_ENTRIES } from "../../core/limits";
import type { Matrix } from "../../array/matrix";
import { range } from "../../array/vector";
import { rankColumn } from "./ranks";
import { Sorter } from "./sorter";

export interface TrainingSet {
  /** The number of distinct rows. Rows are equal if their features and their label are. */
  size: number;
  featureCount: number;
  classCount: number;
  /** For each row of X, its distinct row. */
  distinctRow: Int32Array;
  labels: Int32Array;
  /** For regression, in which all rows are of one class: each distinct row's y. */
  targets?: Float64Array;
  /** codes[feature · size + row] is the value's rank in its column, then `labelBits` of label. */
  codes: Int32Array;
  /** The same codes row after row, for a set that is large and not too wide. Otherwise empty. */
  codesByRow: Int32Array;
  labelBits: number;
  /** A column's distinct values, ascending, start at levels[firstLevel[feature]]. */
  levels: Float64Array;
  firstLevel: Int32Array;
  /** For a sparse column, the rows above its lowest value start at raised[firstRaised[feature]]. */
  raised: Int32Array;
  firstRaised: Int32Array;
}

/** Columns of X are read this many at a time, which is one line of the processor's cache. */
const STRIP_COLUMNS = 8;
/** From this size the codes do not stay in the cache, and `Sample` copies each subtree's rows. */
const LARGE_ENTRIES = 2 ** 18;
/** A forest on more columns would read few of the entries that were copied. */
const NARROW_COLUMNS = 128;

function sharedIntegers(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * length));
}

function areEqual(
  data: Float64Array,
  cols: number,
  labels: Int32Array,
  a: number,
  b: number,
): boolean {
  for (let j = 0; j < cols; j++) if (data[a * cols + j] !== data[b * cols + j]) return false;
  return labels[a] === labels[b];
}

/** Fills `distinctRow` by way of a hash table, and gives the first row of X of each distinct one. */
function mergeRows(
  { rows, cols, data }: Matrix,
  labels: Int32Array,
  distinctRow: Int32Array,
): number[] {
  const words = new Int32Array(data.buffer, data.byteOffset, 2 * data.length);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rows))).fill(-1);
  const firstRows: number[] = [];
  for (let i = 0; i < rows; i++) {
    let hash = labels[i];
    for (let at = 2 * i * cols; at < 2 * (i + 1) * cols; at += 2) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ words[at] ^ (words[at + 1] >>> 8), 0x9e3779b1) + 1;
    }
    let slot = (hash ^ (hash >>> 15)) & (slots.length - 1);
    while (slots[slot] >= 0 && !areEqual(data, cols, labels, firstRows[slots[slot]], i))
      slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] < 0) slots[slot] = firstRows.push(i) - 1;
    distinctRow[i] = slots[slot];
  }
  return firstRows;
}

/** Copies some rows of the columns from `first` on into `strip`, one column after another. */
function copyStrip(
  { cols, data }: Matrix,
  rows: number[],
  first: number,
  strip: Float64Array,
): void {
  const width = Math.min(STRIP_COLUMNS, cols - first);
  for (let i = 0; i < rows.length; i++) {
    for (let k = 0; k < width; k++) strip[k * rows.length + i] = data[rows[i] * cols + first + k];
  }
}

/** A column is sparse if most rows have its lowest value, as with word counts. Others list no row. */
function raisedRows(ranks: Int32Array, found: Int32Array): Int32Array {
  let count = 0;
  for (let i = 0; i < ranks.length; i++) {
    found[count] = i;
    count += (0 - ranks[i]) >>> 31;
  }
  return found.slice(0, count <= ranks.length / 2 ? count : 0);
}

function byRow(codes: Int32Array, size: number): Int32Array {
  const cols = codes.length / size;
  if (codes.length < LARGE_ENTRIES || cols > NARROW_COLUMNS) return sharedIntegers(0);
  const transposed = sharedIntegers(codes.length);
  for (let i = 0, at = 0; i < size; i++) {
    for (let j = 0; j < cols; j++) transposed[at++] = codes[j * size + i];
  }
  return transposed;
}

function addLabels(ranks: Int32Array, labels: Int32Array, labelBits: number): void {
  for (let i = 0; i < ranks.length; i++) ranks[i] = (ranks[i] << labelBits) | labels[i];
}

/** Rows are merged only if they have the same `outcome`, which is the class unless it is given. */
export function prepare(
  X: Matrix,
  classOfRow: Int32Array,
  classCount: number,
  outcome = classOfRow,
): TrainingSet {
  const distinctRow = sharedIntegers(X.rows);
  const firstRows = mergeRows(X, outcome, distinctRow);
  const size = firstRows.length;
  const labelBits = Math.ceil(Math.log2(classCount));
  if (size * 2 ** labelBits > MAX_ARRAY_ENTRIES) {
    throw new RangeError(
      `${size} distinct rows in ${classCount} classes are past the limit for trees.`,
    );
  }
  const labels = sharedIntegers(size);
  firstRows.forEach((row, i) => (labels[i] = classOfRow[row]));

  const codes = sharedIntegers(size * X.cols);
  const firstLevel = sharedIntegers(X.cols + 1);
  const sorter = new Sorter(size);
  const strip = new Float64Array(size * Math.min(STRIP_COLUMNS, X.cols));
  const firstRaised = sharedIntegers(X.cols + 1);
  // There is room for every value to differ. The system supplies only the pages that are written.
  const levels = new Float64Array(new SharedArrayBuffer(8 * size * X.cols));
  const allRaised = range(X.cols).map((j) => {
    const own = codes.subarray(j * size, (j + 1) * size);
    const k = j % STRIP_COLUMNS;
    if (k === 0) copyStrip(X, firstRows, j, strip);
    const column = strip.subarray(k * size, (k + 1) * size);
    const count = rankColumn(column, sorter, own, levels.subarray(firstLevel[j]));
    const rows = raisedRows(own, sorter.keys);
    addLabels(own, labels, labelBits);
    firstLevel[j + 1] = firstLevel[j] + count;
    firstRaised[j + 1] = firstRaised[j] + rows.length;
    return rows;
  });
  const raised = sharedIntegers(firstRaised[X.cols]);
  allRaised.forEach((rows, j) => raised.set(rows, firstRaised[j]));
  // V8 reshapes a literal's objects when it makes the second, and would compile every loop again.
  // This copy shares the arrays, and has the shape of the threads' own.
  return structuredClone({
    size,
    featureCount: X.cols,
    classCount,
    distinctRow,
    labels,
    codes,
    codesByRow: byRow(codes, size),
    labelBits,
    levels,
    firstLevel,
    raised,
    firstRaised,
  });
}

export function prepareRegression(X: Matrix, y: Float64Array): TrainingSet {
  const ranks = new Int32Array(X.rows);
  rankColumn(y, new Sorter(X.rows), ranks, new Float64Array(X.rows));
  const set = prepare(X, new Int32Array(X.rows), 1, ranks);
  const targets = new Float64Array(new SharedArrayBuffer(8 * set.size));
  set.distinctRow.forEach((row, i) => (targets[row] = y[i]));
  return Object.assign(set, { targets });
}

/** How often each distinct row occurs in X. */
export function multiplicities(set: TrainingSet): Int32Array {
  const counts = new Int32Array(set.size);
  for (const row of set.distinctRow) counts[row]++;
  return counts;
}
