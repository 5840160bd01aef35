// Frames put under, beside and against one another.
import { checkedSize } from "../../core/limits";
import { anything, checkOptions, oneOf, required } from "../../core/options";
import { type Cell, type Column, columnOf, counting, isNumeric, stacked, take } from "./column";
import { buckets, type Coded, rankedRows, sortOrder } from "./order";
import { aligned, checkLength, columnFor, Sheet } from "./sheet";

/** One under another, with columns paired by their names. */
export function stack(sheets: Sheet[]): Sheet {
  const index = stacked(sheets.map(({ index }) => index));
  if (sheets.every(({ isSeries }) => isSeries)) {
    return Sheet.series(stacked(sheets.map(({ only }) => only)), index, sheets[0]?.names[0]);
  }
  const names = [...new Set(sheets.flatMap(({ names }) => names))];
  const part = (sheet: Sheet, name: string): Column =>
    sheet.names.includes(name) ? sheet.column(name) : columnOf(new Array(sheet.length));
  const columns = names.map((name) => stacked(sheets.map((sheet) => part(sheet, name))));
  return new Sheet(index, names, columns);
}

/** Side by side. A name that is taken gets danfo's suffix: the separator, then 1, 2 … */
function beside(index: Column, entries: [string, Column][], separator: string): Sheet {
  const uses = new Map<string, number>();
  const names = entries.map(([name]) => {
    const before = uses.get(name) ?? 0;
    uses.set(name, before + 1);
    return before ? `${name}${separator}${before}` : name;
  });
  const columns = entries.map(([, column]) => column);
  return new Sheet(index, names, columns);
}

export function concat(options: { dfList: Sheet[]; axis?: 0 | 1 }): Sheet {
  checkOptions("concat", options, { dfList: required(anything), axis: oneOf(0, 1) });
  const { dfList, axis } = options;
  if (axis !== 1) {
    const all = stack(dfList);
    return all.withIndex(counting(all.length));
  }
  const [first] = dfList;
  const entries = dfList.flatMap((sheet) => {
    aligned(first, sheet.index); // Throws on a label that the first lacks.
    return aligned(sheet, first.index).entries;
  });
  return beside(first.index, entries, "");
}

/** Each row of `from` with each row of `to` that has its code or, if `keep`, with −1 for none. */
function matches(from: Coded, to: Coded, keep: boolean, width: number): [number[], number[]] {
  const { rows, starts } = buckets(to);
  const total = from.codes.reduce((sum, code) => sum + starts[code + 1] - starts[code], 0);
  checkedSize([total, width], "merge: a frame");
  const pairs: [number[], number[]] = [[], []];
  from.codes.forEach((code, i) => {
    const none = starts[code] === starts[code + 1];
    for (let k = starts[code]; k < starts[code + 1] + Number(none && keep); k++) {
      pairs[0].push(i);
      pairs[1].push(none ? -1 : rows[k]);
    }
  });
  return pairs;
}

export function merge(options: { left: Sheet; right: Sheet; on: string[]; how?: string }): Sheet {
  const [given, hows] = [required(anything), oneOf("inner", "left", "right", "outer")];
  checkOptions("merge", options, { left: given, right: given, on: given, how: hows });
  const { left, right, how = "inner" } = options;
  const on = [options.on].flat();
  const keys = on.map((name) => {
    const sides = [left.column(name), right.column(name)];
    if (isNumeric(sides[0]) === isNumeric(sides[1])) return stacked(sides);
    throw new TypeError(`merge: "${name}" holds numbers on one side only. Convert it with asType.`);
  });
  const { codes, count } = rankedRows(keys);
  const inLeft = { codes: codes.subarray(0, left.length), count };
  const inRight = { codes: codes.subarray(left.length), count };
  const width = left.names.length + right.names.length;
  const [lefts, rights] =
    how === "right"
      ? matches(inRight, inLeft, true, width).reverse()
      : matches(inLeft, inRight, how !== "inner", width);
  if (how === "outer") {
    const matched = new Set(rights);
    for (let i = 0; i < right.length; i++) {
      if (matched.has(i)) continue;
      lefts.push(-1);
      rights.push(i);
    }
  }
  const keyRows = lefts.map((row, i) => (row < 0 ? left.length + rights[i] : row));
  const entries = [
    ...on.map((name, k): [string, Column] => [name, take(keys[k], keyRows)]),
    ...left.without(on).take(lefts).entries,
    ...right.without(on).take(rights).entries,
  ];
  const merged = beside(counting(lefts.length), entries, "_");
  if (how !== "outer") return merged;
  return merged.take(sortOrder(merged.pick(on).columns)).withIndex(merged.index);
}

function newRows(sheet: Sheet, given: unknown): Sheet {
  if (given instanceof Sheet && given.isSeries === sheet.isSeries) return given;
  if (sheet.isSeries) return Sheet.series(columnOf([given].flat()));
  const rows = Array.isArray(given) && Array.isArray(given[0]) ? (given as Cell[][]) : [given];
  const lines = rows.map((row) => {
    if (row instanceof Sheet) return columnFor(sheet.header, row).values;
    checkLength("append: a row", (row as Cell[]).length, sheet.names.length);
    return row as Cell[];
  });
  return sheet.map((_, j) => columnOf(lines.map((line) => line[j])), counting(lines.length));
}

export function append(sheet: Sheet, given: unknown, index: Cell | Cell[] = []): Sheet {
  return stack([sheet, newRows(sheet, given).withIndex(columnOf([index].flat()))]);
}
