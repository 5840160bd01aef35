// Most thresholds of a feature need no sorting to be ruled out. The rows are tallied into buckets
// of neighbouring values, which gives the exact gain at each bucket's end and a bound inside it.
// Only the buckets that could hold the best split are then sorted, so the result is unchanged.
//
// For Gini and for squared error alike, a split with l rows on the left and r on the right gains
// D·(l + r)/(l·r), where D is the square of the left rows' total deviation from the node's mean.

/** Below this many rows, sorting them all is quicker. */
export const FEWEST_BUCKETED = 24;
export const MAX_BUCKETS = 1024;

export class Buckets {
  count = 0;
  /** A rank's bucket is (rank − the lowest rank) >> shift. */
  shift = 0;
  /** Filled by the caller: each bucket's rows, D at its end, and the most that D can be within it. */
  readonly sizes = new Int32Array(MAX_BUCKETS);
  readonly ends = new Float64Array(MAX_BUCKETS);
  readonly peaks = new Float64Array(MAX_BUCKETS);
  /** After `mark`: 1 for each bucket that must be sorted. */
  readonly isOpen = new Uint8Array(MAX_BUCKETS);

  constructor(private readonly minSamplesLeaf: number) {}

  /** Chooses about 2√rows buckets for ranks that differ by up to `span`. */
  layOut(rows: number, span: number, most = MAX_BUCKETS): void {
    const bits = Math.min(31 - Math.clz32(most), (35 - Math.clz32(rows)) >> 1);
    this.shift = Math.max(0, 32 - Math.clz32(span) - bits);
    this.count = (span >> this.shift) + 1;
  }

  /**
   * Opens each bucket in which, or at whose edge, a split might come within `slack` of both
   * `toBeat` and the best bucket's end. Says whether there is any.
   */
  mark(size: number, toBeat: number, slack: number): boolean {
    const { count, sizes, ends, peaks, isOpen, minSamplesLeaf: fewest } = this;
    // Gains are compared as multiples of 1/size, which spares the divisions.
    let best = toBeat / size;
    for (let b = 0, left = 0; b < count; b++) {
      left += sizes[b];
      const product = left * (size - left);
      if (ends[b] > best * product && left >= fewest && size - left >= fewest) {
        best = ends[b] / product;
      }
    }
    const floor = best - slack / size;
    let any = 0;
    for (let b = 0, left = 0; b < count; b++) {
      const low = Math.max(left, fewest);
      left += sizes[b];
      const high = Math.min(left, size - fewest);
      const least = Math.min(low * (size - low), high * (size - high));
      any |= isOpen[b] = +(low <= high) & +(peaks[b] >= floor * least);
    }
    return any > 0;
  }
}
