// Sorting, grouping and matching all work on the ranks of a column's values.
import { allocateToFill, block } from "../array/loops/block";
import { reserve } from "../array/loops/garbage";
import { neg } from "../array/loops/operations";
import { Sorter } from "../array/loops/order";
import { oneLane } from "../array/loops/reduce";
import {
  allocateCodes,
  type Categorical,
  type Column,
  isNumeric,
  type Label,
  lengthOf,
  numberColumn,
  type Numbers,
  recode,
  stacked,
  take,
} from "./column";
import { isDate, parseTimes } from "./dates";
import { NumberIndex } from "./number-index";

/** Each row's rank, from 0 to count − 1. Some ranks may be unused. A missing value has `count`. */
export interface Ranks {
  codes: Int32Array;
  count: number;
}

/** Numbers go by size, text by code unit, and a mixture by type first. */
export function ascending(a: Label, b: Label): number {
  if (typeof a !== typeof b) return typeof a < typeof b ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}

/** The times that the levels spell, if they are all dates that can be read in one way only. */
function timesOf(levels: readonly Label[]): number[] | undefined {
  try {
    return isDate(levels[0]) ? parseTimes(levels) : undefined;
  } catch {
    return undefined;
  }
}

function rankLevels({ type, levels, codes }: Categorical, isOrdered: boolean): Ranks {
  const order = [...levels.keys()];
  if (type === "string" && isOrdered) {
    const keys = timesOf(levels) ?? levels;
    order.sort((a, b) => ascending(keys[a], keys[b]));
  }
  const ranks = new Int32Array(levels.length + 1).fill(levels.length);
  order.forEach((code, rank) => (ranks[code + 1] = rank));
  const ranked = allocateCodes(codes.length);
  for (let i = 0; i < codes.length; i++) ranked[i] = ranks[codes[i] + 1];
  return { codes: ranked, count: levels.length };
}

/** Whole numbers that lie close together are their own ranks, which saves the sort. */
function rankWhole({ values }: Numbers): (Ranks & { low: number }) | undefined {
  const most = 4 * values.length + 64;
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Math.floor(value) < value) return undefined;
    if (value >= low && value <= high) continue;
    if (value < low) low = value;
    if (value > high) high = value;
    if (high - low >= most) return undefined;
  }
  const count = high - low + 1;
  return count > 0 ? { ...offsets(values, low, count), low } : undefined;
}

/** Each whole number's distance from `low`. Any other value, or one too far away, gets `count`. */
function offsets(values: Float64Array, low: number, count: number): Ranks {
  const codes = allocateCodes(values.length);
  for (let i = 0; i < codes.length; i++) {
    const code = values[i] - low;
    codes[i] = code >= 0 && code < count && (code | 0) + low === values[i] ? code : count;
  }
  return { codes, count };
}

/** Where the distinct numbers are few, only they are sorted. */
function rankFew({ values }: Numbers): Ranks | undefined {
  const index = new NumberIndex(Math.min(values.length >> 3, 2 ** 16));
  const codes = index.codesOf(values, true);
  if (!codes) return undefined;
  const ranks = rankBySorting(index.numbers);
  for (let i = 0; i < codes.length; i++) codes[i] = ranks.codes[codes[i]];
  return { codes, count: ranks.count };
}

function rankBySorting(values: Float64Array): Ranks {
  const { keys, places } = new Sorter(oneLane(values)).sort(0);
  const codes = allocateCodes(values.length);
  let count = 0;
  for (let i = 0; i < keys.length; i++) {
    const isKnown = !Number.isNaN(keys[i]);
    if (isKnown && (i === 0 || keys[i] !== keys[i - 1])) count++;
    codes[places[i]] = isKnown ? count - 1 : count;
  }
  return { codes, count };
}

/** Without `isOrdered`, equal values still share a rank, but text is not sorted. */
export function ranked(column: Column, isOrdered = true): Ranks {
  if ("codes" in column) return rankLevels(column, isOrdered);
  return rankWhole(column) ?? rankFew(column) ?? rankBySorting(column.values);
}

