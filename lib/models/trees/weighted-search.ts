// The best threshold when the rows have weights. The other two searches count whole rows, which
// lets them use tables and skip most of the sorting. This one sorts each feature and adds up weights.
import type { FlatTree } from "./flat-tree";
import type { GrowthSettings } from "./grow";
import type { Sample } from "./sample";
import { Sorter } from "./sorter";
import { type SplitSearch, TIE } from "./split-search";
import type { TrainingSet } from "./training-set";

const timesLog = (x: number): number => (x > 0 ? x * Math.log(x) : 0);

export class WeightedSearch implements SplitSearch {
  feature = -1;
  low = 0;
  high = 0;
  private toBeat = -Infinity;
  private tie = 0;
  /** The number of rows in the node, and their total weight. */
  private size = 0;
  private mass = 0;

  /** What each row adds to its class's sum: its weight, times its centred target in regression. */
  private readonly amounts: Float64Array;
  private readonly total: Float64Array;
  private readonly left: Float64Array;
  private readonly sorter: Sorter;
  private readonly isEntropy: boolean;

  /** `masses` holds the total weight of each distinct row's copies. */
  constructor(
    private readonly set: TrainingSet,
    private readonly sample: Sample,
    private readonly settings: GrowthSettings,
    private readonly masses: Float64Array,
  ) {
    this.amounts = masses.slice();
    this.total = new Float64Array(set.classCount);
    this.left = new Float64Array(set.classCount);
    this.sorter = new Sorter(set.size + 1);
    this.isEntropy = settings.criterion === "entropy";
  }

  startNode(nodes: FlatTree, node: number): boolean {
    const { total, masses } = this;
    const { labels, targets } = this.set;
    const rows = this.sample.rows.subarray(this.sample.start, this.sample.end);
    total.fill(0);
    this.size = this.mass = 0;
    for (const row of rows) {
      total[labels[row]] += masses[row];
      this.mass += masses[row];
      this.size += this.sample.weights[row];
    }
    nodes.masses!.set(total, node * total.length);
    this.feature = -1;
    this.toBeat = -Infinity;
    this.tie = TIE * this.mass;
    const isMixed = targets
      ? this.centreTargets(nodes, node, rows)
      : rows.some((row) => labels[row] !== labels[rows[0]]);
    return isMixed && this.size >= 2 * this.settings.minSamplesLeaf;
  }

  /** Records the node's weighted mean, and says whether its targets differ. */
  private centreTargets(nodes: FlatTree, node: number, rows: Int32Array): boolean {
    const { masses, amounts } = this;
    const targets = this.set.targets!;
    const origin = targets[rows[0]];
    let [shift, spread, squaredError] = [0, 0, 0];
    for (const row of rows) {
      shift += (masses[row] / this.mass) * (targets[row] - origin);
      spread = Math.max(spread, Math.abs(targets[row] - origin));
    }
    nodes.means![node] = origin + shift;
    if (spread === 0) return false;
    for (const row of rows) {
      const deviation = (targets[row] - origin - shift) / spread;
      amounts[row] = masses[row] * deviation;
      squaredError += amounts[row] * deviation;
    }
    this.total[0] = 0;
    this.tie = TIE * squaredError;
    return true;
  }

  /** The children's total purity, which is the weighted gain plus a constant. */
  private purity(leftMass: number): number {
    const { left, total, isEntropy } = this;
    // Beside far heavier rows, the weight on the right can be lost in rounding.
    const rightMass = Math.max(this.mass - leftMass, Number.EPSILON * this.mass);
    let purity = isEntropy ? -timesLog(leftMass) - timesLog(rightMass) : 0;
    for (let k = 0; k < left.length; k++) {
      const right = total[k] - left[k];
      purity += isEntropy
        ? timesLog(left[k]) + timesLog(right)
        : (left[k] * left[k]) / leftMass + (right * right) / rightMass;
    }
    return purity;
  }

  tryFeature(feature: number): boolean {
    const { sample, sorter, left, amounts, masses, size } = this;
    const { labels, labelBits } = this.set;
    const { minSamplesLeaf } = this.settings;
    const count = sample.end - sample.start;
    sample.read(feature, sorter.keys);
    const lowest = sample.lowest >> labelBits;
    const span = (sample.highest >> labelBits) - lowest;
    if (span === 0) return false;
    for (let k = 0; k < count; k++) {
      sorter.keys[k] = (sorter.keys[k] >> labelBits) - lowest;
      sorter.values[k] = sample.rows[sample.start + k];
    }
    sorter.sort(count, 32 - Math.clz32(span));

    const { keys: ranks, values: rows } = sorter;
    left.fill(0);
    for (let i = 1, leftSize = 0, leftMass = 0; i < count; i++) {
      const row = rows[i - 1];
      left[labels[row]] += amounts[row];
      leftMass += masses[row];
      leftSize += sample.weights[row];
      if (ranks[i] === ranks[i - 1]) continue;
      if (leftSize < minSamplesLeaf || size - leftSize < minSamplesLeaf) continue;
      const purity = this.purity(leftMass);
      if (purity <= this.toBeat) continue;
      this.toBeat = purity + this.tie;
      this.feature = feature;
      this.low = lowest + ranks[i - 1];
      this.high = lowest + ranks[i];
    }
    return true;
  }
}
