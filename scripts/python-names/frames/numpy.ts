// NumPy's functions on a frame or a series. Many keep its labels and skip its missing values, so
// they cannot be translated by making it an array first.
import type { Arguments, Entry } from "../entry";
import { kind, type Kind } from "../kinds";
import { mapCells, series } from "./kinds";

const EACH_CELL = [
  "log",
  "log10",
  "log2",
  "log1p",
  "exp",
  "sqrt",
  "sin",
  "cos",
  "tanh",
  "floor",
  "ceil",
];
const SUMMARIES = ["mean", "sum", "min", "max", "std", "var"];
/** These also give a frame or a series, or use its own method. */
const OTHERS =
  `abs absolute add all amax amin any arccos arcsin arctan arctan2 argmax argmin argsort
  around cbrt clip cosh cumprod cumsum deg2rad degrees divide equal exp2 expm1 fabs floor_divide
  greater hypot isfinite isinf isnan less logaddexp logical_and logical_not logical_or logical_xor
  matmul maximum minimum mod multiply negative not_equal power prod rad2deg radians reciprocal
  repeat rint round sign sinh square squeeze subtract take tan transpose true_divide trunc`.split(
    /\s+/,
  );

const asFloats = ({ x }: Arguments): Kind => mapCells(x.kind, () => kind("float"));

function eachCell(name: string): Entry {
  const ours = ({ x }: Arguments): string =>
    `$x.${x.kind.is === "Series" ? "map" : "applyMap"}(Math.${name})`;
  return [`numpy.${name}(x: Table)`, ours, asFloats];
}

function summary(name: string): Entry {
  const hasDdof = name === "std" || name === "var";
  const ddof = hasDdof ? "ddof: $ddof" : "";
  function ours({ a, axis }: Arguments): string | null {
    if (a.kind.is === "Series") return `$a.${name}({ ${ddof} })`;
    // Without an axis, this is one number or one for each column, by the version of pandas.
    return axis ? `$a.${name}({ axis: $axis, ${ddof} })` : null;
  }
  const result = ({ a }: Arguments): Kind =>
    a.kind.is === "Series" ? kind("number") : series(kind("number"));
  return [
    `numpy.${name}(a: Table, axis?: 0|1${hasDdof ? ", *, ddof: int = 0" : ""})`,
    ours,
    result,
  ];
}

/** Declines a call that has a frame or a series among its arguments. */
export function declinesTables({ values, keywords }: Arguments): null | undefined {
  const all = [...values.items!, ...(keywords?.entries ?? []).map(([, value]) => value)];
  return all.some(({ kind: { is } }) => is === "Series" || is === "DataFrame") ? null : undefined;
}

export const NUMPY_ON_TABLES: Entry[] = [
  ...EACH_CELL.map(eachCell),
  ...SUMMARIES.map(summary),
  ["numpy.abs(x: Table)", "$x.abs()", "$x"],
  ["numpy.square(x: Table)", "$x.pow(2)", "$x"],
  ["numpy.power(x: Table, exponent: number)", "$x.pow($exponent)", asFloats],
  ["numpy.round(a: Table, decimals: int = 0)", "$a.round($decimals)", "$a"],
  ["numpy.isnan(x: Table)", "$x.isNa()", ({ x }) => mapCells(x.kind, () => kind("bool"))],
  ["numpy.all(a: Series)", "$a.all()", "bool"],
  ["numpy.any(a: Series)", "$a.any()", "bool"],
  ["numpy.argmax(a: Series)", "$a.argMax()", "natural"],
  ["numpy.argmin(a: Series)", "$a.argMin()", "natural"],
  ...[...EACH_CELL, ...SUMMARIES, ...OTHERS].map((name): Entry => [
    `numpy.${name}(*values: any, **keywords: any)`,
    declinesTables,
  ]),
];
