// NumPy's functions of each entry, its reductions, and its assertions.
import { arrayKind, asArrayKind, between, dtypeOf, rankOf, withAxes } from "../array-kinds";
import type { Arguments, Entry } from "../entry";
import { isNumber } from "../kinds";
import { along, camel, type DtypeRule, entrywise, like, SHAPE, whole } from "./rules";

const IN_MATH =
  "exp expm1 log log1p log2 log10 sqrt sin cos tan sinh cosh tanh abs sign floor ceil trunc".split(
    " ",
  );
const OF_ONE: [names: string, rule: DtypeRule][] = [
  [
    "exp expm1 log log1p log2 log10 sqrt sin cos tan arcsin arccos arctan sinh cosh tanh deg2rad rad2deg",
    "float",
  ],
  ["abs sign square negative floor ceil trunc", "same"],
  ["isnan isinf isfinite", "bool"],
];
const OF_TWO: [names: string, rule: DtypeRule][] = [
  ["add subtract multiply power mod maximum minimum", "same"],
  ["divide arctan2 hypot logaddexp", "float"],
];
const COMPARISONS = {
  equal: "eq",
  not_equal: "ne",
  greater: "gt",
  greater_equal: "ge",
  less: "lt",
  less_equal: "le",
};

/** Each is a function, and those in the first two rows are methods too. */
const REDUCTIONS: [names: string, rule: DtypeRule, isMethod?: boolean][] = [
  ["sum prod", "counted", true],
  ["min max", "same", true],
  ["mean var std", "float", true],
  ["argmin argmax", "int", true],
  ["any all", "bool", true],
  ["median nanmean nanmedian nanstd nanvar", "float"],
  ["nansum nanmin nanmax ptp", "counted"],
  ["count_nonzero", "int"],
];

const each = <Row extends [string, ...unknown[]]>(
  rows: Row[],
  make: (name: string, row: Row) => Entry[],
): Entry[] => rows.flatMap((row) => row[0].split(" ").flatMap((name) => make(name, row)));

export function reduction(python: string, start: string, rule: DtypeRule): Entry[] {
  const isMethod = python.startsWith("array.");
  const [first, name] = isMethod ? ["", "self"] : ["a: arraylike, ", "a"];
  const ddof = /(var|std)$/.test(python)
    ? ", ddof?: int"
    : /(sum|mean)$/.test(python)
      ? ', ~dtype?: "float"'
      : "";
  // The largest entry of a mask is 0 or 1 here.
  const result = whole(name, rule === "same" ? "counted" : rule);
  return [
    [`${python}(${first}~axis?: None, *${ddof})`, `${start}$keywords)`, result],
    [
      `${python}(${first}axis: ${SHAPE}, *, keepdims?: bool${ddof})`,
      ({ axis }) => (axis.kind.optional ? undefined : `${start}$axis, $keywords)`),
      along(name, rule),
    ],
  ];
}

const mask =
  (...names: string[]) =>
  (args: Arguments) =>
    asArrayKind(entrywise("bool", ...names)(args))!;
const wraps = (args: Arguments): boolean =>
  Object.values(args).some(({ kind }) => dtypeOf(kind) === "uint8") ||
  Object.values(args).every(({ kind }) => dtypeOf(kind) === "bool");

function closeness(python: string, condition: string): Entry {
  return [`numpy.testing.${python}`, `check($claim, ${condition})`];
}

