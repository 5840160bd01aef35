// Sorting, grouping and matching all work on the ranks of a column's values.
import { Sorter } from "../array/loops/order";
import { oneLane } from "../array/loops/reduce";
import { type Categorical, type Column, type Label, numberColumn, type Numbers } from "./column";
import { isDate, parseTimes } from "./dates";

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
  const ranked = new Int32Array(codes.length);
  for (let i = 0; i < codes.length; i++) ranked[i] = ranks[codes[i] + 1];
  return { codes: ranked, count: levels.length };
}

/** Whole numbers that lie close together are their own ranks, which saves the sort. */
function rankWhole({ values }: Numbers): Ranks | undefined {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < low) low = value;
    if (value > high) high = value;
    if (Math.floor(value) < value) return undefined;
  }
  const count = high - low + 1;
  if (!(count > 0 && count <= 4 * values.length + 64)) return undefined;
  const codes = new Int32Array(values.length);
  for (let i = 0; i < codes.length; i++) codes[i] = values[i] >= low ? values[i] - low : count;
  return { codes, count };
}

function rankNumbers({ values }: Numbers): Ranks {
  const { keys, places } = new Sorter(oneLane(values)).sort(0);
  const codes = new Int32Array(values.length);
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
  return rankWhole(column) ?? rankNumbers(column);
}

/** Ranks by the first key, then by the next. Among several keys, a missing value ranks last. */
export function combined(keys: Ranks[]): Ranks {
  return keys.reduce((major, minor) => {
    const pairs = new Float64Array(major.codes.length);
    for (let i = 0; i < pairs.length; i++) {
      pairs[i] = major.codes[i] * (minor.count + 1) + minor.codes[i];
    }
    return ranked({ type: "int64", values: pairs });
  });
}

/** One code for each distinct row of the columns, in no particular order. */
export function distinctRows(columns: Column[]): Ranks {
  return combined(columns.map((column) => ranked(column, false)));
}

/** A stable counting sort. The rows of code k are rows[starts[k]] up to rows[starts[k + 1]]. */
export function buckets({ codes, count }: Ranks): { rows: Int32Array; starts: Int32Array } {
  const starts = new Int32Array(count + 2);
  for (let i = 0; i < codes.length; i++) starts[codes[i] + 1]++;
  for (let k = 0; k <= count; k++) starts[k + 1] += starts[k];
  const [rows, next] = [new Int32Array(codes.length), starts.slice()];
  for (let i = 0; i < codes.length; i++) rows[next[codes[i]]++] = i;
  return { rows, starts };
}

/** The rows in sorted order. Ties keep their order, and missing values come last. */
export function sortOrder(columns: Column[], isAscending: boolean | boolean[] = true): Int32Array {
  const rises = (j: number): boolean => (Array.isArray(isAscending) ? isAscending[j] : isAscending);
  const [first] = columns;
  if (columns.length === 1 && first.type === "float64") {
    const keys = rises(0) ? first.values : first.values.map((value) => -value);
    return new Int32Array(new Sorter(oneLane(keys)).sort(0).places);
  }
  const keys = columns.map((column, j) => {
    const { codes, count } = ranked(column);
    if (rises(j)) return { codes, count };
    for (let i = 0; i < codes.length; i++) if (codes[i] < count) codes[i] = count - 1 - codes[i];
    return { codes, count };
  });
  return buckets(combined(keys)).rows;
}

/** The first row of each distinct code, in the order of the rows, and how many rows have it. */
export function tally({ codes, count }: Ranks): { firsts: Int32Array; counts: Numbers } {
  const sizes = new Int32Array(count + 1);
  const firsts: number[] = [];
  for (let i = 0; i < codes.length; i++) if (sizes[codes[i]]++ === 0) firsts.push(i);
  const counts = new Float64Array(firsts.map((row) => sizes[codes[row]]));
  return { firsts: new Int32Array(firsts), counts: numberColumn(counts) };
}
