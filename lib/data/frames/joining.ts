// Frames put under, beside and against one another.
import { checkedSize } from "../../core/limits";
import { anything, boolean, checkOptions, listOf, oneOf, required, text } from "../../core/options";
import { allocateCodes, type Column, isNumeric, recode, stacked, take } from "../../table/column";
import { isFrame, isSeries, toTable } from "../../table/convert";
import {
  buckets,
  distinctRows,
  pairCodes,
  type Ranks,
  sharedCodes,
  sortOrder,
  tally,
} from "../../table/order";
import { checkLength, type Entry, Table } from "../../table/table";
import { type AnyFrame, DataFrame } from "./frame";
import type { Names } from "./labelled";
import { aligned, sameLabels } from "./selection";
import { Series } from "./series";
import { otherRows } from "./cells";

/** Tables under one another, with their columns paired by name. */
export function stack(tables: Table[]): Table {
  const names = [...new Set(tables.flatMap((table) => table.names))];
  const part = (table: Table, name: string): Column => {
    if (table.find(name) >= 0) return table.column(name);
    const model = tables.find((other) => other.find(name) >= 0)!.column(name);
    return take(model, new Int32Array(table.rows).fill(-1));
  };
  const hasSameKeys = new Set(tables.map(({ keys }) => keys.names.join())).size === 1;
  const keys = tables.map((table) => (hasSameKeys ? table.keys : Table.ofColumn(table.labels)));
  const index = Table.of(
    (keys[0]?.names ?? [""]).map((name) => [name, stacked(keys.map((own) => own.column(name)))]),
  );
  return new Table(
    index.rows,
    names,
    names.map((name) => stacked(tables.map((table) => part(table, name)))),
    { index },
  );
}

/** A table without columns that has every label of these tables, sorted if they differ. */
export function joined(tables: Table[]): Table {
  if (tables.every((table) => sameLabels(table, tables[0]))) return tables[0].pick([]);
  const all = stack(tables.map((table) => table.pick([])));
  const distinct = all.take(tally(distinctRows(all.keys.columns)).firsts);
  return distinct.take(sortOrder(distinct.keys.columns));
}

/** Tables side by side, paired by their labels. A name that is taken gets a number after it. */
function beside(tables: Table[]): Table {
  const [first] = tables;
  const uses = new Map<string, number>();
  const entries = tables.flatMap((table) => {
    aligned(first, table); // Throws on a label that the first lacks.
    return aligned(table, first).entries.map(([name, column]): Entry => {
      const before = uses.get(name) ?? 0;
      uses.set(name, before + 1);
      return [name ? `${name}${before || ""}` : `${before}`, column];
    });
  });
  return first.withEntries(entries);
}

interface ConcatOptions {
  /** 0, the default, puts them under one another, and 1 side by side. */
  axis?: 0 | 1;
  /** Numbers the rows from 0 again. */
  ignoreIndex?: boolean;
}

/**
 * Puts frames or series under one another, or side by side.
 * @example concat([new DataFrame({ a: [1] }), new DataFrame({ a: [2] })], { ignoreIndex: true }).values // [[1], [2]]
 */
