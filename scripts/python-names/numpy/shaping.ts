// An array's attributes, and NumPy's ways to reshape, join, sort and search arrays.
import {
  arrayKind,
  between,
  dtypeOf,
  entryKind,
  rankOf,
  rankRange,
  withAxes,
} from "../array-kinds";
import type { Arguments, Entry, Value } from "../entry";
import { isNumber, type Kind } from "../kinds";
import {
  ARRAYS,
  axesIn,
  camel,
  indicesOf,
  joined,
  like,
  partsOf,
  SHAPE,
  shaped,
  shapeOf,
  transposed,
  tupleOf,
  WITH_DTYPE,
  withRank,
} from "./rules";

const [OF_SELF, OF_A] = [{ viewOf: "self" }, { viewOf: "a" }];
const listOf = (item: Kind): Kind => ({ is: "list", of: [item] });

function nestedList(kind: Kind): Kind {
  const rank = rankOf(kind);
  if (rank === 0) return entryKind(kind);
  if (!rank) return listOf(rankRange(kind)[1] === 1 ? entryKind(kind) : { is: "unknown" });
  return listOf(rank === 1 ? entryKind(kind) : nestedList(withAxes(kind, -1, kind.dtype)));
}

/** `reshape(2, 3)` and `reshape((2, 3))` are the same. */
function newShape({ items = [] }: Value): Value {
  return items.length === 1 && !isNumber(items[0].kind)
    ? items[0]
    : {
        code: "",
        kind: { is: "list" },
        items: items.some(({ code }) => code.startsWith("...")) ? undefined : items,
      };
}

function squeezed(kind: Kind, axis: Value | undefined): Kind {
  const count = axis && axesIn(axis);
  return count
    ? withAxes(kind, -count, dtypeOf(kind), count)
    : between(0, rankRange(kind)[1], dtypeOf(kind));
}

/** Without an axis, these work on the flattened array. */
const flatUnlessAxis =
  (name: string) =>
  (args: Arguments): Kind =>
    (args.axis ? like(name) : withRank(1, name))(args);

function unique({ ar, return_index, return_inverse, return_counts }: Arguments): Kind {
  const extras = [return_index, return_inverse, return_counts].filter((flag) => flag?.kind.literal);
  const values = arrayKind(1, dtypeOf(ar.kind));
  return extras.length === 0 ? values : tupleOf(values, ...extras.map(() => arrayKind(1, "int")));
}

