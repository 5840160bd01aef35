// Changing values, types and names, and adding columns.
import { checkedSize } from "../../core/limits";
import { checkValue, integerFrom, oneOf } from "../../core/options";
import { isRecord } from "./arguments";
import {
  type Cell,
  cellsOf,
  type Column,
  columnOf,
  type Dtype,
  DTYPES,
  flagsOf,
  isMissing,
  tabulate,
  mapCells,
  numbersOf,
  withFlags,
} from "./column";
import { ranked } from "./order";
import { checkLength, columnFor, type Methods, type Options, Sheet } from "./sheet";

/** Changes the named columns, or all. `k` is a column's place among the named. */
function edited(
  sheet: Sheet,
  names: Options["columns"],
  change: (column: Column, k: number) => Column,
): Sheet {
  const places = new Map(sheet.pick(names).names.map((name, k) => [name, k]));
  return sheet.map((column, j) => {
    const k = places.get(sheet.names[j]);
    return k === undefined ? column : change(column, k);
  });
}

/** `value` is one for all; a list, with one for each column; or a series or an object, by labels. */
function fillNa(sheet: Sheet, value: unknown, { columns }: Options = {}): Sheet {
  if (isMissing(value)) throw new TypeError("fillNa: give the value that fills the gaps.");
  const labels = sheet.isSeries ? sheet.index : sheet.pick(columns).header;
  if (isRecord(value)) {
    const named = sheet.pick(Object.keys(value));
    value = Sheet.series(columnOf(Object.values(value)), named.header);
  }
  const fills = typeof value === "object" && columnFor(labels, value, "missing").values;
  return edited(sheet, columns, (column, k) =>
    mapCells(column, (cell, i) => {
      if (!isMissing(cell)) return cell;
      return fills ? fills[sheet.isSeries ? i : k] : value;
    }),
  );
}

function converted(column: Column, dtype: Dtype): Column {
  checkValue("asType: the type", dtype, oneOf(...DTYPES));
  const { values } = mapCells(dtype === "string" ? column : withFlags(column), (cell) => {
    if (isMissing(cell)) {
      if (dtype === "string" || dtype === "float32") return null;
      throw new TypeError(
        `asType: a missing value cannot be ${dtype}. Call fillNa or dropNa first.`,
      );
    }
    if (dtype === "string") return String(cell);
    if (dtype === "boolean") return Boolean(cell);
    const number = String(cell).trim() === "" ? NaN : Number(cell);
    if (dtype === "float32" && !Number.isNaN(number)) return number;
    if (Number.isFinite(number)) return Math.trunc(number);
    throw new TypeError(
      `asType: "${cell}" cannot be ${dtype}. Encode text with map or getDummies.`,
    );
  });
  return columnOf(values, dtype);
}

function getDummies(sheet: Sheet, { columns, prefix, prefixSeparator = "_" }: Options = {}): Sheet {
  const isText = ({ dtype }: Column): boolean => dtype === "string";
  const chosen = columns ? sheet.pick(columns) : sheet.isSeries ? sheet : sheet.filter(isText);
  const [prefixes, separators] = [prefix ?? chosen.names, prefixSeparator].map((given) => {
    if (typeof given === "string") return chosen.names.map(() => given);
    checkLength("getDummies: a list of prefixes or separators", given.length, chosen.names.length);
    return given;
  });
  const coded = chosen.columns.map(ranked);
  const width = coded.reduce((total, { count }) => total + count, 0);
  checkedSize([sheet.length, width], "getDummies: a frame");
  const dummies = coded.flatMap(({ codes, levels }, k) =>
    levels.map((level, code): [string, Column] => [
      sheet.isSeries && !prefix ? `${level}` : `${prefixes[k]}${separators[k]}${level}`,
      { dtype: "int32", values: numbersOf(codes.length, (i) => Number(codes[i] === code)) },
    ]),
  );
  return Sheet.frame(sheet.index, [...sheet.without(chosen.names).entries, ...dummies]);
}