/** One number for each pair of codes, ordered by the first and then by the second. */
export function pairCodes(major: Ranks, minor: Ranks): Numbers {
  const values = allocateToFill(major.codes.length);
  for (let i = 0; i < values.length; i++)
    values[i] = major.codes[i] * (minor.count + 1) + minor.codes[i];
  return { type: "int64", values };
}

/** Ranks by the first key, then by the next. Among several keys, a missing value ranks last. */
export function combined(keys: Ranks[]): Ranks {
  return keys.reduce((major, minor) => ranked(pairCodes(major, minor)));
}

/** One code for each distinct row of the columns, in no particular order. */
export function distinctRows(columns: Column[]): Ranks {
  return combined(columns.map((column) => ranked(column, false)));
}

/** Codes for the rows of two columns, which are equal where a left value equals a right one. */
export function sharedCodes(left: Column, right: Column): [Ranks, Ranks] {
  if (isNumeric(left) && isNumeric(right)) {
    const whole = right.type === "int64" && rankWhole(right);
    if (whole) return [offsets(left.values, whole.low, whole.count), whole];
    reserve(20 * right.values.length + 4 * left.values.length);
    const index = new NumberIndex(right.values.length);
    const codes = index.codesOf(right.values, true)!;
    return [
      { codes: index.codesOf(left.values, false)!, count: index.count },
      { codes, count: index.count },
    ];
  }
  const { codes, count } = ranked(stacked([left, right]), false);
  const length = lengthOf(left);
  return [
    { codes: codes.subarray(0, length), count },
    { codes: codes.subarray(length), count },
  ];
}

/** A stable counting sort. The rows of code k are rows[starts[k]] up to rows[starts[k + 1]]. */
export function buckets({ codes, count }: Ranks): { rows: Int32Array; starts: Int32Array } {
  const starts = new Int32Array(count + 2);
  for (let i = 0; i < codes.length; i++) starts[codes[i] + 1]++;
  for (let k = 0; k <= count; k++) starts[k + 1] += starts[k];
  const [rows, next] = [allocateCodes(codes.length), starts.slice()];
  for (let i = 0; i < codes.length; i++) rows[next[codes[i]]++] = i;
  return { rows, starts };
}

function orderOf(column: Column, rises: boolean): Int32Array {
  const ranks = "codes" in column ? ranked(column) : rankWhole(column);
  if (!ranks) {
    const { values } = column as Numbers;
    const keys = rises ? values : neg.of(block([values.length], values)).data;
    reserve(4 * keys.byteLength);
    return new Int32Array(new Sorter(oneLane(keys)).sort(0).places);
  }
  const { codes, count } = ranks;
  if (!rises)
    for (let i = 0; i < codes.length; i++) if (codes[i] < count) codes[i] = count - 1 - codes[i];
  return buckets(ranks).rows;
}

/** The rows in sorted order. Ties keep their order, and missing values come last. */
export function sortOrder(columns: Column[], isAscending: boolean | boolean[] = true): Int32Array {
  const rises = (j: number): boolean => (Array.isArray(isAscending) ? isAscending[j] : isAscending);
  // Stable sorts, from the last key to the first.
  let order: Int32Array | undefined;
  for (let j = columns.length - 1; j >= 0; j--) {
    const own = orderOf(order ? take(columns[j], order) : columns[j], rises(j));
    order = order ? recode(own, order) : own;
  }
  return order!;
}

/** The first row with each rank, or −1. Where all the ranks occur, it reads few of the rows. */
export function firstRows({ codes, count }: Ranks): Int32Array {
  const firsts = new Int32Array(count).fill(-1);
  for (let row = 0, found = 0; row < codes.length && found < count; row++) {
    const code = codes[row];
    if (code === count || firsts[code] >= 0) continue;
    firsts[code] = row;
    found++;
  }
  return firsts;
}

/** The first row of each distinct code, in the order of the rows, and how many rows have it. */
export function tally({ codes, count }: Ranks): { firsts: Int32Array; counts: Numbers } {
  const sizes = new Int32Array(count + 1);
  const firsts: number[] = [];
  for (let i = 0; i < codes.length; i++) if (sizes[codes[i]]++ === 0) firsts.push(i);
  const counts = new Float64Array(firsts.map((row) => sizes[codes[row]]));
  return { firsts: new Int32Array(firsts), counts: numberColumn(counts) };
}
