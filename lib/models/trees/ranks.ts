// Ranking a column of doubles by radix sort on their bits.
import type { Sorter } from "./sorter";

/** Past this many moves for each value, insertion is slower than sorting the low words too. */
const MOVES_PER_VALUE = 4;

// Doubles order as their bits do, once a negative one's are all flipped and a positive one's sign is.
// Each is two words, the low one first: every system that psetbook runs on is little-endian.

function sortByLowWord(words: Int32Array, sorter: Sorter, count: number): void {
  const { keys, values } = sorter;
  for (let k = 0; k < count; k++) keys[k] = words[2 * values[k]] ^ (words[2 * values[k] + 1] >> 31);
  sorter.sort(count, 32);
}

function sortByHighWord(words: Int32Array, sorter: Sorter, count: number): void {
  const { keys, values } = sorter;
  for (let k = 0; k < count; k++) {
    const high = words[2 * values[k] + 1];
    keys[k] = high ^ ((high >> 31) | (1 << 31));
  }
  sorter.sort(count, 32);
}

/** Writes the column into `sorted` in `order`, and mends both by insertion, unless that is slow. */
function settle(column: Float64Array, order: Int32Array, sorted: Float64Array): boolean {
  const count = column.length;
  for (let k = 0; k < count; k++) sorted[k] = column[order[k]];
  for (let k = 1, moves = 0; k < count; k++) {
    const value = sorted[k];
    if (value >= sorted[k - 1]) continue;
    const row = order[k];
    let at = k;
    for (; at > 0 && sorted[at - 1] > value; at--) {
      sorted[at] = sorted[at - 1];
      order[at] = order[at - 1];
    }
    sorted[at] = value;
    order[at] = row;
    if ((moves += k - at) > MOVES_PER_VALUE * count) return false;
  }
  return true;
}

/** Writes each value's rank into `ranks` and the distinct values into `levels`, and counts those. */
export function rankColumn(
  column: Float64Array,
  sorter: Sorter,
  ranks: Int32Array,
  levels: Float64Array,
): number {
  const count = column.length;
  const words = new Int32Array(column.buffer, column.byteOffset, 2 * count);
  for (let i = 0; i < count; i++) sorter.values[i] = i;
  // The high word holds six digits, which tell most values apart.
  sortByHighWord(words, sorter, count);
  if (!settle(column, sorter.values, levels)) {
    sortByLowWord(words, sorter, count);
    sortByHighWord(words, sorter, count);
    settle(column, sorter.values, levels);
  }
  const order = sorter.values;
  let rank = 0;
  for (let k = 0; k < count; k++) {
    if (levels[k] !== levels[rank]) levels[++rank] = levels[k];
    ranks[order[k]] = rank;
  }
  return rank + 1;
}
