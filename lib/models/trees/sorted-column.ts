// One feature of a node's rows, in ascending order: by counting where the column has few values,
// and by sorting where it has many.
import { Sorter } from "./sorter";
import type { TrainingSet } from "./training-set";

const MAX_COUNTED = 4096;
/** Counting pays while there are at most this many possible codes for each row. */
const CODES_PER_ROW = 6;

/** The rows that a tree is grown on. Each node owns a stretch of `rows`. */
export interface Sample {
  rows: Int32Array;
  /** How often each distinct row was drawn. */
  weights: Int32Array;
  /** For each distinct row, where the stretch of its present node starts. */
  stretch: Int32Array;
}

/** After `read`, the keys are codes, and each value is the number of rows that its code stands for. */
export class SortedColumn extends Sorter {
  /** All zero between calls. */
  private readonly tally = new Int32Array(MAX_COUNTED);

  constructor(
    private readonly set: TrainingSet,
    private readonly sample: Sample,
  ) {
    super(set.size + 1);
  }

  /** Reads a feature of rows[start … end), which have these class counts. Gives the number of entries. */
  read(feature: number, start: number, end: number, classCounts: Int32Array): number {
    const { firstLevel, firstRaised, labelBits } = this.set;
    const possible = (firstLevel[feature + 1] - firstLevel[feature]) << labelBits;
    if (possible > MAX_COUNTED || possible > CODES_PER_ROW * (end - start)) {
      return this.readBySorting(feature, start, end, possible);
    }
    const raised = firstRaised[feature + 1] - firstRaised[feature];
    if (raised > 0 && raised < end - start)
      this.tallyRaisedRows(feature, start, possible, classCounts);
    else this.tallyRows(feature, start, end);

    const { keys, values, tally } = this;
    let count = 0;
    for (let code = 0; code < possible; code++) {
      const amount = tally[code];
      keys[count] = code;
      values[count] = amount;
      // One more if the amount is positive, without a branch to mispredict.
      count += (0 - amount) >>> 31;
      tally[code] = 0;
    }
    return count;
  }

  private tallyRows(feature: number, start: number, end: number): void {
    const { tally } = this;
    const { rows, weights } = this.sample;
    const { codes, size } = this.set;
    const column = feature * size;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      tally[codes[column + row]] += weights[row];
    }
  }

  /** Skips the zeros of a sparse column: whatever is not above the lowest value must be at it. */
  private tallyRaisedRows(
    feature: number,
    start: number,
    possible: number,
    classCounts: Int32Array,
  ): void {
    const { tally } = this;
    const { weights, stretch } = this.sample;
    const { codes, size, raised, firstRaised, labelBits } = this.set;
    const column = feature * size;
    for (let i = firstRaised[feature], end = firstRaised[feature + 1]; i < end; i++) {
      const row = raised[i];
      // All ones if the row is in this node, and otherwise zero.
      const inNode = ((stretch[row] ^ start) - 1) >> 31;
      tally[codes[column + row]] += weights[row] & inNode;
    }
    for (let label = 0, step = 1 << labelBits; label < classCounts.length; label++) {
      let rest = classCounts[label];
      for (let code = label + step; code < possible; code += step) rest -= tally[code];
      tally[label] = rest;
    }
  }

  private readBySorting(feature: number, start: number, end: number, possible: number): number {
    const { keys, values } = this;
    const { rows, weights } = this.sample;
    const { codes, size } = this.set;
    const column = feature * size;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      keys[i - start] = codes[column + row];
      values[i - start] = weights[row];
    }
    this.sort(end - start, 32 - Math.clz32(possible - 1));
    return end - start;
  }
}
