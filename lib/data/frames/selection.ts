// Picking and ordering rows and columns.
import { checkValue, integer, integerFrom, listOf, oneOf } from "../../core/options";
import { RandomState } from "../../array/np/random";
import {
  type Cell,
  type Column,
  columnOf,
  counting,
  type Dtype,
  DTYPES,
  isMissing,
  isNumeric,
  tabulate,
  positionsWhere,
  withFlags,
} from "./column";
import { type Coded, factorized, rankedRows, sortOrder } from "./order";
import { columnFor, lookUp, type Methods, type Options, Sheet } from "./sheet";

type Positions = ArrayLike<number>;
type Finder = (labels: Column, wanted: unknown[]) => Positions;

const between = (start: number, end: number): Positions =>
  tabulate(Math.max(end - start, 0), (i) => start + i);

/** The ends of ["start:end"]. */
function sliceEnds(wanted: unknown[]): string[] | undefined {
  const ends = wanted.length === 1 && typeof wanted[0] === "string" ? wanted[0].split(":") : [];
  return ends.length === 2 ? ends : undefined;
}

function checkedPosition(position: unknown, length: number): number {
  checkValue("A position (loc and at take labels)", position, integer);
  const at = position as number;
  if (at >= -length && at < length) return at < 0 ? at + length : at;
  throw new RangeError(`The position ${at} is out of range: there are ${length}.`);
}

const byPosition: Finder = ({ values: { length } }, wanted) => {
  const ends = sliceEnds(wanted);
  if (!ends) return wanted.map((position) => checkedPosition(position, length));
  const [start, end] = ends.map((text, side) => {
    const at = text.trim() ? Number(text) : side * length;
    checkValue(`Each end of "${wanted[0]}"`, at, integer);
    return at < 0 ? Math.max(at + length, 0) : Math.min(at, length);
  });
  return between(start, end);
};

