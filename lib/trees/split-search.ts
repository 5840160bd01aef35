// The exact best threshold of one feature at one node: tally the rows by (rank, label), put the
// tallies in order, and move them from the right child to the left one at a time.
import type { Criterion } from "./criteria";
import type { TrainingSet } from "./training-set";

/** Scores closer than this, for each row of the node, are a tie, which the first split wins. */
const TIE = 1e-11;
const INSERTION_SORT_LIMIT = 12;

export class SplitSearch {
  /** The best split since `startNode`: ranks up to `low` go left, and the next one up is `high`. */
  feature = -1;
  low = 0;
  high = 0;
  private best = 0;
  private size = 0;
  private terms = 0;

  /**
   * A child of n rows with class counts c has the purity Σc²/n for Gini, and Σc·log c − n·log n for
   * entropy. `term` tabulates the summand, so moving a tally takes the same time for any number
   * of classes. The children's total purity is n times the gain, plus a constant.
   */
  private readonly term: Float64Array;
  private readonly isGini: boolean;
  private readonly total: Int32Array;
  private readonly left: Int32Array;
  /** Indexed by code. These three are all zero between calls. */
  private readonly tally: Int32Array;
  private readonly bits: Int32Array;
  private readonly summary: Int32Array;
  private readonly present: Int32Array;

  constructor(
    private readonly set: TrainingSet,
    criterion: Criterion,
    private readonly minSamplesLeaf: number,
  ) {
    this.isGini = criterion === "gini";
    this.term = new Float64Array(set.distinctRow.length + 1);
    for (let c = 1; c < this.term.length; c++) this.term[c] = c * (this.isGini ? c : Math.log(c));
    this.total = new Int32Array(set.classCount);
    this.left = new Int32Array(set.classCount);
    const codeCount = set.size << set.labelBits;
    this.tally = new Int32Array(codeCount);
    this.bits = new Int32Array((codeCount >> 5) + 1);
    this.summary = new Int32Array((codeCount >> 10) + 1);
    this.present = new Int32Array(set.size + 1);
  }

  /** Begins on a node whose class counts start at counts[offset]. Says whether it can be split. */
  startNode(counts: Int32Array, offset: number): boolean {
    let [size, terms, classes] = [0, 0, 0];
    for (let k = 0; k < this.total.length; k++) {
      const count = (this.total[k] = counts[offset + k]);
      size += count;
      terms += this.term[count];
      if (count > 0) classes++;
    }
    this.size = size;
    this.terms = terms;
    this.feature = -1;
    // Even a split that gains nothing is taken: XOR gains only at the second level.
    this.best = -Infinity;
    return classes > 1 && size >= 2 * this.minSamplesLeaf;
  }

  /** Tries a feature on rows[start … end), and says whether it has more than one value there. */
  tryFeature(
    feature: number,
    rows: Int32Array,
    start: number,
    end: number,
    weights: Int32Array,
  ): boolean {
    const { tally, present } = this;
    const { codes, size, firstLevel, labelBits } = this.set;
    const column = feature * size;
    const codeCount = (firstLevel[feature + 1] - firstLevel[feature]) << labelBits;
    let count = 0;
    if (codeCount <= end - start) {
      // Few possible codes: reading off the whole tally gives them in order.
      for (let i = start; i < end; i++) tally[codes[column + rows[i]]] += weights[rows[i]];
      for (let code = 0; code < codeCount; code++) {
        present[count] = code;
        count += Number(tally[code] > 0);
      }
    } else {
      for (let i = start; i < end; i++) {
        const code = codes[column + rows[i]];
        const before = tally[code];
        present[count] = code;
        count += Number(before === 0);
        tally[code] = before + weights[rows[i]];
      }
      this.sortPresent(count, codeCount);
    }
    this.scan(feature, count);
    return present[0] >> labelBits !== present[count - 1] >> labelBits;
  }

  private sortPresent(count: number, codeCount: number): void {
    const { present, bits, summary } = this;
    if (count <= INSERTION_SORT_LIMIT || count * count < codeCount >> 9) {
      for (let i = 1; i < count; i++) {
        const code = present[i];
        let j = i;
        for (; j > 0 && present[j - 1] > code; j--) present[j] = present[j - 1];
        present[j] = code;
      }
      return;
    }
    // The codes are distinct, so marking them in a bit set and reading it back sorts them. The
    // summary has a bit for each word of the set, which lets the reading skip the empty ones.
    for (let i = 0; i < count; i++) {
      bits[present[i] >> 5] |= 1 << present[i];
      summary[present[i] >> 10] |= 1 << (present[i] >> 5);
    }
    for (let group = 0, next = 0; next < count; group++) {
      for (let words = summary[group]; words !== 0; words &= words - 1) {
        const word = (group << 5) + 31 - Math.clz32(words & -words);
        for (let set = bits[word]; set !== 0; set &= set - 1) {
          present[next++] = (word << 5) + 31 - Math.clz32(set & -set);
        }
        bits[word] = 0;
      }
      summary[group] = 0;
    }
  }

  /** Scores the gap before each new rank, and clears the tally on the way. */
  private scan(feature: number, count: number): void {
    const { tally, present, term, total, left, size, minSamplesLeaf, isGini } = this;
    const { labelBits } = this.set;
    for (let k = 0; k < left.length; k++) left[k] = 0;
    let leftSize = 0;
    let leftTerms = 0;
    let rightTerms = this.terms;
    let previous = present[0] >> labelBits;
    for (let i = 0; i < count; i++) {
      const code = present[i];
      const rank = code >> labelBits;
      const rightSize = size - leftSize;
      if (rank !== previous && leftSize >= minSamplesLeaf && rightSize >= minSamplesLeaf) {
        const purity = isGini
          ? leftTerms / leftSize + rightTerms / rightSize
          : leftTerms - term[leftSize] + rightTerms - term[rightSize];
        if (purity > this.best + TIE * size) {
          this.best = purity;
          this.feature = feature;
          this.low = previous;
          this.high = rank;
        }
      }
      const label = code - (rank << labelBits);
      const weight = tally[code];
      const onLeft = left[label];
      const onRight = total[label] - onLeft;
      leftTerms += term[onLeft + weight] - term[onLeft];
      rightTerms += term[onRight - weight] - term[onRight];
      left[label] = onLeft + weight;
      leftSize += weight;
      tally[code] = 0;
      previous = rank;
    }
  }
}
