// Ranking a column of doubles by radix sort on their bits.
import type { Sorter } from "./sorter";

/** Writes each value's rank among the distinct values into `ranks`, and gives those values. */
export function rankColumn(column: Float64Array, sorter: Sorter, ranks: Int32Array): Float64Array {
  const count = column.length;
  // Two words for each double, the low one first: every system that psetbook runs on is little-endian.
  const words = new Int32Array(column.buffer, column.byteOffset, 2 * count);
  // Doubles order as their bits do, once a negative one's are all flipped and a positive one's sign is.
  let lowBits = 0;
  for (let i = 0; i < count; i++) {
    lowBits |= words[2 * i];
    sorter.keys[i] = words[2 * i] ^ (words[2 * i + 1] >> 31);
    sorter.values[i] = i;
  }
  // Counts and other short numbers have nothing in the low word.
  if (lowBits !== 0) sorter.sort(count, 32);
  for (let k = 0; k < count; k++) {
    const high = words[2 * sorter.values[k] + 1];
    sorter.keys[k] = high ^ ((high >> 31) | (1 << 31));
  }
  sorter.sort(count, 32);

  const levels = new Float64Array(count);
  let rank = -1;
  for (let k = 0; k < count; k++) {
    const i = sorter.values[k];
    if (rank < 0 || column[i] !== levels[rank]) levels[++rank] = column[i];
    ranks[i] = rank;
  }
  return levels.slice(0, rank + 1);
}
