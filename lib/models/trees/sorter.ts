// Sorting integer keys, each with an integer that goes with it, in linear time.

const MAX_DIGIT_BITS = 11;
const INSERTION_SORT_LIMIT = 24;

export class Sorter {
  /** Filled by the caller. `sort` may swap them for other arrays. */
  keys: Int32Array;
  values: Int32Array;
  private spareKeys: Int32Array;
  private spareValues: Int32Array;
  private readonly starts = new Int32Array(1 << MAX_DIGIT_BITS);

  constructor(capacity: number) {
    this.keys = new Int32Array(capacity);
    this.values = new Int32Array(capacity);
    this.spareKeys = new Int32Array(capacity);
    this.spareValues = new Int32Array(capacity);
  }

  /** Orders the first `count` pairs by their unsigned keys of `bits` bits. Equal keys keep their order. */
  sort(count: number, bits: number): void {
    if (count <= INSERTION_SORT_LIMIT) return this.insertionSort(count);
    // Radix sort, lowest digit first. A digit has about as many values as there are pairs.
    const passes = Math.ceil(bits / Math.min(MAX_DIGIT_BITS, 33 - Math.clz32(count)));
    const width = Math.ceil(bits / passes);
    for (let shift = 0; shift < bits; shift += width)
      this.sortByDigit(count, shift, (1 << width) - 1);
  }

  private insertionSort(count: number): void {
    const { keys, values } = this;
    for (let i = 1; i < count; i++) {
      const key = keys[i];
      const value = values[i];
      let j = i;
      for (; j > 0 && keys[j - 1] >>> 0 > key >>> 0; j--) {
        keys[j] = keys[j - 1];
        values[j] = values[j - 1];
      }
      keys[j] = key;
      values[j] = value;
    }
  }

  private sortByDigit(count: number, shift: number, mask: number): void {
    const { keys, values, spareKeys, spareValues, starts } = this;
    for (let digit = 0; digit <= mask; digit++) starts[digit] = 0;
    for (let i = 0; i < count; i++) starts[(keys[i] >>> shift) & mask]++;
    for (let digit = 0, before = 0; digit <= mask; digit++) {
      const size = starts[digit];
      starts[digit] = before;
      before += size;
    }
    for (let i = 0; i < count; i++) {
      const to = starts[(keys[i] >>> shift) & mask]++;
      spareKeys[to] = keys[i];
      spareValues[to] = values[i];
    }
    this.keys = spareKeys;
    this.values = spareValues;
    this.spareKeys = keys;
    this.spareValues = values;
  }
}
