// The rows that a tree is grown on, and the reading of one feature of a node's rows. Deep in a tree
// they lie far apart in a large training set, and each read would miss the processor's cache. So a
// subtree gets a compact copy of its own rows.
import type { TrainingSet } from "./training-set";

/** The entries of a subtree's copy, which then stays in the second-level cache. */
const COPY_ENTRIES = 2 ** 16;

export class Sample {
  /** The present node owns rows[start … end). */
  readonly rows: Int32Array;
  start = 0;
  end = 0;
  /** How often each distinct row was drawn. */
  readonly weights: Int32Array;
  /** For each distinct row, where the stretch of `rows` that its node owns starts. */
  readonly stretch: Int32Array;

  /** The code of rows[i] in a feature is codes[feature · stride + places[i]]. */
  codes: Int32Array;
  stride: number;
  places: Int32Array;
  /** After `read`: the least and the greatest code. */
  lowest = 0;
  highest = 0;

  private readonly spare: Int32Array;
  private readonly mostCopied: number;
  private readonly copy: Int32Array;
  private readonly placesInCopy: Int32Array;
  /** Where the stretch of the copied subtree ends. */
  private copyEnd = 0;

  constructor(private readonly set: TrainingSet) {
    const { size, featureCount, codesByRow } = set;
    this.places = this.rows = new Int32Array(size);
    this.weights = new Int32Array(size);
    this.stretch = new Int32Array(size);
    this.spare = new Int32Array(size);
    this.codes = set.codes;
    this.stride = size;
    this.mostCopied = codesByRow.length > 0 ? Math.floor(COPY_ENTRIES / featureCount) : 0;
    this.copy = new Int32Array(this.mostCopied * featureCount);
    this.placesInCopy = new Int32Array(this.mostCopied > 0 ? size : 0);
  }

  /** Takes the rows that have a weight, adds them to their classes' `counts`, and says how many. */
  startTree(weights: Int32Array, counts: Int32Array): number {
    const { rows } = this;
    const { labels } = this.set;
    this.weights.set(weights);
    this.stretch.fill(0);
    let taken = 0;
    for (let row = 0; row < weights.length; row++) {
      rows[taken] = row;
      taken += (0 - weights[row]) >>> 31;
      counts[labels[row]] += weights[row];
    }
    return taken;
  }

  /** Nodes must come depth first, the left child before the right. */
  startNode(node: number, start: number, end: number): void {
    this.start = start;
    this.end = end;
    if (this.mostCopied === 0 || (node > 0 && start < this.copyEnd)) return;
    const isCopied = end - start <= this.mostCopied;
    this.copyEnd = isCopied ? end : 0;
    this.codes = isCopied ? this.copy : this.set.codes;
    this.stride = isCopied ? end - start : this.set.size;
    this.places = isCopied ? this.placesInCopy : this.rows;
    if (isCopied) this.copyRows();
  }

  private copyRows(): void {
    const { rows, places, copy, start, stride } = this;
    const { codesByRow, featureCount } = this.set;
    for (let k = 0; k < stride; k++) {
      places[start + k] = k;
      let from = rows[start + k] * featureCount;
      for (let j = 0, to = k; j < featureCount; j++, to = (to + stride) | 0) {
        copy[to] = codesByRow[from];
        from = (from + 1) | 0;
      }
    }
  }

  /** Writes the feature's code for each of the node's rows into `keys`. */
  read(feature: number, keys: Int32Array): void {
    const { codes, places, start, end } = this;
    const column = feature * this.stride;
    let lowest = codes[column + places[start]];
    let highest = lowest;
    for (let i = start, k = 0; i < end; i++, k = (k + 1) | 0) {
      const code = (keys[k] = codes[(column + places[i]) | 0]);
      // The minimum and the maximum, without a branch to mispredict.
      const below = (code - lowest) | 0;
      const above = (highest - code) | 0;
      lowest = (lowest + (below & (below >> 31))) | 0;
      highest = (highest - (above & (above >> 31))) | 0;
    }
    this.lowest = lowest;
    this.highest = highest;
  }

  /** Moves the node's rows with a code below `firstRight` to the front, and gives the boundary. */
  partition(feature: number, firstRight: number): number {
    if (this.places !== this.rows) this.reorder(this.rows, feature, firstRight);
    return this.reorder(this.places, feature, firstRight);
  }

  private reorder(items: Int32Array, feature: number, firstRight: number): number {
    const { codes, places, spare, end } = this;
    const column = feature * this.stride;
    const lastLeft = firstRight - 1;
    let middle = this.start;
    let moved = 0;
    for (let i = middle; i < end; i++) {
      const right = (lastLeft - codes[(column + places[i]) | 0]) >>> 31;
      items[middle] = spare[moved] = items[i];
      middle = (middle + 1 - right) | 0;
      moved = (moved + right) | 0;
    }
    for (let i = 0; i < moved; i++) items[(middle + i) | 0] = spare[i];
    return middle;
  }

  /** Writes the weight of each of the node's rows into `amounts`. */
  readWeights(amounts: Int32Array): void {
    const { rows, weights, start, end } = this;
    for (let i = start; i < end; i++) amounts[i - start] = weights[rows[i]];
  }
}