export function concat(frames: readonly AnyFrame[], options?: ConcatOptions): DataFrame;
export function concat(series: readonly Series[], options?: ConcatOptions & { axis?: 0 }): Series;
export function concat(parts: readonly (AnyFrame | Series)[], options?: ConcatOptions): DataFrame;
/** danfo's form of the call, which numbers stacked rows from 0 again. */
export function concat(options: {
  dfList: readonly (AnyFrame | Series)[];
  axis?: 0 | 1;
}): DataFrame;
export function concat(given: unknown, options: ConcatOptions = {}): DataFrame | Series {
  if (!Array.isArray(given)) {
    const { dfList, ...rest } = given as { dfList: Series[]; axis?: 0 | 1 };
    if (Array.isArray(dfList)) return concat(dfList, { ignoreIndex: rest.axis !== 1, ...rest });
  }
  checkOptions("concat", options, { axis: oneOf(0, 1), ignoreIndex: boolean });
  if (
    !Array.isArray(given) ||
    given.length === 0 ||
    !given.every((own) => isFrame(own) || isSeries(own))
  ) {
    throw new TypeError("concat takes a list of frames or series, as in concat([a, b]).");
  }
  const tables = given.map((own) => toTable("concat", own));
  if (options.axis === 1) {
    const all = beside(tables);
    return new DataFrame(
      options.ignoreIndex ? all.withNames(all.names.map((_, j) => `${j}`)) : all,
    );
  }
  const areSeries = given.every(isSeries);
  const name = tables.every(({ names }) => names[0] === tables[0].names[0])
    ? tables[0].names[0]
    : "";
  const all = stack(areSeries ? tables.map((table) => table.withNames([name])) : tables);
  const result = options.ignoreIndex ? all.withIndex(undefined) : all;
  return areSeries ? new Series(result) : new DataFrame(result);
}

/** The same as `matches` if no code occurs twice in `to`, which is usual, and takes one look-up a row. */
function singleMatches(from: Int32Array, to: Ranks, keep: boolean): Int32Array[] | undefined {
  const partners = new Int32Array(to.count + 1).fill(-1);
  for (let row = 0; row < to.codes.length; row++) {
    if (partners[to.codes[row]] >= 0) return undefined;
    partners[to.codes[row]] = row;
  }
  const [own, others] = [allocateCodes(from.length), recode(from, partners)];
  let count = 0;
  for (let row = 0; row < others.length; row++) {
    own[count] = row;
    others[count] = others[row];
    count += +(keep || others[row] >= 0);
  }
  return [own.subarray(0, count), others.subarray(0, count)];
}

/** Each row of `from` with each row of `to` that has its code or, if `keep`, with −1 for none. */
function matches(from: Int32Array, to: Ranks, keep: boolean, width: number): Int32Array[] {
  const single = singleMatches(from, to, keep);
  if (single) return single;
  const { rows, starts } = buckets(to);
  const least = Number(keep);
  let total = 0;
  for (let i = 0; i < from.length; i++)
    total += Math.max(starts[from[i] + 1] - starts[from[i]], least);
  checkedSize([total, width], "merge: a frame");
  const [own, others] = [new Int32Array(total), new Int32Array(total).fill(-1)];
  for (let i = 0, at = 0; i < from.length; i++) {
    const [start, end] = [starts[from[i]], starts[from[i] + 1]];
    if (start === end && keep) own[at++] = i;
    for (let k = start; k < end; k++) {
      own[at] = i;
      others[at++] = rows[k];
    }
  }
  return [own, others];
}

/** These rows of the table. Where they are all of its rows in order, nothing is copied. */
function rowsAt(table: Table, rows: Int32Array): Table {
  let isAll = rows.length === table.rows;
  for (let i = 0; isAll && i < rows.length; i++) isAll = rows[i] === i;
  return isAll ? table : table.selectRows(rows);
}

export interface MergeOptions {
  /** The key columns. Default: those that both frames have. */
  on?: Names;
  /** The left frame's key columns, if the right one's have other names. */
  leftOn?: Names;
  rightOn?: Names;
  /** Whose rows without a partner are kept. Default: "inner", which keeps none. */
  how?: "inner" | "left" | "right" | "outer";
  /** What is added to a name that both frames have. Default: ["_x", "_y"]. */
  suffixes?: readonly string[];
}

