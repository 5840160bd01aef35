// The methods that pandas's frames and series share. Both classes extend `Table`.
import type { Arguments, Entry } from "../entry";
import { isNumber, kind, type Kind } from "../kinds";
import {
  CELL,
  cellOf,
  commonKind,
  editing,
  frame,
  sideBySide,
  isText,
  isTrue,
  mapCells,
  NAME,
  series,
  UNKNOWN,
  withMissing,
} from "./kinds";

const OPERAND = `${CELL}|Series|DataFrame|array|list<any>|Labels`;
const BOOL = kind("bool");
const asMask = ({ self }: Arguments): Kind => mapCells(self.kind, () => BOOL);
const asNumbers = ({ self }: Arguments): Kind => mapCells(self.kind, () => kind("number"));
const mayLoseCells = ({ self }: Arguments): Kind => mapCells(self.kind, withMissing);

/** A series beside a frame gives a frame. Two frames may differ in their columns. */
function combined({ self, other }: Arguments, change: (cell: Kind) => Kind): Kind {
  return other.kind.is === "DataFrame" ? frame() : mapCells(self.kind, change);
}

function arithmetic(python: string, ours: string): Entry {
  function cellAfter(cell: Kind, other: Kind): Kind {
    if (ours === "add" && (isText(cell) || isText(other))) return kind("str");
    if (/^r?div$/.test(ours)) return kind("float");
    const isWhole = cell.is === "int" && other.is === "int" && !/pow/.test(ours);
    return isWhole
      ? cell
      : ours === "add" && !isNumber(cell) && !isNumber(other)
        ? UNKNOWN
        : kind("number");
  }
  const template = ({ self, other }: Arguments): string | undefined => {
    if (self.kind.is === "Series" && other.kind.is === "DataFrame") return undefined;
    // Text is joined in order, and masks are added and multiplied as "or" and "and".
    const cells = [cellOf(self.kind), cellOf(other.kind)];
    if (cells.some(isText) && python !== "__add__") return undefined;
    return cells.every(({ is }) => is === "bool") && /add|sub/.test(ours)
      ? undefined
      : `$self.${ours}($other)`;
  };
  return [
    `Table.${python}(other: ${OPERAND})`,
    template,
    (args) => combined(args, (cell) => cellAfter(cell, cellOf(args.other.kind))),
  ];
}

function comparison(name: string): Entry {
  return [
    `Table.__${name}__(other: ${OPERAND}|unknown)`,
    `$self.${name}($other)`,
    (args) => combined(args, () => BOOL),
  ];
}

/** Between whole numbers these operators work on bits, which ours do not. */
function logic(name: string): Entry {
  const template = ({ self }: Arguments): string | undefined =>
    isNumber(cellOf(self.kind)) ? undefined : `$self.${name}($other)`;
  return [`Table.__${name}__(other: Series|DataFrame|bool vector)`, template, asMask];
}

const AXIS = `axis?: 0|1|"index"|"columns"`;
export const axisOf = ({ axis }: Arguments): number =>
  [1, "columns"].includes(axis?.kind.literal as 1) ? 1 : 0;

/** On a series a reduction gives one value, and on a frame a series. */
function reduction(
  python: string,
  ours: string,
  cellAfter: (cell: Kind) => Kind,
  more = "",
): Entry {
  const ddof = more && "ddof: $ddof";
  const template = (args: Arguments): string =>
    args.self.kind.is === "Series"
      ? `$self.${ours}({ ${ddof} })`
      : `$self.${ours}({ axis: ${axisOf(args)}, numericOnly: $numeric_only, ${ddof} })`;
  const result = ({ self }: Arguments): Kind =>
    self.kind.is === "Series" ? cellAfter(cellOf(self.kind)) : series(cellAfter(UNKNOWN));
  return [
    `Table.${python}(${AXIS}, *, ~skipna?: True, numeric_only?: bool${more})`,
    template,
    result,
  ];
}

const always = (name: string) => (): Kind => kind(name);
const total = (cell: Kind): Kind =>
  cell.is === "bool" ? kind("int") : cell.is === "unknown" ? kind("number") : cell;
const extreme = (cell: Kind): Kind => (cell.is === "unknown" ? kind("number") : cell);

