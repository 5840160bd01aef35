// A hash table of numbers. A Map takes five times as long over a million of them.
import { allocateCodes } from "./column";

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

/** Gives each distinct number a code, from 0 in the order in which they are added. */
export class NumberIndex {
  count = 0;
  private readonly keys: Float64Array;
  /** Each slot holds a code plus 1, or 0 if it is free. At least half of them stay free. */
  private readonly slots: Int32Array;
  private readonly shift: number;

  /** `most` is the most distinct numbers that it can hold. */
  constructor(most: number) {
    this.keys = new Float64Array(most);
    this.shift = Math.clz32(2 * most + 1024);
    this.slots = new Int32Array(2 ** (32 - this.shift));
  }

  /** The distinct numbers, by their codes. */
  get numbers(): Float64Array {
    return this.keys.subarray(0, this.count);
  }

  /**
   * The code of each value. A new one is added or, without `isAdding`, gets the code `count`.
   * There is no result if too many are added.
   */
  codesOf(values: Float64Array, isAdding: boolean): Int32Array | undefined {
    const { keys, slots, shift } = this;
    const codes = allocateCodes(values.length);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      // Every NaN goes to one slot, and adding 0 turns −0 into 0.
      number[0] = value === value ? value + 0 : 0.5;
      let slot =
        Math.imul(Math.imul(halves[0], 0x85ebca6b) ^ halves[1] ^ (halves[1] >>> 15), 0x9e3779b1) >>>
        shift;
      let code = slots[slot] - 1;
      while (code >= 0 && keys[code] !== value && (value === value || keys[code] === keys[code])) {
        slot = (slot + 1) & (slots.length - 1);
        code = slots[slot] - 1;
      }
      if (code < 0 && isAdding) {
        if (this.count === keys.length) return undefined;
        keys[this.count] = value;
        code = (slots[slot] = ++this.count) - 1;
      }
      codes[i] = code < 0 ? this.count : code;
    }
    return codes;
  }
}