export function merged(first: Table, second: Table, options: MergeOptions): Table {
  const hows = oneOf("inner", "left", "right", "outer");
  checkOptions("merge", options, {
    on: anything,
    leftOn: anything,
    rightOn: anything,
    how: hows,
    suffixes: listOf(text),
  });
  const {
    on = first.names.filter((name) => second.find(name) >= 0),
    leftOn = on,
    rightOn = on,
  } = options;
  const { how = "inner", suffixes = ["_x", "_y"] } = options;
  const [leftKeys, rightKeys] = [[leftOn].flat(), [rightOn].flat()];
  if (leftKeys.length === 0)
    throw new RangeError("merge: the frames share no column. Pass leftOn and rightOn.");
  checkLength("merge: rightOn", rightKeys.length, leftKeys.length);
  // A key may be in the index, as it is after grouping.
  const withKeys = (table: Table, keys: string[]): Table =>
    keys.every((name) => table.find(name) >= 0) ? table : table.withLabelsShown();
  const [left, right] = [withKeys(first, leftKeys), withKeys(second, rightKeys)];
  const pairs = leftKeys.map((name, k): [Column, Column] => {
    const [a, b] = [left.column(name, "merge"), right.column(rightKeys[k], "merge")];
    if (isNumeric(a) === isNumeric(b) || !left.rows || !right.rows) return [a, b];
    throw new TypeError(`merge: "${name}" holds numbers on one side only. Convert it with asType.`);
  });
  const [inLeft, inRight] = pairs
    .map((pair) => sharedCodes(...pair))
    .reduce((major, minor) =>
      sharedCodes(pairCodes(major[0], minor[0]), pairCodes(major[1], minor[1])),
    );
  // Where a row may come from the right side alone, so may its key.
  const keys = how === "right" || how === "outer" ? pairs.map(stacked) : [];
  const width = left.names.length + right.names.length;
  let [lefts, rights] =
    how === "right"
      ? matches(inRight.codes, inLeft, true, width).reverse()
      : matches(inLeft.codes, inRight, how !== "inner", width);
  const keyRows = (): Int32Array => lefts.map((row, i) => (row < 0 ? left.rows + rights[i] : row));
  if (how === "outer") {
    const lone = otherRows(right.rows, rights);
    [lefts, rights] = [
      Int32Array.from([...lefts, ...lone.map(() => -1)]),
      Int32Array.from([...rights, ...lone]),
    ];
    const order = sortOrder(keys.map((key) => take(key, keyRows())));
    [lefts, rights] = [lefts, rights].map((rows) => order.map((k) => rows[k]));
  }
  const shared = leftKeys.filter((name, k) => name === rightKeys[k]);
  let own = rowsAt(left, lefts);
  keys.forEach((key, k) => {
    if (leftKeys[k] === rightKeys[k]) own = own.withColumn(leftKeys[k], take(key, keyRows()));
  });
  const sides = [own, rowsAt(right.without(shared), rights)];
  const suffixed = (side: Table, k: number): Entry[] =>
    side.entries.map(([name, column]) => [
      sides[1 - k].find(name) < 0 ? name : name + suffixes[k],
      column,
    ]);
  return Table.of(sides.flatMap(suffixed));
}

/**
 * Joins the rows of two frames that have equal keys, as pandas's `merge` does.
 * @example merge(new DataFrame({ id: [1, 2] }), new DataFrame({ id: [2], v: [9] }), { on: "id" }).values // [[2, 9]]
 */
export function merge(left: AnyFrame, right: AnyFrame | Series, options?: MergeOptions): DataFrame;
/** danfo's form of the call. The keys come first, and a name that both have gets "_1" on the right. */
export function merge(options: {
  left: AnyFrame;
  right: AnyFrame;
  on: Names;
  how?: MergeOptions["how"];
}): DataFrame;
export function merge(first: unknown, second?: unknown, options: MergeOptions = {}): DataFrame {
  if (second)
    return new DataFrame(merged(toTable("merge", first), toTable("merge", second), options));
  const given = first as { left: AnyFrame; right: AnyFrame; on: Names; how?: MergeOptions["how"] };
  const needed = required(anything);
  checkOptions("merge", given, { left: needed, right: needed, on: needed, how: anything });
  const { left, right, ...rest } = given;
  const frame = merge(left, right, { ...rest, suffixes: ["", "_1"] });
  return frame.select([...new Set([rest.on, frame.columns].flat())]);
}
