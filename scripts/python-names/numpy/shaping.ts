// An array's attributes, and NumPy's ways to reshape arrays.
import {
  arrayKind,
  between,
  dtypeOf,
  entryKind,
  rankOf,
  rankRange,
  withAxes,
} from "../array-kinds";
import type { Entry, Value } from "../entry";
import { isNumber, type Kind } from "../kinds";
import {
  axesIn,
  flatUnlessAxis,
  like,
  listOf,
  SHAPE,
  shaped,
  shapeOf,
  transposed,
  WITH_DTYPE,
  withRank,
} from "./rules";

const [OF_SELF, OF_A] = [{ viewOf: "self" }, { viewOf: "a" }];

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
    ({ shape }) => {
      const { code, items } = newShape(shape);
      const sizes = items?.map((_, k) => `$shape${code ? "$0" : ""}$${k}`).toReversed();
      return `$self.T.reshape(${sizes?.join(", ") ?? (code ? "$shape.toReversed()" : "[$shape].toReversed()")}).T`;
    },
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
  ["numpy.squeeze(a: number)", "$a", "$a"],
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
];
