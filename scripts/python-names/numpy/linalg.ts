// Products, diagonals and `numpy.linalg`.
import {
  arrayKind,
  between,
  dtypeOf,
  entryKind,
  productKind,
  rankOf,
  rankRange,
  withAxes,
} from "../array-kinds";
import type { Arguments, Entry } from "../entry";
import type { Kind } from "../kinds";
import { along, like, tupleOf, withRank } from "./rules";

/** `dot` is `matmul` unless one side is a number or the right one has more than two axes. */
function dot(python: string, left: string): Entry {
  const way = (args: Arguments): "vectors" | "matmul" | "general" => {
    const [[leastA, mostA], [leastB, mostB]] = [args[left], args.b].map(({ kind }) =>
      rankRange(kind),
    );
    if (leastA === 0 || leastB === 0 || mostB > 2) return "general";
    return mostA === 1 && mostB === 1 ? "vectors" : "matmul";
  };
  function template(args: Arguments): string | null {
    if ([args[left], args.b].every(({ kind }) => /bool|uint8/.test(`${dtypeOf(kind)}`)))
      return null;
    const method = way(args) === "matmul" ? "matmul" : "dot";
    return args[left].kind.is === "array" ? `$${left}.${method}($b)` : `np.${method}($${left}, $b)`;
  }
  function result(args: Arguments): Kind {
    const [a, b] = [args[left].kind, args.b.kind];
    const product = productKind(a, b);
    if (way(args) !== "general") return way(args) === "vectors" ? entryKind(product) : product;
    return Math.max(rankRange(a)[0], rankRange(b)[0]) >= 2
      ? arrayKind(undefined, product.dtype)
      : { is: "numeric", dtype: product.dtype };
  }
  return [python, template, result];
}

function einsum({ subscripts }: Arguments): Kind | string {
  const [, output] = /->\s*(\w*)\s*$/.exec(String(subscripts.kind.literal)) ?? [];
  return output === undefined ? "numeric" : output ? arrayKind(output.length) : "number";
}

const square = like("a", 0, "float");
const decomposed = (args: Arguments): Kind =>
  tupleOf(withAxes(args.a.kind, -1, "float", 2), withAxes(args.a.kind, 0, "float", 2));
const matrices = (args: Arguments): Kind =>
  rankOf(args.a.kind) ? square(args) : arrayKind(2, "float");
const ORDER = 'number|"fro"|"nuc"';

