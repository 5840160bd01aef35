// Sorting, grouping and matching all work on a column's ranks.
import { Sorter } from "../../array/loops/order";
import { type Cell, type Column, isMissing, numbersOf, take } from "./column";

/** Each row's level, from 0 to count − 1. A row with a missing value has the code `count`. */
export interface Coded {
  codes: Int32Array;
  count: number;
}

/** With the levels in the order of their first rows. */
export function factorized({ values }: Column): Coded & { levels: Cell[] } {
  const seen = new Map<Cell, number>();
  const codes = new Int32Array(values.length);
  for (let i = 0; i < codes.length; i++) {
    const cell = values[i];
    let code = isMissing(cell) ? -1 : seen.get(cell);
    if (code === undefined) seen.set(cell, (code = seen.size));
    codes[i] = code;
  }
  for (let i = 0; i < codes.length; i++) if (codes[i] < 0) codes[i] = seen.size;
  return { codes, count: seen.size, levels: [...seen.keys()] };
}

/** Where a column mixes the two, numbers come before text. */
function compare(a: Cell, b: Cell): number {
  const kinds = Number(typeof a === "string") - Number(typeof b === "string");
  return kinds || (a! < b! ? -1 : Number(a! > b!));
}

function rankedNumbers(values: Float64Array): Coded & { levels: Cell[] } {
  const { keys, places } = new Sorter({
    data: values,
    outer: 1,
    length: values.length,
    inner: 1,
  }).sort(0);
  const codes = new Int32Array(values.length);
  const levels: number[] = [];
  for (let i = 0; i < keys.length; i++) {
    const isKnown = !Number.isNaN(keys[i]);
    if (isKnown && (i === 0 || keys[i] !== keys[i - 1])) levels.push(keys[i]);
    codes[places[i]] = levels.length - Number(isKnown);
  }
  return { codes, count: levels.length, levels };
}

/** With the levels in rising order. */
export function ranked(column: Column): Coded & { levels: Cell[] } {
  if (column.values instanceof Float64Array) return rankedNumbers(column.values);
  const { codes, count, levels } = factorized(column);
  const order = [...levels.keys()].sort((a, b) => compare(levels[a], levels[b]));
  const ranks = new Int32Array(count + 1).fill(count);
  order.forEach((code, rank) => (ranks[code] = rank));
  for (let i = 0; i < codes.length; i++) codes[i] = ranks[codes[i]];
  return { codes, count, levels: order.map((code) => levels[code]) };
}

/** A stable counting sort. The rows of code k are rows[starts[k]] up to rows[starts[k + 1]]. */
export function buckets({ codes, count }: Coded): { rows: Int32Array; starts: Int32Array } {
  const starts = new Int32Array(count + 2);
  for (let i = 0; i < codes.length; i++) starts[codes[i] + 1]++;
  for (let k = 0; k <= count; k++) starts[k + 1] += starts[k];
  const [rows, next] = [new Int32Array(codes.length), starts.slice()];
  for (let i = 0; i < codes.length; i++) rows[next[codes[i]]++] = i;
  return { rows, starts };
}

/** Ranks by the first column, then by the next. A missing value is a level like any other, last. */
export function rankedRows(columns: Column[], ascending = true): Coded {
  const parts = columns.map((column): Coded => {
    const { codes, count } = ranked(column);
    const turned = ascending
      ? codes
      : codes.map((code) => (code < count ? count - 1 - code : code));
    return { codes: turned, count: count + 1 };
  });
  return parts.reduce((major, minor) => {
    const pair = (i: number): number => major.codes[i] * minor.count + minor.codes[i];
    return ranked({ dtype: "int32", values: numbersOf(major.codes.length, pair) });
  });
}

/** The rows in sorted order. Ties keep their order, and missing values come last. */
export function sortOrder(columns: Column[], ascending = true): Int32Array {
  return buckets(rankedRows(columns, ascending)).rows;
}

/** The distinct values and their counts, from the most common down. */
export function tally(
  column: Column,
  coded = factorized(column),
  ascending = false,
): [Column, Column] {
  const { rows, starts } = buckets(coded);
  const values = numbersOf(coded.count, (k) => starts[k + 1] - starts[k]);
  const counts: Column = { dtype: "int32", values };
  const order = sortOrder([counts], ascending);
  const firstRows = order.map((k) => rows[starts[k]]);
  return [take(column, firstRows), take(counts, order)];
}