export const SHAPING: Entry[] = [
  ["array.shape", "$self.shape", ({ self }) => shapeOf(self.kind)],
  ["numpy.shape(a: array)", "$a.shape", ({ a }) => shapeOf(a.kind)],
  ["array.ndim", "$self.ndim", "natural"],
  ["numpy.ndim(a: array)", "$a.ndim", "natural"],
  ["array.size", "$self.size", "natural"],
  [
    "numpy.size(a: array, axis?: natural)",
    ({ axis }) => (axis ? "$a.shape[$axis]" : "$a.size"),
    "natural",
  ],
  ["array.real", "$self", "$self"],
  [
    "array.dtype",
    ({ self }) =>
      ({ int: '"int64"', uint8: '"uint8"' })[self.kind.dtype as string] ?? "$self.dtype",
    ({ self }) => ({ is: "dtype", literal: self.kind.dtype ?? "float" }),
  ],
  [
    `array.__setattr__(~name: "shape", value: ${SHAPE})`,
    "$self = $self.reshape($value)",
    "None",
    { becomes: ({ self, value }) => shaped(value, self.kind.dtype) },
  ],
  // The iterator is the list of the indices that are still to come.
  [
    'numpy.nditer(op: array, *, ~flags: list<"multi_index">, ~op_flags?: any)',
    "product(...$op.shape.map((size) => range(size)))",
    "nditer",
  ],
  ["nditer.finished", "$self.length === 0", "bool"],
  ["nditer.multi_index", "$self[0]", () => shapeOf(arrayKind(undefined))],
  ["nditer.iternext()", "$self.shift()"],
  ["array.T", "$self.T", (args) => transposed(like("self")(args)), OF_SELF],
  ["array.flat", "$self.ravel()", withRank(1, "self"), OF_SELF],
  ["array.copy()", "$self.copy()", like("self")],
  ["array.item()", "$self.item()", ({ self }) => entryKind(self.kind)],
  ["array.item(index: int)", "$self.ravel().get($index)", ({ self }) => entryKind(self.kind)],
  [
    "array.tolist()",
    ({ self }) =>
      self.kind.maxRank === 0
        ? "$self.item()"
        : self.kind.maybeScalar
          ? null
          : self.kind.dtype === "bool" && self.kind.rank === 1
            ? "[...$self].map(Boolean)"
            : "$self.toArray()",
    ({ self }) =>
      self.kind.dtype === "bool" && self.kind.rank === 1 ? "list<bool>" : nestedList(self.kind),
  ],
  [
    "array.astype(dtype: str|dtype, *, ~copy?: True)",
    "$self.astype($dtype)",
    like("self"),
    WITH_DTYPE,
  ],
  [
    'array.astype(~dtype: "uint8")',
    '$self.astype("int").mod(256)',
    ({ self }) => withAxes(self.kind, 0, "uint8"),
  ],
  [
    "array.fill(value: number)",
    ({ self, value }) =>
      self.kind.dtype === "float" || value.kind.is === "int" ? '$self.set("...", $value)' : null,
    "None",
    { changes: "self" },
  ],

  [
    `array.reshape(*shape: ${SHAPE}, ~order?: "C")`,
    "$self.reshape($shape)",
    ({ self, shape }) => shaped(newShape(shape), self.kind.dtype),
    OF_SELF,
  ],
  [
    `array.reshape(*shape: ${SHAPE}, ~order: "F")`,
    ({ shape }) =>
      `$self.T.reshape(${newShape(shape).code ? "$shape" : "[$shape]"}.toReversed()).T`,
    ({ self, shape }) => shaped(newShape(shape), self.kind.dtype),
    OF_SELF,
  ],
  [
    `numpy.reshape(a: arraylike, newshape: ${SHAPE}, ~order?: "C")`,
    "np.reshape($a, $newshape)",
    ({ a, newshape }) => shaped(newshape, dtypeOf(a.kind)),
    OF_A,
  ],
  [
    'numpy.reshape(a: array, newshape: list<int>, ~order: "F")',
    "$a.T.reshape($newshape.toReversed()).T",
    ({ a, newshape }) => shaped(newshape, dtypeOf(a.kind)),
    OF_A,
  ],
  ...["ravel", "flatten"].map((name): Entry => [
    `array.${name}(order?: "C"|"F")`,
    ({ order }) => `$self${order?.kind.literal === "F" ? ".T" : ""}.${name}()`,
    withRank(1, "self"),
    name === "ravel" ? OF_SELF : {},
  ]),
  ["numpy.ravel(a: arraylike)", "np.ravel($a)", withRank(1, "a"), OF_A],
  [
    `array.squeeze(axis?: ${SHAPE})`,
    "$self.squeeze($axis)",
    ({ self, axis }) => squeezed(self.kind, axis),
    OF_SELF,
  ],
  [
    `numpy.squeeze(a: arraylike, axis?: ${SHAPE})`,
    "np.squeeze($a, $axis)",
    ({ a, axis }) => squeezed(a.kind, axis),
    OF_A,
  ],
  [
    `array.transpose(*axes: ${SHAPE})`,
    "$self.transpose($axes)",
    ({ self, axes }) =>
      axes.items!.length > 0
        ? shaped(newShape(axes), self.kind.dtype)
        : transposed(like("self")({ self })),
    OF_SELF,
  ],
  [
    "numpy.transpose(a: arraylike, axes?: list<int>)",
    "np.transpose($a, $axes)",
    ({ a, axes }) => (axes ? shaped(axes, dtypeOf(a.kind)) : transposed(like("a")({ a }))),
    OF_A,
  ],
  ["numpy.expand_dims(a: arraylike, axis: int)", "np.expandDims($a, $axis)", like("a", 1), OF_A],
  ...[1, 2].map((rank): Entry => [
    `numpy.atleast_${rank}d(a: arraylike)`,
    `np.atleast${rank}d($a)`,
    ({ a }) => ({ ...withAxes(a.kind, 0, dtypeOf(a.kind), rank), isRow: rank === 2 }),
    OF_A,
  ]),
  [
    "numpy.swapaxes(a: arraylike, axis1: int, axis2: int)",
    "np.swapaxes($a, $axis1, $axis2)",
    like("a"),
    OF_A,
  ],
  [
    "array.swapaxes(axis1: int, axis2: int)",
    "np.swapaxes($self, $axis1, $axis2)",
    like("self"),
    OF_SELF,
  ],
  [
    "numpy.moveaxis(a: arraylike, source: int, destination: int)",
    "np.moveaxis($a, $source, $destination)",
    like("a"),
    OF_A,
  ],
  [
    `numpy.broadcast_to(array: arraylike, shape: ${SHAPE})`,
    "np.broadcastTo($array, $shape)",
    ({ array, shape }) => shaped(shape, dtypeOf(array.kind)),
    { viewOf: "array" },
  ],
  [
    `numpy.tile(A: arraylike, reps: ${SHAPE})`,
    "np.tile($A, $reps)",
    ({ A, reps }) => (axesIn(reps) ? withAxes(A.kind, 0, dtypeOf(A.kind), axesIn(reps)) : "array"),
  ],
  [
    "numpy.repeat(a: arraylike, repeats: arraylike, axis?: int)",
    "np.repeat($a, $repeats, $axis)",
    flatUnlessAxis("a"),
  ],
  [
    "array.repeat(repeats: arraylike, axis?: int)",
    "np.repeat($self, $repeats, $axis)",
    flatUnlessAxis("self"),
  ],
  [`numpy.flip(m: arraylike, axis?: ${SHAPE})`, "np.flip($m, $axis)", like("m"), { viewOf: "m" }],
  ...["fliplr", "flipud"].map((name): Entry => [
    `numpy.${name}(m: arraylike)`,
    `np.${name}($m)`,
    like("m"),
    { viewOf: "m" },
  ]),
  ["numpy.rot90(m: arraylike, k?: int)", "np.rot90($m, $k)", like("m"), { viewOf: "m" }],
  ["numpy.roll(a: arraylike, shift: int, axis?: int)", "np.roll($a, $shift, $axis)", like("a")],
  [
    'numpy.pad(array: arraylike, pad_width: arraylike, mode?: "constant"|"edge"|"reflect"|"wrap"|"symmetric", *, constant_values?: number)',
    "np.pad($array, $pad_width, { mode: $mode, constantValues: $constant_values })",
    like("array"),
  ],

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
    (args) => listOf({ ...like("ary")(args), viewOf: ["?"] }),
  ]),
  [
    "numpy.hsplit(ary: arraylike, indices_or_sections: arraylike)",
    "np.hsplit($ary, $indices_or_sections)",
    (args) => listOf({ ...like("ary")(args), viewOf: ["?"] }),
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