export const LINALG: Entry[] = [
  dot("numpy.dot(a: arraylike, b: arraylike)", "a"),
  dot("array.dot(b: arraylike)", "self"),
  [
    "numpy.matmul(a: array, b: arraylike)",
    "$a.matmul($b)",
    ({ a, b }) => productKind(a.kind, b.kind),
  ],
  ["numpy.inner(a: vector, b: vector)", "$a.dot($b)", "number"],
  ["numpy.outer(a: arraylike, b: arraylike)", "np.outer($a, $b)", withRank(2, "a", "b")],
  ...Object.entries({ add: "add", subtract: "sub", multiply: "mul" }).map(
    ([name, method]): Entry => [
      `numpy.${name}.outer(a: vector, b: vector)`,
      `$a.reshape(-1, 1).${method}($b.reshape(1, -1))`,
      withRank(2, "a", "b"),
    ],
  ),
  [
    "numpy.linalg.multi_dot(arrays: list<matrix>)",
    "$arrays.reduce((left, right) => left.matmul(right))",
    "matrix",
  ],
  ["numpy.kron(a: arraylike, b: arraylike)", "np.kron($a, $b)", "array"],
  [
    "numpy.einsum(subscripts: str, *operands: arraylike, ~optimize?: any)",
    "np.einsum($subscripts, $operands)",
    einsum,
  ],
  [
    "numpy.tensordot(a: arraylike, b: arraylike, axes?: int|list<int>|list<list<int>>)",
    "np.tensordot($a, $b, $axes)",
    () => between(0, Infinity),
  ],
  [
    "numpy.diag(v: arraylike, k?: int)",
    "np.diag($v, $k)",
    ({ v }) =>
      rankOf(v.kind)
        ? arrayKind(3 - rankOf(v.kind)!, dtypeOf(v.kind))
        : between(1, 2, dtypeOf(v.kind)),
  ],
  ["array.diagonal(self: matrix, offset?: int)", "np.diag($self, $offset)", withRank(1, "self")],
  ["numpy.diagonal(a: matrix, offset?: int)", "np.diag($a, $offset)", withRank(1, "a")],
  ["numpy.matlib.repmat(a: arraylike, m: int, n: int)", "np.tile($a, [$m, $n])", withRank(2, "a")],
  ["numpy.trace(a: arraylike)", "np.trace($a)", "number"],
  ["array.trace()", "np.trace($self)", "number"],
  ...["triu", "tril"].map((name): Entry => [
    `numpy.${name}(m: arraylike, k?: int)`,
    `np.${name}($m, $k)`,
    like("m"),
  ]),
  [
    "numpy.fill_diagonal(a: array, val: arraylike)",
    ({ a, val }) =>
      a.kind.dtype === "int" && dtypeOf(val.kind) !== "int" ? null : "np.fillDiagonal($a, $val)",
    "None",
    { changes: "a" },
  ],

  [
    "numpy.linalg.solve(a: arraylike, b: arraylike)",
    "np.linalg.solve($a, $b)",
    ({ b }) => withAxes(b.kind, 0, "float", 1),
  ],
  ...["inv", "cholesky"].map((name): Entry => [
    `numpy.linalg.${name}(a: arraylike)`,
    `np.linalg.${name}($a)`,
    matrices,
  ]),
  [
    "numpy.linalg.pinv(a: arraylike, rcond: number = 1e-15)",
    "np.linalg.pinv($a, { rcond: $rcond })",
    matrices,
  ],
  ["numpy.linalg.matrix_power(a: arraylike, n: int)", "np.linalg.matrixPower($a, $n)", "matrix"],
  ...["det", "cond"].map((name): Entry => [
    `numpy.linalg.${name}(a: arraylike)`,
    ({ a }) => (rankRange(a.kind)[0] > 2 ? null : `np.linalg.${name}($a)`),
    "float",
  ]),
  ["numpy.linalg.slogdet(a: arraylike)", "np.linalg.slogdet($a)", "tuple<float, float>"],
  [
    "numpy.linalg.matrix_rank(a: arraylike, tol?: number)",
    "np.linalg.matrixRank($a, { tol: $tol })",
    "natural",
  ],
  [`numpy.linalg.norm(x: arraylike, ord?: ${ORDER})`, "np.linalg.norm($x, $ord)", "float"],
  [
    `numpy.linalg.norm(x: arraylike, ord?: ${ORDER}, axis: int, keepdims?: bool)`,
    "np.linalg.norm($x, { ord: $ord, axis: $axis, keepdims: $keepdims })",
    along("x", "float"),
  ],
  [
    "numpy.linalg.eigh(a: arraylike)",
    "np.linalg.eigh($a)",
    (args) => decomposed({ a: { code: "", kind: matrices(args) } }),
  ],
  [
    "numpy.linalg.eig(a: arraylike)",
    "np.linalg.eig($a, { sorted: false })",
    (args) => decomposed({ a: { code: "", kind: matrices(args) } }),
  ],
  ["numpy.linalg.eigvalsh(a: arraylike)", "np.linalg.eigvalsh($a)", "float vector"],
  [
    "numpy.linalg.eigvals(a: arraylike)",
    "np.linalg.eigvals($a, { sorted: false })",
    "float vector",
  ],
  [
    "numpy.linalg.svd(a: arraylike, full_matrices?: bool, ~compute_uv?: True)",
    "np.linalg.svd($a, { fullMatrices: $full_matrices })",
    "tuple<float matrix, float vector, float matrix>",
  ],
  [
    "numpy.linalg.svd(a: arraylike, ~full_matrices?: bool, ~compute_uv: False)",
    "np.linalg.svdvals($a)",
    "float vector",
  ],
  [
    'numpy.linalg.qr(a: arraylike, mode?: "reduced"|"complete")',
    "np.linalg.qr($a, { mode: $mode })",
    "tuple<float matrix, float matrix>",
  ],
  [
    "numpy.linalg.lstsq(a: arraylike, b: arraylike, rcond?: None|number)",
    ({ rcond }) =>
      rcond?.kind.natural
        ? "np.linalg.lstsq($a, $b, { rcond: $rcond })"
        : "np.linalg.lstsq($a, $b)",
    ({ b }) =>
      tupleOf(
        rankOf(b.kind) ? arrayKind(rankOf(b.kind), "float") : between(1, 2, "float"),
        arrayKind(1, "float"),
        { is: "int", natural: true },
        arrayKind(1, "float"),
      ),
  ],
];
