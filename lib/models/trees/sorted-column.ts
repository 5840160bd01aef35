// One feature of a node's rows, in ascending order: by counting where the column has few values,
// and by sorting where it has many.
import { Buckets, FEWEST_BUCKETED, MAX_BUCKETS } from "./buckets";
import type { GrowthSettings } from "./grow";
import type { Sample } from "./sample";
import { Sorter } from "./sorter";
import { SLACK } from "./split-search";
import type { TrainingSet } from "./training-set";

const MAX_COUNTED = 4096;
/** Counting pays while there are at most this many possible codes for each row. */
const CODES_PER_ROW = 6;

/** Ranks that differ by less than this are sorted in one pass, which buckets cannot beat. */
const WIDE_SPAN = 256;
/** What `read` gives for a feature with one value. */
const CONSTANT = -1;

/** After `read`, the keys are codes, and each value is the number of rows that its code stands for. */
export class SortedColumn extends Sorter {
  /** The keys' ranks count from this one. */
  lowest = 0;
  private size = 0;
  /** All zero between calls. */
  private readonly tally = new Int32Array(MAX_COUNTED);
  /** The weights of the node's rows in their order, once a feature has needed them. */
  private readonly amounts: Int32Array;
  private hasAmounts = false;
  private readonly buckets?: Buckets;

  /** `classCounts` are the present node's. */
  constructor(
    private readonly set: TrainingSet,
    private readonly sample: Sample,
    private readonly classCounts: Int32Array,
    { criterion, minSamplesLeaf }: GrowthSettings,
  ) {
    super(set.size + 1);
    this.amounts = new Int32Array(set.size);
    this.buckets = criterion === "gini" ? new Buckets(minSamplesLeaf) : undefined;
  }

  startNode(size: number): void {
    this.size = size;
    this.hasAmounts = false;
  }

  /** Reads a feature of the node, and gives the number of entries: 0 if no split can gain `toBeat`. */
  read(feature: number, toBeat: number): number {
    const { classCounts } = this;
    const { start, end } = this.sample;
    const { firstLevel, firstRaised, labelBits } = this.set;
    const possible = (firstLevel[feature + 1] - firstLevel[feature]) << labelBits;
    if (possible > MAX_COUNTED || possible > CODES_PER_ROW * (end - start)) {
      return this.readBySorting(feature, toBeat);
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
    this.lowest = 0;
    return keys[0] >> labelBits === keys[count - 1] >> labelBits ? CONSTANT : count;
  }

  private tallyRows(feature: number, start: number, end: number): void {
    const { tally } = this;
    const { rows, weights, codes, places, stride } = this.sample;
    const column = feature * stride;
    for (let i = start; i < end; i++) {
      const code = codes[(column + places[i]) | 0];
      tally[code] = (tally[code] + weights[rows[i]]) | 0;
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

  private readBySorting(feature: number, toBeat: number): number {
    const { keys, values, amounts, sample } = this;
    const { labelBits } = this.set;
    sample.read(feature, keys);
    const lowest = (this.lowest = sample.lowest >> labelBits);
    const span = (sample.highest >> labelBits) - lowest;
    if (span === 0) return CONSTANT;
    if (!this.hasAmounts) sample.readWeights(amounts);
    this.hasAmounts = true;

    let count = sample.end - sample.start;
    if (this.buckets && span >= WIDE_SPAN && count >= FEWEST_BUCKETED << (labelBits - 1)) {
      count = this.keepOpenBuckets(this.buckets, span, toBeat);
    } else {
      for (let k = 0; k < count; k++) {
        keys[k] -= lowest << labelBits;
        values[k] = amounts[k];
      }
    }
    this.sort(count, 32 - Math.clz32(span) + labelBits);
    return count;
  }

  /** Leaves the rows of open buckets, and an entry for each class of each run of closed ones. */
  private keepOpenBuckets(buckets: Buckets, span: number, toBeat: number): number {
    const { keys, values, amounts, tally } = this;
    const { labelBits } = this.set;
    const rows = this.sample.end - this.sample.start;
    buckets.layOut(rows, span, Math.min(MAX_BUCKETS, MAX_COUNTED >> labelBits));
    const { count, shift, isOpen } = buckets;
    const first = this.lowest << labelBits;
    const labelMask = (1 << labelBits) - 1;
    for (let k = 0; k < rows; k++) {
      const key = (keys[k] - first) | 0;
      const at = ((key >> shift) & ~labelMask) | (key & labelMask);
      tally[at] = (tally[at] + amounts[k]) | 0;
    }
    const bucketShift = shift + labelBits;
    let kept = 0;
    if (this.markBuckets(buckets, toBeat)) {
      for (let k = 0; k < rows; k++) {
        const key = (keys[kept] = (keys[k] - first) | 0);
        values[kept] = amounts[k];
        kept = (kept + isOpen[key >> bucketShift]) | 0;
      }
      kept = this.addClosedRuns(buckets, kept);
    }
    for (let at = 0; at < count << labelBits; at++) tally[at] = 0;
    return kept;
  }

  private markBuckets(buckets: Buckets, toBeat: number): boolean {
    const { tally, size, classCounts } = this;
    const { labelBits } = this.set;
    const { count, sizes, ends, peaks } = buckets;
    for (let b = 0; b < count; b++) {
      let rows = 0;
      for (let k = 0; k < classCounts.length; k++) rows += tally[(b << labelBits) + k];
      sizes[b] = rows;
      ends[b] = peaks[b] = 0;
    }
    // Of two classes, each deviates as much as the other.
    const copies = labelBits === 1 ? 2 : 1;
    for (let k = 0; k < classCounts.length; k += copies) {
      const share = classCounts[k] / size;
      for (let b = 0, before = 0; b < count && share > 0; b++) {
        const own = tally[(b << labelBits) + k];
        // The count strays furthest if the class's own rows come all first, or all last.
        const up = own * (1 - share);
        const down = (sizes[b] - own) * share;
        const peak = Math.abs(before + (up - down) / 2) + (up + down) / 2;
        before += up - down;
        peaks[b] += copies * peak * peak;
        ends[b] += copies * before * before;
      }
    }
    return buckets.mark(size, toBeat, SLACK * size);
  }

  private addClosedRuns({ count, shift, isOpen }: Buckets, kept: number): number {
    const { keys, values, tally, classCounts } = this;
    const { labelBits } = this.set;
    for (let first = 0, end = 0; first < count; first = ++end) {
      while (end < count && !isOpen[end]) end++;
      for (let k = 0; k < classCounts.length && end > first; k++) {
        let rows = 0;
        for (let b = first; b < end; b++) rows += tally[(b << labelBits) + k];
        keys[kept] = (first << (shift + labelBits)) + k;
        values[kept] = rows;
        kept += +(rows > 0);
      }
    }
    return kept;
  }
}
