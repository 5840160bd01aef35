// Training data prepared once for any number of trees: equal rows are merged, and each column is
// ranked, so that growing a tree compares only small integers. Threads share its arrays.
import { MAX_ARRAY_ENTRIES } from "../limits";
import type { Matrix } from "../numeric/matrix";

export interface TrainingSet {
  /** The number of distinct rows. Rows are equal if their features and their label are. */
  size: number;
  featureCount: number;
  classCount: number;
  /** For each row of X, its distinct row. */
  distinctRow: Int32Array;
  labels: Int32Array;
  /** codes[feature · size + row] is the value's rank in its column, then `labelBits` of label. */
  codes: Int32Array;
  labelBits: number;
  /** A column's distinct values, ascending, start at levels[firstLevel[feature]]. */
  levels: Float64Array;
  firstLevel: Int32Array;
}

function sharedIntegers(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * length));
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
  function equal(a: number, b: number): boolean {
    for (let j = 0; j < cols; j++) if (data[a * cols + j] !== data[b * cols + j]) return false;
    return labels[a] === labels[b];
  }
  for (let i = 0; i < rows; i++) {
    let hash = labels[i];
    for (let at = 2 * i * cols; at < 2 * (i + 1) * cols; at += 2) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ words[at] ^ (words[at + 1] >>> 8), 0x9e3779b1) + 1;
    }
    let slot = (hash ^ (hash >>> 15)) & (slots.length - 1);
    while (slots[slot] >= 0 && !equal(firstRows[slots[slot]], i))
      slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] < 0) slots[slot] = firstRows.push(i) - 1;
    distinctRow[i] = slots[slot];
  }
  return firstRows;
}

function distinctValues(column: Float64Array): Float64Array {
  const sorted = column.slice().sort();
  let count = 1;
  for (let i = 1; i < sorted.length; i++)
    if (sorted[i] !== sorted[count - 1]) sorted[count++] = sorted[i];
  return sorted.slice(0, count);
}

/** The position of a value that is in `levels`, by a binary search without a branch to mispredict. */
function rankOf(value: number, levels: Float64Array): number {
  let low = 0;
  for (let span = levels.length; span > 1; span -= span >> 1) {
    low += (span >> 1) & -Number(levels[low + (span >> 1)] <= value);
  }
  return low;
}

export function prepare(X: Matrix, classOfRow: Int32Array, classCount: number): TrainingSet {
  const distinctRow = sharedIntegers(X.rows);
  const firstRows = mergeRows(X, classOfRow, distinctRow);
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
  const column = new Float64Array(size);
  const allLevels: Float64Array[] = [];
  for (let j = 0; j < X.cols; j++) {
    for (let i = 0; i < size; i++) column[i] = X.data[firstRows[i] * X.cols + j];
    const own = (allLevels[j] = distinctValues(column));
    for (let i = 0; i < size; i++)
      codes[j * size + i] = (rankOf(column[i], own) << labelBits) | labels[i];
    firstLevel[j + 1] = firstLevel[j] + own.length;
  }
  const levels = new Float64Array(new SharedArrayBuffer(8 * firstLevel[X.cols]));
  allLevels.forEach((own, j) => levels.set(own, firstLevel[j]));
  return {
    size,
    featureCount: X.cols,
    classCount,
    distinctRow,
    labels,
    codes,
    labelBits,
    levels,
    firstLevel,
  };
}

/** How often each distinct row occurs in X. */
export function multiplicities(set: TrainingSet): Int32Array {
  const counts = new Int32Array(set.size);
  for (const row of set.distinctRow) counts[row]++;
  return counts;
}