export const ARITHMETIC: Entry[] = [
  ...each(OF_ONE, (name, [, rule]) => [
    [
      `numpy.${name}(x: arraylike)`,
      (args) =>
        /square|negative/.test(name) && wraps(args)
          ? null
          : `${isNumber(args.x.kind) && IN_MATH.includes(name) ? "Math" : "np"}.${name}($x)`,
      entrywise(rule, "x"),
    ],
  ]),
  ...each(OF_TWO, (name, [, rule]) => [
    [
      `numpy.${name}(x1: arraylike, x2: arraylike)`,
      (args) =>
        /add|subtract|multiply|power/.test(name) && wraps(args) && name !== "multiply"
          ? null
          : `np.${name}($x1, $x2)`,
      entrywise(rule, "x1", "x2"),
    ],
  ]),
  [
    "numpy.floor_divide(x1: arraylike, x2: arraylike)",
    "floorDivide($x1, $x2)",
    entrywise("same", "x1", "x2"),
  ],
  ...Object.entries(COMPARISONS).map(([name, method]): Entry => [
    `numpy.${name}(x1: array, x2: arraylike)`,
    `$x1.${method}($x2)`,
    mask("x1", "x2"),
  ]),
  ...["and", "or", "xor"].map((name): Entry => [
    `numpy.logical_${name}(x1: arraylike, x2: arraylike)`,
    `np.${camel(`logical_${name}`)}($x1, $x2)`,
    mask("x1", "x2"),
  ]),
  ["numpy.logical_not(x: arraylike)", "np.logicalNot($x)", mask("x")],
  ["numpy.invert(x: bool array)", "$x.not()", mask("x")],
  ["numpy.round(a: arraylike, decimals?: int)", "np.round($a, $decimals)", entrywise("same", "a")],
  ["array.round(decimals?: int)", "np.round($self, $decimals)", like("self")],
  [
    "numpy.clip(a: arraylike, a_min: arraylike|None, a_max: arraylike|None)",
    "np.clip($a, $a_min, $a_max)",
    entrywise("same", "a", "a_min", "a_max"),
  ],
  [
    "array.clip(min: arraylike|None = null, max: arraylike|None = null)",
    "np.clip($self, $min, $max)",
    entrywise("same", "self", "min", "max"),
  ],
  [
    "numpy.nan_to_num(x: array, *, nan?: number, posinf?: number, neginf?: number)",
    "np.nanToNum($x, $keywords)",
    like("x"),
  ],
  [
    "numpy.where(condition: arraylike, x: arraylike|bool, y: arraylike|bool)",
    "np.where($condition, $x, $y)",
    (args) => ({
      ...asArrayKind(entrywise("same", "condition", "x", "y")(args))!,
      dtype: asArrayKind(entrywise("same", "x", "y")(args))!.dtype,
    }),
  ],
  [
    "numpy.isclose(a: arraylike, b: arraylike, rtol?: number, atol?: number, equal_nan?: bool)",
    "np.isclose($a, $b, { rtol: $rtol, atol: $atol, equalNan: $equal_nan })",
    entrywise("bool", "a", "b"),
  ],
  [
    "numpy.allclose(a: arraylike, b: arraylike, rtol?: number, atol?: number, equal_nan?: bool)",
    "np.allclose($a, $b, { rtol: $rtol, atol: $atol, equalNan: $equal_nan })",
    "bool",
  ],
  ["numpy.array_equal(a1: arraylike, a2: arraylike)", "np.arrayEqual($a1, $a2)", "bool"],
  [
    "numpy.isscalar(element: number|array)",
    ({ element }) => (element.kind.maybeScalar ? null : 'typeof $element === "number"'),
    "bool",
  ],

  ...each(REDUCTIONS, (name, [, rule, isMethod]) => [
    ...reduction(`numpy.${name}`, `np.${camel(name)}($a, `, rule),
    ...(isMethod ? reduction(`array.${name}`, `$self.${name}(`, rule) : []),
  ]),
  [
    "numpy.average(a: arraylike, ~axis?: None, weights?: arraylike)",
    "np.average($a, { weights: $weights })",
    "float",
  ],
  [
    "numpy.average(a: arraylike, axis: int, weights?: arraylike)",
    "np.average($a, $axis, { weights: $weights })",
    along("a", "float"),
  ],
  ...["percentile", "quantile"].flatMap((name): Entry[] => [
    [`numpy.${name}(a: arraylike, q: number)`, `np.${name}($a, $q)`, "float"],
    [
      `numpy.${name}(a: arraylike, q: number|list<number>|vector, axis?: int)`,
      `np.${name}($a, $q, $axis)`,
      ({ a, q, axis }) =>
        axis ? withAxes(a.kind, rankOf(q.kind)! - 1, "float", 1) : arrayKind(1, "float"),
    ],
  ]),
  ...["cumsum", "cumprod"].flatMap((name): Entry[] => [
    [
      `numpy.${name}(a: arraylike, axis?: int)`,
      `np.${name}($a, $axis)`,
      (args) =>
        args.axis
          ? like("a", 0, "counted")(args)
          : {
              ...like("a", 0, "counted")(args),
              ...arrayKind(1),
              dtype: like("a", 0, "counted")(args).dtype,
              maybeScalar: false,
              maxRank: undefined,
            },
    ],
  ]),
  [
    "array.cumsum(axis?: int)",
    "$self.cumsum($axis)",
    (args) =>
      args.axis
        ? like("self", 0, "counted")(args)
        : arrayKind(1, like("self", 0, "counted")(args).dtype),
  ],
  [
    "numpy.diff(a: arraylike, n?: int, axis?: int)",
    ({ a }) => (/bool|uint8/.test(`${dtypeOf(a.kind)}`) ? null : "np.diff($a, $n, $axis)"),
    like("a"),
  ],
  [
    "numpy.cov(m: arraylike, y?: arraylike, *, rowvar?: bool, bias?: bool, ddof?: int)",
    ({ y }) => `np.cov($m, ${y ? "$y, " : ""}$keywords)`,
    ({ m, y }) => (y || rankOf(m.kind) !== 1 ? arrayKind(2, "float") : between(0, 0, "float")),
  ],
  [
    "numpy.corrcoef(x: arraylike, y?: arraylike, *, rowvar?: bool)",
    ({ y }) => `np.corrcoef($x, ${y ? "$y, " : ""}$keywords)`,
    "float matrix",
  ],
  ["numpy.gradient(f: vector|list<number>, x?: arraylike)", "np.gradient($f, $x)", "float vector"],
  [
    "numpy.trapezoid(y: vector|list<number>, x?: arraylike, dx?: number)",
    "np.trapezoid($y, { x: $x, dx: $dx })",
    "float",
  ],
  [
    'numpy.convolve(a: arraylike, v: arraylike, mode?: "full"|"same"|"valid")',
    "np.convolve($a, $v, $mode)",
    "vector",
  ],
  [
    "numpy.polyfit(x: arraylike, y: arraylike, deg: int)",
    "np.polyfit($x, $y, $deg)",
    like("y", 0, "float"),
  ],
  [
    "numpy.polyval(p: arraylike, x: arraylike)",
    ({ p }) => (p.kind.isColumn ? "np.polyval($p.ravel(), $x)" : "np.polyval($p, $x)"),
    entrywise("float", "x"),
  ],
  ["numpy.poly1d(c: arraylike)", "np.array($c)", "poly1d"],
  ["poly1d.__call__(x: arraylike)", "np.polyval($self, $x)", entrywise("float", "x")],
  [
    "numpy.vander(x: arraylike, N?: int, increasing?: bool)",
    "np.vander($x, $N, { increasing: $increasing })",
    "matrix",
  ],
  [
    "numpy.interp(x: arraylike, xp: arraylike, fp: arraylike)",
    "np.interp($x, $xp, $fp)",
    entrywise("float", "x"),
  ],

  closeness(
    "assert_allclose(actual: arraylike, desired: arraylike, rtol: number = 1e-7, atol: number = 0, *, ~err_msg?: any)",
    "np.allclose($actual, $desired, { rtol: $rtol, atol: $atol, equalNan: true })",
  ),
  closeness(
    "assert_almost_equal(actual: arraylike, desired: arraylike, decimal: int = 7, ~err_msg?: any)",
    "np.allclose($actual, $desired, { rtol: 0, atol: 1.5 * 10 ** -$decimal, equalNan: true })",
  ),
  closeness(
    "assert_array_almost_equal(actual: arraylike, desired: arraylike, decimal: int = 6, ~err_msg?: any)",
    "np.allclose($actual, $desired, { rtol: 0, atol: 1.5 * 10 ** -$decimal, equalNan: true })",
  ),
  closeness(
    "assert_array_equal(actual: arraylike, desired: arraylike, ~err_msg?: any)",
    "np.allclose($actual, $desired, { rtol: 0, atol: 0, equalNan: true })",
  ),
];
