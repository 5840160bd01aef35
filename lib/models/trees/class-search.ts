// @algorithm
// The exact best threshold at a node: with the rows in order of a feature, they move from the right
// child to the left one at a time, and each gap between two values is scored.
import type { FlatTree } from "./flat-tree";
import type { GrowthSettings } from "./grow";
import type { Sample } from "./sample";
import { SortedColumn } from "./sorted-column";
import { type SplitSearch, TIE } from "./split-search";
import type { TrainingSet } from "./training-set";

export class ClassSearch implements SplitSearch {
  feature = -1;
  low = 0;
  high = 0;
  private toBeat = -Infinity;
  private size = 0;
  private terms = 0;

  /**
   * A child of n rows with class counts c has the purity Σc²/n for Gini, and Σc·log c − n·log n for
   * entropy. `term` tabulates the summand, so moving a row takes the same time for any number
   * of classes. The children's total purity is n times the gain, plus a constant.
   */
  private readonly term: Float64Array;
  private readonly minSamplesLeaf: number;
  private readonly isGini: boolean;
  private readonly total: Int32Array;
  private readonly left: Int32Array;
  private readonly column: SortedColumn;

  constructor(
    private readonly set: TrainingSet,
    sample: Sample,
    settings: GrowthSettings,
  ) {
    this.minSamplesLeaf = settings.minSamplesLeaf;
    this.isGini = settings.criterion === "gini";
    this.term = new Float64Array(set.distinctRow.length + 1);
    for (let c = 1; c < this.term.length; c++) this.term[c] = c * (this.isGini ? c : Math.log(c));
    this.total = new Int32Array(set.classCount);
    this.left = new Int32Array(set.classCount);
    this.column = new SortedColumn(set, sample, this.total, settings);
  }

  startNode({ counts, classCount }: FlatTree, node: number): boolean {
    const offset = node * classCount;
    let size = 0;
    let terms = 0;
    let classes = 0;
    for (let k = 0; k < this.total.length; k++) {
      const count = (this.total[k] = counts[offset + k]);
      size += count;
      terms += this.term[count];
      if (count > 0) classes++;
    }
    this.column.startNode(size);
    this.size = size;
    this.terms = terms;
    this.feature = -1;
    // Even a split that gains nothing is taken: XOR gains only at the second level.
    this.toBeat = -Infinity;
    return classes > 1 && size >= 2 * this.minSamplesLeaf;
  }

  tryFeature(feature: number): boolean {
    // A Gini purity less the node's own is the gain.
    const count = this.column.read(feature, this.toBeat - this.terms / this.size);
    if (count <= 0) return count === 0;
    const { keys: codes, values: amounts } = this.column;
    const { term, total, left, size, minSamplesLeaf, isGini } = this;
    const { labelBits } = this.set;
    const { lowest } = this.column;
    let previous = codes[0] >> labelBits;

    for (let k = 0; k < left.length; k++) left[k] = 0;
    let { toBeat, terms: rightTerms } = this;
    let leftTerms = 0;
    let leftSize = 0;
    for (let i = 0; i < count; i++) {
      const rank = codes[i] >> labelBits;
      const rightSize = size - leftSize;
      if (rank !== previous && leftSize >= minSamplesLeaf && rightSize >= minSamplesLeaf) {
        const purity = isGini
          ? leftTerms / leftSize + rightTerms / rightSize
          : leftTerms - term[leftSize] + rightTerms - term[rightSize];
        if (purity > toBeat) {
          toBeat = purity + TIE * size;
          this.feature = feature;
          this.low = lowest + previous;
          this.high = lowest + rank;
        }
      }
      const label = codes[i] - (rank << labelBits);
      const amount = amounts[i];
      const onLeft = left[label];
      const onRight = total[label] - onLeft;
      leftTerms += term[onLeft + amount] - term[onLeft];
      rightTerms += term[onRight - amount] - term[onRight];
      left[label] = onLeft + amount;
      leftSize += amount;
      previous = rank;
    }
    this.toBeat = toBeat;
    return true;
  }
}
