// A hash table of numbers. A Map takes five times as long over a million of them.
import { allocateToFill } from "../array/loops/block";
import { allocateCodes } from "./column";

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

const BATCH = 256;
const hashes = new Int32Array(BATCH);
const guessed = new Float64Array(BATCH);

/** Gives each distinct number a code, from 0 in the order in which they are added. */
export class NumberIndex {
  count = 0;
  /** The number with the code k is at k + 1. The first entry is NaN, which equals no value. */
  private readonly keys: Float64Array;
  /** Each slot holds a code plus 1, or 0 if it is free. At least half of them stay free. */
  private readonly slots: Int32Array;
  private readonly shift: number;

  /** `most` is the most distinct numbers that it can hold. */
  constructor(most: number) {
    this.keys = allocateToFill(most + 1).fill(NaN, 0, 1);
    this.shift = Math.clz32(2 * most + 1024);
    this.slots = allocateCodes(2 ** (32 - this.shift)).fill(0);
  }

  /** The distinct numbers, by their codes. */
  get numbers(): Float64Array {
    return this.keys.subarray(1, this.count + 1);
  }

  /**
   * The code of each value. A new one is added or, without `isAdding`, gets the code `count`.
   * There is no result if too many are added.
   */
  codesOf(values: Float64Array, isAdding: boolean): Int32Array | undefined {
    const codes = allocateCodes(values.length);
    for (let start = 0; start < values.length; start += BATCH) {
      const size = Math.min(BATCH, values.length - start);
      this.guess(values, codes, start, size);
      if (!this.correct(values, codes, start, size, isAdding)) return undefined;
    }
    return codes;
  }

  /** Reads the first slot of each value. In short loops without branches, cache misses overlap. */
  private guess(values: Float64Array, codes: Int32Array, start: number, size: number): void {
    const { keys, slots, shift } = this;
    for (let k = 0; k < size; k++) {
      const value = values[start + k];
      // Every NaN goes to one slot, and adding 0 turns −0 into 0.
      number[0] = value === value ? value + 0 : 0.5;
      const mixed = Math.imul(halves[0], 0x85ebca6b) ^ halves[1] ^ (halves[1] >>> 15);
      hashes[k] = Math.imul(mixed, 0x9e3779b1) >>> shift;
    }
    for (let k = 0; k < size; k++) codes[start + k] = slots[hashes[k]] - 1;
    for (let k = 0; k < size; k++) guessed[k] = keys[codes[start + k] + 1];
  }

  /** Searches on for the values that were not in their first slots. */
  private correct(
    values: Float64Array,
    codes: Int32Array,
    start: number,
    size: number,
    isAdding: boolean,
  ): boolean {
    const { keys, slots } = this;
    for (let k = 0; k < size; k++) {
      const value = values[start + k];
      if (guessed[k] === value) continue;
      let slot = hashes[k];
      for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
        const key = keys[slots[slot]];
        if (key === value || (key !== key && value !== value)) break;
      }
      if (slots[slot] === 0 && isAdding) {
        if (this.count + 1 === keys.length) return false;
        slots[slot] = ++this.count;
        keys[this.count] = value;
      }
      codes[start + k] = slots[slot] === 0 ? this.count : slots[slot] - 1;
    }
    return true;
  }
}
