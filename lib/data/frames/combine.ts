// Two columns combined cell by cell. The loops are those of the arrays.
import { allocateToFill, type Block, block } from "../../array/loops/block";
import { Binary } from "../../array/loops/elementwise";
import * as operations from "../../array/loops/operations";
import { checkValue, integer } from "../../core/options";
import {
  asCategorical,
  cellAt,
  cellsOf,
  type Column,
  isMissing,
  isNumeric,
  lengthOf,
  numberColumn,
  stacked,
  take,
  toDates,
} from "../../table/column";
import { DAY, isDate } from "../../table/dates";
import { ranked, sortOrder } from "../../table/order";
import { positionsUpTo, type Table } from "../../table/table";
import { asNumbers, mapCells, mapLevels, withFlags } from "./cells";
import { aligned, sameLabels } from "./selection";

/** A second column of one cell stands for that cell in every row. */
export type Combine = (a: Column, b: Column) => Column;

function applied(operation: Binary, x: Float64Array, y: Float64Array): Float64Array {
  const a: Block = block([x.length], x);
  return (y.length === 1 ? operation.withNumber(a, y[0]) : operation.of(a, block(a.shape, y))).data;
}

export function arithmetic(operation: Binary, isReversed = false): Combine {
  return (a, b) => {
    const isFloat = operation === operations.div || a.type === "float64" || b.type === "float64";
    const [x, y] = isReversed ? [spread(b, a), a] : [a, b];
    return numberColumn(
      applied(operation, asNumbers(x), asNumbers(y)),
      isFloat ? "float64" : "int64",
    );
  };
}

export const spread = (b: Column, a: Column): Column =>
  lengthOf(b) === 1 ? take(b, new Int32Array(lengthOf(a))) : b;

/** The text of each cell of `a`, followed by that of `b`. */
export function joinedText(a: Column, b: Column): Column {
  const ends = cellsOf(b);
  return mapCells(asCategorical(a), (cell, row) =>
    isMissing(cell) || isMissing(ends[row]) ? null : `${cell}${ends[row]}`,
  );
}

export const add: Combine = (a, b) => {
  const isText = (column: Column): boolean =>
    withFlags(column).type === "string" && !isNumeric(mapLevels(column, (cell) => cell));
  return isText(a) && isText(b) ? joinedText(a, spread(b, a)) : arithmetic(operations.add)(a, b);
};

export const sub: Combine = (a, b) => {
  const times = a.type === "datetime" && toDates(b);
  if (!times) return arithmetic(operations.sub)(a, b);
  return numberColumn(
    applied(operations.sub, toDates(a)!.values, times.values).map((time) => time / DAY),
  );
};

/** Numbers that are equal, and ordered, as the cells of the two columns are. */
function comparable(a: Column, b: Column, isOrdering: boolean): [Float64Array, Float64Array] {
  const spellsDates = isOrdering && a.type === "string" && isDate(cellAt(b, 0));
  if (a.type === "datetime" || b.type === "datetime" || spellsDates) {
    const [x, y] = [toDates(a), toDates(b)];
    if (x && y) return [x.values, y.values];
  }
  const [x, y] = a.type === b.type ? [a, b] : [withFlags(a), withFlags(b)];
  const isPlain = (column: Column): boolean => column.type === "bool" || isNumeric(column);
  if (isPlain(x) && isPlain(y)) return [asNumbers(x), asNumbers(y)];
  const both = stacked([x, y]);
  if (isOrdering) {
    const cells = "codes" in both ? both.levels : [];
    const odd = cells.find((cell) => typeof cell !== typeof cells[0]);
    const isNew = x.type === "category" && cells.length > x.levels.length;
    if (odd !== undefined || isNew || (x.type === "datetime" && cells.length > 0)) {
      const pair = `${JSON.stringify(cells[0])} and ${JSON.stringify(odd ?? cells.at(-1))}`;
      throw new TypeError(
        `${pair} have no order. Give them one type with asType, and write a date in full.`,
      );
    }
  }
  const { codes, count } = ranked(both, isOrdering);
  const ranks = new Float64Array(codes.length);
  for (let i = 0; i < codes.length; i++) ranks[i] = codes[i] < count ? codes[i] : NaN;
  return [ranks.subarray(0, lengthOf(a)), ranks.subarray(lengthOf(a))];
}

export function comparison(operation: Binary): Combine {
  const isOrdering = operation !== operations.eq && operation !== operations.ne;
  const compare: Combine = (a, b) => ({
    type: "bool",
    values: applied(operation, ...comparable(a, b, isOrdering)),
  });
  return (a, b) => {
    if (isOrdering || !("codes" in a) || lengthOf(b) !== 1 || b.type !== "string")
      return compare(a, b);
    // Text against one text needs only the codes.
    const [code, isEqual] = [a.levels.indexOf(cellAt(b, 0)!), operation === operations.eq];
    const values = allocateToFill(a.codes.length);
    const { codes } = a;
    for (let i = 0; i < codes.length; i++)
      values[i] = +((code >= 0 && codes[i] === code) === isEqual);
    return { type: "bool", values };
  };
}

export const FLOOR_DIV = new Binary((x, y) =>
  y === 0 ? x / y : Math.round((x - operations.mod.f(x, y)) / y),
);

// A missing value counts as false.
export const AND = new Binary((x, y) => +(Math.abs(x) > 0) & +(Math.abs(y) > 0));
export const OR = new Binary((x, y) => +(Math.abs(x) > 0) | +(Math.abs(y) > 0));
export const XOR = new Binary((x, y) => +(Math.abs(x) > 0) ^ +(Math.abs(y) > 0));

export function logic(operation: Binary): Combine {
  return (a, b) => ({ type: "bool", values: applied(operation, asNumbers(a), asNumbers(b)) });
}

/** Both tables with the same rows. Where their orders differ, the labels are sorted, as in pandas. */
export function paired(table: Table, other: Table): [Table, Table] {
  if (sameLabels(table, other)) return [table, other];
  aligned(table, other); // Throws on a label that only the other has.
  const sorted = table.take(sortOrder(table.keys.columns));
  return [sorted, aligned(other, sorted)];
}

export function shifted(column: Column, periods: number): Column {
  checkValue("The number of periods", periods, integer);
  const length = lengthOf(column);
  return take(
    column,
    positionsUpTo(length).map((row) => (row - periods < length ? Math.max(row - periods, -1) : -1)),
  );
}