const mapEach = (sheet: Sheet, change: (cell: Cell, i: number) => unknown): Sheet =>
  sheet.map(({ values }) => columnOf(tabulate(values.length, (i) => change(values[i], i))));

const applyMap = (sheet: Sheet, change: (cell: Cell) => unknown): Sheet =>
  mapEach(sheet, (cell) => change(cell));

function transpose(sheet: Sheet): Sheet {
  return new Sheet(sheet.header, cellsOf(sheet.index).map(String), sheet.along(1));
}

const SHARED: Methods = {
  fillNa,
  getDummies,
  isNa: (sheet) => sheet.map(({ values }) => flagsOf(values.length, (i) => isMissing(values[i]))),
  replace(sheet, from: Cell, to: Cell, { columns }: Options = {}) {
    if (to === undefined) throw new TypeError("replace: give the old value, then the new one.");
    const matches = isMissing(from) ? isMissing : (cell: Cell) => cell === from;
    return edited(sheet, columns, (column) =>
      mapCells(typeof from === "boolean" ? withFlags(column) : column, (x) =>
        matches(x) ? to : x,
      ),
    );
  },
};

export const FRAME_EDITING: Methods = {
  ...SHARED,
  transpose,
  applyMap,
  asType: (sheet, name: string, dtype: Dtype) =>
    edited(sheet, [name], (column) => converted(column, dtype)),
  apply(sheet, change: (cells: Cell[]) => unknown, { axis = 1 }: Options = {}) {
    const results = (axis ? sheet.rows() : sheet.columns.map(cellsOf)).map((line) => change(line));
    if (!Array.isArray(results[0])) {
      return Sheet.series(columnOf(results), axis ? sheet.index : sheet.header);
    }
    const lines = results.map((line) => columnFor(axis ? sheet.header : sheet.index, line));
    return sheet.rebuilt(axis, lines);
  },
  addColumn(sheet, name: string, values: unknown, { atIndex }: Options = {}) {
    const isOne = ["number", "string", "boolean"].includes(typeof values);
    const column = columnFor(
      sheet.index,
      isOne ? tabulate(sheet.length, () => values) : values,
      "missing",
    );
    if (sheet.names.includes(name)) return edited(sheet, name, () => column);
    const at = typeof atIndex === "string" ? sheet.position(atIndex) : atIndex;
    if (at !== undefined) checkValue("addColumn: atIndex", at, integerFrom(0));
    const entries = sheet.entries.toSpliced(at ?? Infinity, 0, [String(name), column]);
    return Sheet.frame(sheet.index, entries);
  },
  rename(sheet, mapper: Record<string, Cell>, { axis = 1 }: Options = {}) {
    if (Object.values(mapper).some((name) => typeof name === "object")) {
      throw new TypeError(
        'rename takes the old and the new names, as in rename({ age: "years" }).',
      );
    }
    const renamed = (old: Cell): Cell => (Object.hasOwn(mapper, `${old}`) ? mapper[`${old}`] : old);
    if (axis === 0) return sheet.withIndex(mapCells(sheet.index, renamed));
    return new Sheet(sheet.index, sheet.names.map(renamed).map(String), sheet.columns);
  },
};

export const SERIES_EDITING: Methods = {
  ...SHARED,
  apply: applyMap,
  asType: (sheet, dtype: Dtype) => sheet.map((column) => converted(column, dtype)),
  map(sheet, mapper: Record<string, unknown> | ((cell: Cell, i: number) => unknown)) {
    if (typeof mapper === "function") return mapEach(sheet, mapper);
    if (mapper instanceof Sheet) {
      return sheet.map((column) => columnFor(column, mapper, "missing"));
    }
    const pairs = mapper instanceof Map ? [...mapper] : Object.entries(mapper);
    const table = new Map(pairs.map(([key, value]) => [`${key}`, value]));
    const isByTruth = table.has("true") || table.has("false");
    return mapEach(isByTruth ? sheet.map(withFlags) : sheet, (cell) => table.get(`${cell}`));
  },
};
