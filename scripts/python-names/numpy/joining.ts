// NumPy's ways to join, split, sort and search arrays.
import { arrayKind, between, dtypeOf, entryKind, rankOf, rankRange } from "../array-kinds";
import type { Arguments, Entry } from "../entry";
import { type Kind } from "../kinds";
import {
  ARRAYS,
  axesIn,
  camel,
  indicesOf,
  joined,
  flatUnlessAxis,
  like,
  listOf,
  partsOf,
  shapeOf,
  tupleOf,
  withRank,
} from "./rules";

function unique({ ar, return_index, return_inverse, return_counts }: Arguments): Kind {
  const extras = [return_index, return_inverse, return_counts].filter((flag) => flag?.kind.literal);
  const values = arrayKind(1, dtypeOf(ar.kind));
  return extras.length === 0 ? values : tupleOf(values, ...extras.map(() => arrayKind(1, "int")));
}

export const JOINING: Entry[] = [
  [
    `numpy.concatenate(arrays: ${ARRAYS}, axis?: int)`,
    "np.concatenate($arrays, $axis)",
    joined("arrays", (rank) => Math.max(rank, 1)),
  ],
  [
    `numpy.stack(arrays: ${ARRAYS}, axis?: int)`,
    "np.stack($arrays, $axis)",
    joined("arrays", (rank) => rank + 1),
  ],
  ...Object.entries({ hstack: 1, vstack: 2, dstack: 3 }).map(([name, least]): Entry => [
    `numpy.${name}(tup: ${ARRAYS})`,
    `np.${name}($tup)`,
    joined("tup", (rank) => Math.max(rank, least)),
  ]),
  [`numpy.column_stack(tup: ${ARRAYS})`, "np.columnStack($tup)", joined("tup", () => 2)],
  ["numpy.block(arrays: list<list<arraylike>>)", "np.block($arrays)", "matrix"],
  ["numpy.c_", "np.columnStack", "c_"],
  ["c_.__getitem__(*parts: arraylike)", "np.columnStack([$parts])", joined("parts", () => 2)],
  ["numpy.r_", "np.concatenate", "r_"],
  [
    "r_.__getitem__(*parts: arraylike)",
    ({ parts }) =>
      partsOf(parts).some((part) => part.maybeScalar)
        ? "np.hstack([$parts])"
        : "np.concatenate([$parts])",
    joined("parts", (rank) => Math.max(rank, 1)),
  ],
  [
    "numpy.append(arr: arraylike, values: arraylike, axis?: int)",
    "np.append($arr, $values, $axis)",
    (args) =>
      withRank(
        args.axis ? (rankOf(args.arr.kind) ?? rankOf(args.values.kind)) : 1,
        "arr",
        "values",
      )(args),
  ],
  [
    "numpy.insert(arr: arraylike, obj: int, values: arraylike, axis?: int)",
    ({ arr, values }) =>
      dtypeOf(arr.kind) === "int" && dtypeOf(values.kind) !== "int"
        ? null
        : "np.insert($arr, $obj, $values, $axis)",
    flatUnlessAxis("arr"),
  ],
  [
    "numpy.delete(arr: arraylike, obj: arraylike, axis?: int)",
    "np.delete($arr, $obj, $axis)",
    flatUnlessAxis("arr"),
  ],
  ...["split", "array_split"].map((name): Entry => [
    `numpy.${name}(ary: arraylike, indices_or_sections: arraylike, axis?: int)`,
    `np.${camel(name)}($ary, $indices_or_sections, $axis)`,
    (args) => listOf(like("ary")(args)),
    { viewOf: "ary" },
  ]),
  [
    "numpy.hsplit(ary: arraylike, indices_or_sections: arraylike)",
    "np.hsplit($ary, $indices_or_sections)",
    (args) => listOf(like("ary")(args)),
    { viewOf: "ary" },
  ],

  ["numpy.sort(a: arraylike, axis?: int, ~kind?: str)", "np.sort($a, $axis)", like("a")],
  [
    "array.sort(axis?: int)",
    '$self.set("...", np.sort($self, $axis))',
    "None",
    { changes: "self" },
  ],
  [
    "numpy.argsort(a: arraylike, axis?: int, ~kind?: str, ~order?: None)",
    "np.argsort($a, $axis)",
    like("a", 0, "int"),
  ],
  ["array.argsort(axis?: int, ~kind?: str)", "np.argsort($self, $axis)", like("self", 0, "int")],
  [
    "numpy.where(condition: arraylike)",
    "np.nonzero($condition)",
    ({ condition }) => indicesOf(condition.kind),
  ],
  ["numpy.nonzero(a: arraylike)", "np.nonzero($a)", ({ a }) => indicesOf(a.kind)],
  ["array.nonzero()", "np.nonzero($self)", ({ self }) => indicesOf(self.kind)],
  ["numpy.flatnonzero(a: arraylike)", "np.flatnonzero($a)", "int vector"],
  ["numpy.argwhere(a: arraylike)", "np.argwhere($a)", "int matrix"],
  [
    "numpy.unravel_index(indices: int, shape: list<int>)",
    "np.unravelIndex($indices, $shape)",
    ({ shape }) => shapeOf(arrayKind(axesIn(shape))),
  ],
  [
    "numpy.unique(ar: arraylike, *, return_index?: True, return_inverse?: True, return_counts?: True)",
    "np.unique($ar, $keywords)",
    unique,
  ],
  [
    "numpy.bincount(x: arraylike, weights?: arraylike, minlength?: int)",
    "np.bincount($x, { weights: $weights, minlength: $minlength })",
    ({ weights }) => (weights ? "float vector" : "int vector"),
  ],
  [
    "numpy.histogram(a: arraylike, bins: arraylike = 10, range?: list<number>, density?: bool, weights?: arraylike)",
    "np.histogram($a, $bins, { range: $range, density: $density, weights: $weights })",
    "tuple<vector, float vector>",
  ],
  [
    'numpy.searchsorted(a: arraylike, v: number, side?: "left"|"right")',
    "np.searchsorted($a, $v, { side: $side })",
    "natural",
  ],
  [
    'numpy.searchsorted(a: arraylike, v: array, side?: "left"|"right")',
    "np.searchsorted($a, $v, { side: $side })",
    like("v", 0, "int"),
  ],
  ["numpy.digitize(x: array, bins: arraylike)", "np.digitize($x, $bins)", like("x", 0, "int")],
  [
    "numpy.isin(element: arraylike, test_elements: arraylike)",
    "np.isin($element, $test_elements)",
    like("element", 0, "bool"),
  ],
  ...["setdiff1d", "intersect1d", "union1d"].map((name): Entry => [
    `numpy.${name}(ar1: arraylike, ar2: arraylike)`,
    `np.${name}($ar1, $ar2)`,
    withRank(1, "ar1", "ar2"),
  ]),
  [
    "numpy.take(a: arraylike, indices: vector|list<int>, axis?: int)",
    "np.take($a, $indices, $axis)",
    flatUnlessAxis("a"),
  ],
  [
    "numpy.take_along_axis(arr: arraylike, indices: arraylike, axis: int)",
    "np.takeAlongAxis($arr, $indices, $axis)",
    like("arr"),
  ],
  [
    "numpy.ix_(*args: arraylike)",
    "np.ix_($args)",
    ({ args }) => tupleOf(...args.items!.map(() => arrayKind(args.items!.length, "int"))),
  ],
  ...["triu_indices", "tril_indices"].map((name): Entry => [
    `numpy.${name}(n: int, k?: int)`,
    `np.${camel(name)}($n, $k)`,
    "tuple<int vector, int vector>",
  ]),
  [
    "numpy.ndindex(shape: list<int>)",
    "product(...$shape.map((size) => range(size)))",
    ({ shape }) => listOf(shapeOf(arrayKind(axesIn(shape)))),
  ],
  [
    "numpy.ndenumerate(arr: array)",
    "zip(product(...$arr.shape.map((size) => range(size))), $arr.ravel())",
    ({ arr }) => listOf(tupleOf(shapeOf(arr.kind), entryKind(arr.kind))),
  ],
  [
    "numpy.vectorize(pyfunc: function<number, number>)",
    "$pyfunc",
    ({ pyfunc }) => ({ is: "vectorized", of: [{ is: "result", of: [pyfunc.kind] }] }),
  ],
  // NumPy takes the type of entry from the first result, and would round the others to it.
  [
    "vectorized.__call__(self: vectorized<float>, x: array)",
    ({ self }) => (self.kind.of![0].is === "number" ? null : "$x.map((entry) => $self(entry))"),
    like("x", 0, "float"),
  ],
  ["numpy.diag_indices(n: int)", "np.diagIndices($n)", "tuple<int vector, int vector>"],
  [
    "numpy.apply_along_axis(func1d: function<vector, arraylike>, axis: int, arr: arraylike)",
    "np.applyAlongAxis($func1d, $axis, $arr)",
    ({ arr }) => between(rankRange(arr.kind)[0] - 1, Infinity),
  ],
];