/** A label may be quoted, and a number may be given as text, as both must be within a slice. */
function withLabels(labels: Column, wanted: unknown[]): number[] {
  const typed = wanted.map((label) => {
    if (typeof label !== "string") return label;
    if (isNumeric(labels)) return label.trim() && !Number.isNaN(+label) ? +label : label;
    return label.replace(/^(["'`])(.*)\1$/, "$2");
  });
  return lookUp(labels, columnOf(typed)).flatMap((rows, i) => {
    if (rows.length > 0) return Array.from(rows);
    const some = Array.from<Cell>(labels.values.slice(0, 12)).join(", ");
    throw new RangeError(
      `There is no label ${JSON.stringify(wanted[i])}. The labels begin ${some}. iloc and iat take positions.`,
    );
  });
}

const byLabel: Finder = (labels, wanted) => {
  const ends = sliceEnds(wanted);
  if (!ends || (labels.values as Cell[]).includes(wanted[0] as string)) {
    return withLabels(labels, wanted);
  }
  const first = ends[0] ? withLabels(labels, [ends[0]])[0] : 0;
  return between(first, ends[1] ? withLabels(labels, [ends[1]]).at(-1)! + 1 : labels.values.length);
};

function masked(index: Column, mask: unknown): Positions {
  const { dtype, values } = withFlags(columnFor(index, mask));
  if (dtype !== "boolean" && values.length > 0) {
    throw new TypeError('A condition holds true and false, as frame.column("age").gt(30) does.');
  }
  return positionsWhere(values.length, (i) => values[i]);
}

function positions(labels: Column, wanted: unknown, find: Finder): Positions {
  if (wanted instanceof Sheet && withFlags(wanted.only).dtype === "boolean")
    return masked(labels, wanted);
  const list = wanted instanceof Sheet ? Array.from<Cell>(wanted.only.values) : wanted;
  if (!Array.isArray(list)) throw new TypeError('Give a list, such as [1, 2] or ["0:10"].');
  return typeof list[0] === "boolean" ? masked(labels, list) : find(labels, list);
}

function ofFrame(find: Finder): Methods[string] {
  return (sheet, { rows, columns }: Options) => {
    const names =
      columns && Array.from(positions(sheet.header, columns, find), (j) => sheet.names[j]);
    return rows ? sheet.pick(names).take(positions(sheet.index, rows, find)) : sheet.pick(names);
  };
}

function ofSeries(find: Finder): Methods[string] {
  return (sheet, rows: unknown) => sheet.take(positions(sheet.index, rows, find));
}

function firstOfEach({ codes, count }: Coded, keep: Options["keep"] = "first"): Positions {
  checkValue("dropDuplicates: keep", keep, oneOf("first", "last"));
  const kept = new Int32Array(count + 1).fill(-1);
  codes.forEach((code, i) => {
    if (keep === "last" || kept[code] < 0) kept[code] = i;
  });
  return positionsWhere(codes.length, (i) => kept[codes[i]] === i);
}

export function completeRows({ length, columns }: Sheet): Int32Array {
  const lacking = new Uint8Array(length);
  for (const { values } of columns) {
    for (let i = 0; i < length; i++) if (isMissing(values[i])) lacking[i] = 1;
  }
  return positionsWhere(length, (i) => !lacking[i]);
}

const SHARED: Methods = {
  head: (sheet, count = 5) => sheet.take(byPosition(sheet.index, [`:${count}`])),
  tail: (sheet, count = 5) => sheet.take(count ? byPosition(sheet.index, [`${-count}:`]) : []),
  copy: (sheet) => sheet.map((column) => column),
  async sample(sheet, count = 5, { seed = 1 }: Options = {}) {
    checkValue("sample: the number of rows", count, integerFrom(0));
    if (count > sheet.length) throw new RangeError(`sample: there are only ${sheet.length} rows.`);
    return sheet.take(new RandomState(seed).permutation(sheet.length).data.subarray(0, count));
  },
  iat(sheet, row: number, column: number) {
    const { values } =
      sheet.columns[sheet.isSeries ? 0 : checkedPosition(column, sheet.names.length)];
    return values[checkedPosition(row, sheet.length)];
  },
  at(sheet, label: Cell, name: string) {
    const labels = sheet.index.values as Cell[];
    const guess = labels[label as number] === label ? (label as number) : labels.indexOf(label);
    const row = guess < 0 ? withLabels(sheet.index, [label])[0] : guess;
    return (sheet.isSeries ? sheet.only : sheet.column(name)).values[row];
  },
  sortIndex: (sheet, { ascending }: Options = {}) =>
    sheet.take(sortOrder([sheet.index], ascending)),
  resetIndex: (sheet) => sheet.withIndex(counting(sheet.length)),
  dropDuplicates: (sheet, { keep, columns }: Options = {}) =>
    sheet.take(firstOfEach(rankedRows(sheet.pick(columns).columns), keep)),
  dropNa(sheet, { axis = 1, columns }: Options = {}) {
    if (axis === 1 || sheet.isSeries) return sheet.take(completeRows(sheet.pick(columns)));
    const gappy = sheet.pick(columns).filter(({ values }) => (values as Cell[]).some(isMissing));
    return sheet.without(gappy.names);
  },
};

export const FRAME_SELECTION: Methods = {
  ...SHARED,
  iloc: ofFrame(byPosition),
  loc: ofFrame(byLabel),
  column: (sheet, name: string) => Sheet.series(sheet.column(name), sheet.index, name),
  query: (sheet, condition: unknown) => sheet.take(masked(sheet.index, condition)),
  sortValues: (sheet, names: string | string[], { ascending }: Options = {}) =>
    sheet.take(sortOrder(sheet.pick([names].flat()).columns, ascending)),
  selectDtypes(sheet, dtypes: Dtype[]) {
    checkValue("selectDtypes: the types", dtypes, listOf(oneOf(...DTYPES)));
    return sheet.filter(({ dtype }) => dtypes.includes(dtype));
  },
  drop(sheet, { columns, index }: Options = {}) {
    if ((columns ?? index) === undefined) throw new TypeError("drop: give `columns` or `index`.");
    const rest = sheet.without(columns ?? []);
    if (index === undefined) return rest;
    const dropped = new Set(withLabels(sheet.index, [index].flat()));
    return rest.take(positionsWhere(sheet.length, (i) => !dropped.has(i)));
  },
  setIndex(sheet, { index, column, drop }: Options) {
    if (column === undefined) return sheet.withIndex(columnFor(sheet.index, index));
    return (drop ? sheet.without(column) : sheet).withIndex(sheet.column(column));
  },
};

export const SERIES_SELECTION: Methods = {
  ...SHARED,
  iloc: ofSeries(byPosition),
  loc: ofSeries(byLabel),
  sortValues: (sheet, { ascending }: Options = {}) =>
    sheet.take(sortOrder([sheet.only], ascending)),
  argSort: ({ only, index, names }, { ascending }: Options = {}) =>
    Sheet.series(columnOf(sortOrder([only], ascending)), index, names[0]),
  setIndex: (sheet, index: Cell[]) => sheet.withIndex(columnFor(sheet.index, index)),
  unique(sheet) {
    const distinct = sheet.take(firstOfEach(factorized(sheet.only)));
    return distinct.withIndex(counting(distinct.length));
  },
};
