// Arithmetic and comparisons, cell by cell.
import { checkValue, integer } from "../../core/options";
import {
  asNumbers,
  type Cell,
  type Column,
  columnOf,
  flagsOf,
  isMissing,
  numberColumn,
  numbersOf,
  take,
  withFlags,
} from "./column";
import { sortOrder } from "./order";
import {
  aligned,
  checkLength,
  columnFor,
  mapValues,
  type Methods,
  type Options,
  sameLabels,
  Sheet,
} from "./sheet";

type Combine = (a: Column, b: Column) => Column;

/** A second column of one cell stands for that cell in every row. */
const strideOf = ({ values }: Column): number => (values.length === 1 ? 0 : 1);

function arithmetic(operation: (x: number, y: number) => number): Combine {
  return (a, b) => {
    const [x, y, stride] = [asNumbers(a), asNumbers(b), strideOf(b)];
    const values = new Float64Array(x.length);
    for (let i = 0; i < x.length; i++) values[i] = operation(x[i], y[i * stride]);
    return numberColumn(values, b.dtype === "float32" ? b.dtype : a.dtype);
  };
}

function comparison(test: (x: Cell, y: Cell) => boolean): Combine {
  return (a, b) => {
    const [x, y] = a.dtype === b.dtype ? [a, b] : [a, b].map(withFlags);
    const stride = strideOf(b);
    return flagsOf(x.values.length, (i) => test(x.values[i], y.values[i * stride]));
  };
}

function logic(test: (x: Cell, y: Cell) => Cell): Combine {
  return (a, b) => comparison((x, y) => Boolean(test(x, y)))(withFlags(a), withFlags(b));
}

function ordering(test: (x: number, y: number) => boolean): Combine {
  return comparison((x, y) => {
    if (isMissing(x) || isMissing(y)) return false;
    if ((typeof x === "string") === (typeof y === "string")) return test(x as number, y as number);
    const [first, second] = [x, y].map((cell) => JSON.stringify(cell));
    throw new TypeError(`${first} and ${second} have no order. Give them one type with asType.`);
  });
}

/** As in Python, true equals 1. */
const plain = (cell: Cell): Cell => (typeof cell === "boolean" ? Number(cell) : cell);
const equal = (x: Cell, y: Cell): boolean => x !== null && plain(x) === plain(y);

const COMBINE = {
  add: arithmetic((x, y) => x + y),
  sub: arithmetic((x, y) => x - y),
  mul: arithmetic((x, y) => x * y),
  div: (a, b) => ({ ...arithmetic((x, y) => x / y)(a, b), dtype: "float32" }),
  pow: arithmetic((x, y) => (x === 1 ? 1 : x ** y)),
  // The remainder has the divisor's sign, as in Python.
  mod: arithmetic((x, y) => (x % y !== 0 && x < 0 !== y < 0 ? (x % y) + y : x % y)),
  lt: ordering((x, y) => x < y),
  le: ordering((x, y) => x <= y),
  gt: ordering((x, y) => x > y),
  ge: ordering((x, y) => x >= y),
  eq: comparison(equal),
  ne: comparison((x, y) => !equal(x, y)),
} satisfies Record<string, Combine>;

/** Both with the same rows. Where their orders differ, pandas sorts the labels. */
function paired(sheet: Sheet, other: Sheet): [Sheet, Sheet] {
  if (sameLabels(sheet.index, other.index)) return [sheet, other];
  aligned(sheet, other.index); // Throws on a label that only the other has.
  const sorted = sheet.take(sortOrder([sheet.index]));
  return [sorted, aligned(other, sorted.index)];
}

function combined(sheet: Sheet, other: unknown, axis: number, combine: Combine): Sheet {
  if (other === undefined) throw new TypeError("This needs a value, a list, a series or a frame.");
  if (other === null || typeof other !== "object") {
    return sheet.map((column) => combine(column, columnOf([other])));
  }
  if (other instanceof Sheet && !other.isSeries && !sheet.isSeries) {
    checkLength("The other frame's list of columns", other.names.length, sheet.names.length);
    const [left, right] = paired(sheet, other.pick(sheet.names));
    return left.map((column, j) => combine(column, right.columns[j]));
  }
  if (axis === 1 && !sheet.isSeries) {
    const row = columnFor(sheet.header, other);
    if (other instanceof Sheet) checkLength("The series", other.length, sheet.names.length);
    return sheet.map((column, j) => combine(column, columnOf([row.values[j]], row.dtype)));
  }
  const [left, right] = other instanceof Sheet ? paired(sheet, other) : [sheet, other];
  const operand = columnFor(left.index, right);
  return left.map((column) => combine(column, operand));
}

function method(combine: Combine): Methods[string] {
  return (sheet, other: unknown, { axis = 1 }: Options = {}) =>
    combined(sheet, other, axis, combine);
}

/** Against the row that is `other` rows up or, for axis 0, the column that many to the left. */
function change(combine: Combine): Methods[string] {
  return (sheet, other: unknown = 1, { axis = 1 }: Options = {}) => {
    if (typeof other !== "number") return combined(sheet, other, axis, combine);
    checkValue("The number of periods", other, integer);
    const lines = sheet.along(1 - axis).map((line) => {
      const { length } = line.values;
      const earlier = numbersOf(length, (i) => (i - other < length ? i - other : -1));
      return combine(line, take(line, earlier));
    });
    return sheet.rebuilt(1 - axis, lines);
  };
}

function mapNumbers(column: Column, operation: (x: number) => number): Column {
  return numberColumn(asNumbers(column).map(operation), column.dtype);
}

/** NumPy's rounding: a half goes to the even neighbour. */
function round(x: number, decimals: number): number {
  const scale = 10 ** Math.abs(decimals);
  const scaled = decimals < 0 ? x / scale : x * scale;
  if (!(Math.abs(scaled) < 2 ** 52)) return x;
  const whole = Math.abs(scaled % 1) === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled);
  return decimals < 0 ? whole * scale : whole / scale;
}

const SHARED: Methods = {
  ...mapValues(COMBINE, method),
  diff: change(COMBINE.sub),
  pctChange: change(arithmetic((x, y) => x / y - 1)),
  abs: (sheet) => sheet.map((column) => mapNumbers(column, Math.abs)),
  round(sheet, decimals = 1) {
    checkValue("round: the number of decimals", decimals, integer);
    return sheet.map((column) =>
      column.values instanceof Float64Array
        ? mapNumbers(column, (x) => round(x, decimals))
        : column,
    );
  },
};

export const FRAME_ARITHMETIC: Methods = {
  ...SHARED,
  divNoNan: method(arithmetic((x, y) => (y === 0 && !Number.isNaN(x) ? 0 : x / y))),
};

export const SERIES_ARITHMETIC: Methods = {
  ...SHARED,
  maximum: method(arithmetic(Math.max)),
  minimum: method(arithmetic(Math.min)),
  and: method(logic((x, y) => x && y)),
  or: method(logic((x, y) => x || y)),
  isIn(sheet, list: Cell[] | Sheet) {
    const wanted = new Set<Cell>(list instanceof Sheet ? list.only.values : [list].flat());
    return sheet.map(({ values }) => flagsOf(values.length, (i) => wanted.has(values[i])));
  },
};
