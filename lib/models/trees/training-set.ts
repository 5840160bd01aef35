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
  /** codes[feature · size + row] is the value's rank in its column, then `labelBits` of label. */
  codes: Int32Array;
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
function raisedRows(
  codes: Int32Array,
  size: number,
  labelBits: number,
): Pick<TrainingSet, "raised" | "firstRaised"> {
  const found = new Int32Array(codes.length);
  const firstRaised = sharedIntegers(codes.length / size + 1);
  for (let j = 0; j * size < codes.length; j++) {
    let end = firstRaised[j];
    for (let i = 0; i < size; i++) if (codes[j * size + i] >> labelBits > 0) found[end++] = i;
    firstRaised[j + 1] = end - firstRaised[j] <= size / 2 ? end : firstRaised[j];
  }
  const raised = sharedIntegers(firstRaised[firstRaised.length - 1]);
  raised.set(found.subarray(0, raised.length));
  return { raised, firstRaised };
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
  const sorter = new Sorter(size);
  const strip = new Float64Array(size * Math.min(STRIP_COLUMNS, X.cols));
  const allLevels = range(X.cols).map((j) => {
    const own = codes.subarray(j * size, (j + 1) * size);
    const k = j % STRIP_COLUMNS;
    if (k === 0) copyStrip(X, firstRows, j, strip);
    const levels = rankColumn(strip.subarray(k * size, (k + 1) * size), sorter, own);
    for (let i = 0; i < size; i++) own[i] = (own[i] << labelBits) | labels[i];
    firstLevel[j + 1] = firstLevel[j] + levels.length;
    return levels;
  });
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
    ...raisedRows(codes, size, labelBits),
  };
}

/** How often each distinct row occurs in X. */
export function multiplicities(set: TrainingSet): Int32Array {
  const counts = new Int32Array(set.size);
  for (const row of set.distinctRow) counts[row]++;
  return counts;
}
