// @algorithm for TreeRegressor
// The threshold that lowers a node's squared error most. With the targets centred on the node's
// mean, a split gains S²·n/(l·r), where S is the sum of the l targets on its left.
import { Buckets, FEWEST_BUCKETED, MAX_BUCKETS } from "./buckets";
import type { FlatTree, RegressionTree } from "./flat-tree";
import type { GrowthSettings } from "./grow";
import type { Sample } from "./sample";
import { Sorter } from "./sorter";
import { SLACK, type SplitSearch, TIE } from "./split-search";
import type { TrainingSet } from "./training-set";

export class RegressionSearch implements SplitSearch {
  feature = -1;
  low = 0;
  high = 0;
  private toBeat = -Infinity;
  private size = 0;
  private squaredError = 0;

  /**
   * An entry stands for some rows of one value: first each row of the node, then buckets taken
   * whole. It has their number and the sum of their deviations. The sorter's values are entries.
   */
  private readonly amounts: Int32Array;
  private readonly deviations: Float64Array;
  private readonly sorter: Sorter;
  private readonly minSamplesLeaf: number;
  private readonly buckets: Buckets;
  /** Each bucket's sum of deviations, then of their magnitudes. */
  private readonly tally = new Float64Array(2 * MAX_BUCKETS);

  constructor(
    private readonly set: TrainingSet,
    private readonly sample: Sample,
    { minSamplesLeaf }: GrowthSettings,
  ) {
    this.minSamplesLeaf = minSamplesLeaf;
    this.amounts = new Int32Array(set.size + MAX_BUCKETS);
    this.deviations = new Float64Array(set.size + MAX_BUCKETS);
    this.sorter = new Sorter(set.size + 1);
    this.buckets = new Buckets(minSamplesLeaf);
  }

  startNode(nodes: FlatTree, node: number): boolean {
    const { amounts, deviations } = this;
    const { rows, start, end } = this.sample;
    this.sample.readWeights(amounts);
    const targets = this.set.targets!;
    const size = nodes.counts[node];
    // Measured from one of them, equal targets give their own value as the mean.
    const origin = targets[rows[start]];
    let shift = 0;
    let spread = 0;
    for (let i = start; i < end; i++) {
      const offset = (deviations[i - start] = targets[rows[i]] - origin);
      shift += amounts[i - start] * offset;
      spread = Math.max(spread, Math.abs(offset));
    }
    shift /= size;
    (nodes as RegressionTree).means[node] = origin + shift;
    if (spread === 0 || size < 2 * this.minSamplesLeaf) return false;

    let squaredError = 0;
    for (let k = 0; k < end - start; k++) {
      // In units of the spread, no square overflows or vanishes.
      const deviation = (deviations[k] - shift) / spread;
      squaredError += deviation * (deviations[k] = amounts[k] * deviation);
    }
    this.squaredError = squaredError;
    this.size = size;
    this.feature = -1;
    this.toBeat = -Infinity;
    return true;
  }

  tryFeature(feature: number): boolean {
    const { sorter, sample } = this;
    sample.read(feature, sorter.keys);
    const { lowest } = sample;
    const span = sample.highest - lowest;
    if (span === 0) return false;
    let count = sample.end - sample.start;
    if (count >= FEWEST_BUCKETED) count = this.keepOpenBuckets(count, lowest, span);
    else {
      for (let k = 0; k < count; k++) {
        sorter.keys[k] -= lowest;
        sorter.values[k] = k;
      }
    }
    sorter.sort(count, 32 - Math.clz32(span));
    this.scan(feature, count, lowest);
    return true;
  }

  private scan(feature: number, count: number, lowest: number): void {
    const { amounts, deviations, size, minSamplesLeaf } = this;
    const { keys, values } = this.sorter;
    let { toBeat } = this;
    let leftSum = 0;
    let leftSize = 0;
    for (let i = 1; i < count; i++) {
      leftSum += deviations[values[i - 1]];
      leftSize += amounts[values[i - 1]];
      const gain = (leftSum * leftSum * size) / (leftSize * (size - leftSize));
      if (gain <= toBeat || keys[i] === keys[i - 1]) continue;
      if (leftSize < minSamplesLeaf || size - leftSize < minSamplesLeaf) continue;
      toBeat = gain + TIE * this.squaredError;
      this.feature = feature;
      this.low = lowest + keys[i - 1];
      this.high = lowest + keys[i];
    }
    this.toBeat = toBeat;
  }

  /** Leaves in the sorter the rows of open buckets, and one entry for each run of closed ones. */
  private keepOpenBuckets(rows: number, lowest: number, span: number): number {
    const { buckets, tally, amounts, deviations } = this;
    const { keys, values } = this.sorter;
    buckets.layOut(rows, span);
    const { count, shift, sizes, isOpen } = buckets;
    for (let b = 0; b < count; b++) sizes[b] = tally[2 * b] = tally[2 * b + 1] = 0;
    for (let k = 0; k < rows; k++) {
      const b = (keys[k] - lowest) >> shift;
      sizes[b] += amounts[k];
      tally[2 * b] += deviations[k];
      tally[2 * b + 1] += Math.abs(deviations[k]);
    }
    if (!this.markBuckets()) return 0;

    // A bucket of one value needs no sorting, open or not.
    let kept = 0;
    for (let k = 0; k < rows && shift > 0; k++) {
      const key = (keys[kept] = keys[k] - lowest);
      values[kept] = k;
      kept += isOpen[key >> shift];
    }
    for (let b = 0, entry = rows - 1, isInRun = false; b < count; b++) {
      if (sizes[b] === 0) continue;
      if (!isOpen[b] || shift === 0) {
        if (!isInRun || isOpen[b]) {
          keys[kept] = b << shift;
          values[kept++] = ++entry;
          amounts[entry] = deviations[entry] = 0;
        }
        amounts[entry] += sizes[b];
        deviations[entry] += tally[2 * b];
      }
      isInRun = !isOpen[b];
    }
    return kept;
  }

  private markBuckets(): boolean {
    const { buckets, tally } = this;
    const { count, ends, peaks } = buckets;
    for (let b = 0, before = 0; b < count; b++) {
      // The sum strays furthest if all the deviations of one sign come first.
      const peak = Math.abs(before + tally[2 * b] / 2) + tally[2 * b + 1] / 2;
      before += tally[2 * b];
      peaks[b] = peak * peak;
      ends[b] = before * before;
    }
    return buckets.mark(this.size, this.toBeat, SLACK * this.squaredError);
  }
}