/** The Python name of each reduction, with ours and the kind of its result. */
export const REDUCTIONS: [python: string, ours: string, cellAfter: (cell: Kind) => Kind][] = [
  ["count", "count", always("natural")],
  ["nunique", "nUnique", always("natural")],
  ["sum", "sum", total],
  ["mean", "mean", always("float")],
  ["median", "median", always("float")],
  ["min", "min", extreme],
  ["max", "max", extreme],
  ["any", "any", always("bool")],
  ["all", "all", always("bool")],
  ["idxmax", "idxMax", () => UNKNOWN],
  ["idxmin", "idxMin", () => UNKNOWN],
];

const DTYPES: Record<string, [ours: string, cell?: string]> = {
  int: ["int", "int"],
  int64: ["int", "int"],
  int32: ["int", "int"],
  float: ["float", "float"],
  float64: ["float", "float"],
  str: ["str", "str"],
  bool: ["bool", "bool"],
  category: ["category"],
  object: ["object"],
};

/** A type is given as text, or as one of Python's or NumPy's names for it. */
const dtypeOf = ({ dtype }: Arguments): [string, string?] | undefined => {
  const name = String(dtype.kind.literal).replace(/^.*\./, "");
  return Object.hasOwn(DTYPES, name) ? DTYPES[name] : undefined;
};

function replaced({ self, to_replace, value }: Arguments): Kind {
  const news = value
    ? [cellOf(value.kind)]
    : (to_replace.entries ?? []).map(([, to]) => cellOf(to.kind));
  return mapCells(self.kind, (cell) =>
    news.length > 0 ? commonKind([withMissing(cell), ...news]) : UNKNOWN,
  );
}

export const SHARED: Entry[] = [
  // A frame may have a column named "length".
  [
    "Table.__len__()",
    ({ self }) => (self.kind.is === "Series" ? "$self.length" : "$self.shape[0]"),
    "natural",
  ],
  ["Table.size", "$self.size", "natural"],
  ["Table.ndim", "$self.ndim", "natural"],
  ["Table.empty", "$self.empty", "bool"],
  ["Table.index", "$self.index", "Labels"],
  ["Table.copy(~deep?: True)", "$self.copy()", "$self"],
  ["Table.equals(other: Table)", "$self.equals($other)", "bool"],
  ["Table.head(n?: int)", "$self.head($n)", "$self"],
  ["Table.tail(n?: int)", "$self.tail($n)", "$self"],
  [
    "Table.sample(n: int = 1, *, replace?: bool, random_state?: int)",
    "$self.sample($n, { replace: $replace, seed: $random_state })",
    "$self",
    { random: true },
  ],
  [
    "Table.sample(*, frac: number, replace?: bool, random_state?: int)",
    "$self.sample({ frac: $frac, replace: $replace, seed: $random_state })",
    "$self",
    { random: true },
  ],
  ...editing("Table.sort_index(*, ascending?: bool)", "$self.sortIndex({ ascending: $ascending })"),
  ...editing(
    "Table.reset_index(*, drop?: True|False, name?: str)",
    ({ drop }) => `$self.resetIndex({ drop: ${isTrue(drop)}, name: $name })`,
    ({ self, drop }) => (isTrue(drop) ? self.kind : sideBySide([frame(), self.kind])),
  ),
  ["Table.reindex(labels: list<any>|Labels|vector)", "$self.reindex([...$labels])", mayLoseCells],
  [
    "Table.describe()",
    "$self.describe({ percentiles: [0.25, 0.5, 0.75] })",
    ({ self }) => (self.kind.is === "Series" ? series() : frame()),
  ],

  ["Table.isna()", "$self.isNa()", asMask],
  ["Table.isnull()", "$self.isNa()", asMask],
  ["Table.notna()", "$self.notNa()", asMask],
  ["Table.notnull()", "$self.notNa()", asMask],
  ...editing(
    `Table.fillna(value: ${CELL}|record<any>|Series)`,
    "$self.fillNa($value, {})",
    ({ self, value }) =>
      mapCells(self.kind, (cell) => (isText(cell) === isText(cellOf(value.kind)) ? cell : UNKNOWN)),
  ),
  ["Table.ffill()", "$self.ffill()", "$self"],
  ["Table.bfill()", "$self.bfill()", "$self"],
  ...editing(
    `Table.replace(to_replace: ${CELL}|list<any>, value: ${CELL}|list<any>)`,
    "$self.replace($to_replace, $value, {})",
    replaced,
  ),
  [`Table.replace(to_replace: record<${CELL}>)`, "$self.replace($to_replace)", replaced],
  ["Table.duplicated()", "$self.duplicated()", "Series<bool>"],
  [
    "Table.astype(dtype: str)",
    (args) => dtypeOf(args) && `$self.asType("${dtypeOf(args)![0]}")`,
    (args) =>
      mapCells(args.self.kind, (cell) => (dtypeOf(args)![1] ? kind(dtypeOf(args)![1]!) : cell)),
  ],

  ...["add", "sub", "mul", "pow", "mod"].map((name) => arithmetic(`__${name}__`, name)),
  ...["add", "sub", "mul"].map((name) => arithmetic(name, name)),
  arithmetic("__truediv__", "div"),
  arithmetic("__floordiv__", "floorDiv"),
  arithmetic("__radd__", "add"),
  arithmetic("__rmul__", "mul"),
  arithmetic("__rsub__", "rsub"),
  arithmetic("__rtruediv__", "rdiv"),
  arithmetic("__rpow__", "rpow"),
  ...["lt", "le", "gt", "ge", "eq", "ne"].map(comparison),
  ...["and", "or"].map(logic),
  [
    "Table.__invert__()",
    ({ self }) => (isNumber(cellOf(self.kind)) ? undefined : "$self.not()"),
    asMask,
  ],
  ["Table.__neg__()", "$self.neg()", "$self"],
  [
    `Table.div(other: number|Series, ${AXIS})`,
    ({ axis }) => `$self.div($other${axis ? `, { axis: ${axisOf({ axis })} }` : ""})`,
    asNumbers,
  ],
  ["Table.abs()", "$self.abs()", "$self"],
  ["Table.round(decimals: int = 0)", "$self.round($decimals)", "$self"],
  [
    "Table.clip(lower: number = null, upper: number = null)",
    "$self.clip($lower, $upper)",
    asNumbers,
  ],
  ["Table.isin(values: iterable<any>)", "$self.isIn($values)", asMask],
  ["Table.shift(periods: int = 1)", "$self.shift($periods)", mayLoseCells],
  ["Table.diff(periods: int = 1)", "$self.diff($periods)", asNumbers],
  ["Table.pct_change(periods: int = 1)", "$self.pctChange($periods)", asNumbers],
  [
    "Table.cumsum()",
    ({ self }) => `$self.cumSum(${self.kind.is === "Series" ? "" : "{ axis: 0 }"})`,
    asNumbers,
  ],
  ["Table.rank(*, ascending?: bool)", "$self.rank({ ascending: $ascending })", asNumbers],

  ...REDUCTIONS.map(([python, ours, cellAfter]) => reduction(python, ours, cellAfter)),
  reduction("skew", "skew", always("float")),
  reduction("std", "std", always("float"), ", ddof?: int"),
  reduction("var", "var", always("float"), ", ddof?: int"),

  [
    `Table.rolling(window: int, min_periods?: int, center?: bool)`,
    "$self.rolling($window, { minPeriods: $min_periods, center: $center })",
    ({ self }) => ({ is: "Rolling", of: [asNumbers({ self })] }),
  ],
  ...["mean", "sum", "std"].map((name): Entry => [
    `Rolling.${name}()`,
    `$self.${name}()`,
    ({ self }) => self.kind.of![0],
  ]),
  ["Table.to_csv(path_or_buf: str, *, ~index: False)", "writeCsv($path_or_buf, $self)"],
  [
    `Table.__setattr__(~name: "index", value: list<${NAME}>|Labels|Series|vector)`,
    "$self.index = [...$value]",
    "None",
    { changes: "self" },
  ],
  ["builtins.abs(x: Table)", "$x.abs()", "$x"],
  ["builtins.round(number: Table, ndigits: int = 0)", "$number.round($ndigits)", "$number"],
];
