// NumPy's constants, and its ways to make, read and save an array.
import { arrayKind, between, commonDtype, dtypeOf, withAxes } from "../array-kinds";
import type { Arguments, Entry } from "../entry";
import { isNumber, type Kind } from "../kinds";
import { camel, chosenDtype, DTYPES, like, SHAPE, shaped, tupleOf, WITH_DTYPE } from "./rules";

/** "float" is the default, and need not be written. */
const typed =
  (call: string) =>
  ({ dtype }: Arguments): string =>
    dtype?.code === '"float"' ? `${call})` : `${call}, { dtype: $dtype })`;

function loaded({ usecols, unpack, ndmin }: Arguments): Kind {
  if (ndmin?.kind.literal === 2) return arrayKind(2, "float");
  const count = usecols && (isNumber(usecols.kind) ? 1 : usecols.items?.length);
  if (count) return arrayKind(count === 1 ? 1 : 2, "float");
  return unpack?.kind.literal ? arrayKind(2, "float") : between(1, 2, "float");
}

const TEXT_OPTIONS =
  "delimiter?: str|None, usecols?: int|list<int>, comments?: str, max_rows?: int, unpack?: bool, encoding?: str";
const FLOATS = '~dtype?: "float"|"float64"|"float32"';

export const CREATE: Entry[] = [
  ["numpy.pi", "Math.PI", "float"],
  ["numpy.e", "Math.E", "float"],
  ["numpy.inf", "Infinity", "float"],
  ["numpy.nan", "NaN", "float"],
  ["numpy.newaxis", "np.newaxis", "None"],
  ...[...Object.keys(DTYPES).filter((name) => name.length > 1), "uint8"].map((name): Entry => [
    `numpy.${name}`,
    `"${DTYPES[name] ?? name}"`,
    `"${DTYPES[name] ?? name}"`,
  ]),
  ['numpy.finfo(~dtype: "float")', "({ eps: Number.EPSILON })", "finfo"],
  ...["float32", "float64"].map((name): Entry => [
    `numpy.${name}(x: arraylike)`,
    ({ x }) => (isNumber(x.kind) ? "$x" : 'np.array($x, { dtype: "float" })'),
    (args) => (isNumber(args.x.kind) ? "float" : like("x", 0, "float")(args)),
  ]),
  ...["int32", "int64"].map((name): Entry => [
    `numpy.${name}(x: arraylike)`,
    ({ x }) => (isNumber(x.kind) ? "Math.trunc($x)" : 'np.array($x, { dtype: "int" })'),
    (args) => (isNumber(args.x.kind) ? "int" : like("x", 0, "int")(args)),
  ]),
  ["numpy.uint8(x: array)", '$x.astype("int").mod(256)', like("x", 0, "uint8")],
  [
    'numpy.array(object: arraylike, ~dtype: "uint8")',
    'np.array($object).astype("int").mod(256)',
    ({ object }) => withAxes(object.kind, 0, "uint8"),
  ],
  [
    `numpy.zeros(shape: ${SHAPE}, ~dtype: "uint8")`,
    "np.zeros($shape)",
    ({ shape }) => shaped(shape, "uint8"),
  ],
  ["numpy.ndarray", '"NDArray"', "str"],
  ["finfo.eps", "Number.EPSILON", "float"],

  [
    "numpy.array(object: arraylike, dtype?: str|dtype, *, ~copy?: True)",
    "np.array($object, { dtype: $dtype })",
    like("object"),
    WITH_DTYPE,
  ],
  [
    "numpy.array(object: arraylike, *, ~ndmin: 2)",
    "np.atleast2d($object).copy()",
    ({ object }) => between(2, Math.max(2, object.kind.rank ?? Infinity), dtypeOf(object.kind)),
  ],
  [
    "numpy.asarray(a: arraylike, dtype?: str|dtype)",
    "np.asarray($a, { dtype: $dtype })",
    (args) => ({ ...like("a")(args), viewOf: args.a.kind.viewOf }),
    WITH_DTYPE,
  ],
  ["numpy.copy(a: arraylike)", "np.copy($a)", like("a")],
  ...["zeros", "ones", "empty"].flatMap((name): Entry[] => [
    [
      `numpy.${name}(shape: ${SHAPE}, dtype?: str|dtype)`,
      typed(`np.${name}($shape`),
      (args) => shaped(args.shape, chosenDtype(args, "float")),
      WITH_DTYPE,
    ],
    [
      `numpy.${name}_like(a: arraylike, dtype?: str|dtype)`,
      `np.${camel(name === "empty" ? "zeros_like" : `${name}_like`)}($a, { dtype: $dtype })`,
      like("a"),
      WITH_DTYPE,
    ],
  ]),
  [
    `numpy.full(shape: ${SHAPE}, fill_value: number|bool, dtype?: str|dtype)`,
    "np.full($shape, $fill_value, { dtype: $dtype })",
    (args) => shaped(args.shape, chosenDtype(args, dtypeOf(args.fill_value.kind))),
    WITH_DTYPE,
  ],
  [
    "numpy.full_like(a: arraylike, fill_value: number, dtype?: str|dtype)",
    ({ a, dtype }) =>
      `np.fullLike($a, $fill_value, { dtype: ${!dtype && dtypeOf(a.kind) === "int" ? '"int"' : "$dtype"} })`,
    like("a"),
    WITH_DTYPE,
  ],
  [
    'numpy.eye(N: int, M?: int, k?: int, dtype?: "float"|"int")',
    ({ dtype }) => `np.eye($N, $M, $k)${dtype?.kind.literal === "int" ? '.astype("int")' : ""}`,
    (args) => arrayKind(2, chosenDtype(args, "float")),
  ],
  ["numpy.identity(n: int)", "np.identity($n)", "float matrix"],
  [
    "numpy.arange(stop: number, *, dtype?: str|dtype)",
    "np.arange($stop, { dtype: $dtype })",
    (args) => arrayKind(1, chosenDtype(args, dtypeOf(args.stop.kind))),
    WITH_DTYPE,
  ],
  [
    "numpy.arange(start: number, stop: number, step?: number, dtype?: str|dtype)",
    ({ step }) => `np.arange($start, $stop, ${step ? "$step, " : ""}{ dtype: $dtype })`,
    (args) =>
      arrayKind(
        1,
        chosenDtype(
          args,
          commonDtype(
            ["start", "stop", "step"].flatMap((name) =>
              args[name] ? [dtypeOf(args[name].kind)] : [],
            ),
          ),
        ),
      ),
    WITH_DTYPE,
  ],
  [
    "numpy.linspace(start: number, stop: number, num: int = 50, endpoint?: bool)",
    "np.linspace($start, $stop, $num, { endpoint: $endpoint })",
    "float vector",
  ],
  [
    "numpy.logspace(start: number, stop: number, num: int = 50, endpoint?: bool, base?: number)",
    "np.logspace($start, $stop, $num, { endpoint: $endpoint, base: $base })",
    "float vector",
  ],
  [
    "numpy.geomspace(start: number, stop: number, num?: int)",
    "np.geomspace($start, $stop, $num)",
    "float vector",
  ],
  [
    'numpy.meshgrid(*xi: arraylike, indexing?: "xy"|"ij")',
    "np.meshgrid($xi, $keywords)",
    ({ xi }) => tupleOf(...xi.items!.map(({ kind }) => arrayKind(xi.items!.length, dtypeOf(kind)))),
  ],
  [
    "numpy.indices(dimensions: list<int>)",
    "np.indices($dimensions)",
    ({ dimensions: { items } }) => arrayKind(items && items.length + 1, "int"),
  ],

  [
    `numpy.loadtxt(fname: str, ${FLOATS}, *, ${TEXT_OPTIONS}, skiprows?: int, ndmin?: 1|2)`,
    "np.loadtxt($fname, $keywords)",
    loaded,
  ],
  [
    'numpy.loadtxt(fname: str, ~dtype: "int", *, delimiter?: str, skiprows?: int)',
    'np.loadtxt($fname, $keywords).astype("int")',
    () => between(1, 2, "int"),
  ],
  [
    `numpy.genfromtxt(fname: str, ${FLOATS}, *, ${TEXT_OPTIONS}, skip_header?: int, filling_values?: number, converters?: record<function<str, number|bool>>)`,
    "np.genfromtxt($fname, $keywords)",
    loaded,
  ],
  [
    "numpy.load(file: str|File, *, ~allow_pickle?: bool)",
    ({ file }) =>
      String(file.kind.literal).endsWith(".npz")
        ? "readNpz($file)"
        : /\.npy["`)]*$/.test(`${file.kind.literal ?? file.code}`)
          ? "np.load($file)"
          : "np.load($file) as any",
    ({ file }) =>
      String(file.kind.literal).endsWith(".npz")
        ? "record<array>"
        : /\.npy["`)]*$/.test(`${file.kind.literal ?? file.code}`)
          ? "array"
          : "Data",
  ],
  ["numpy.save(file: str, arr: arraylike)", "np.save($file, $arr)"],
  ["numpy.savez(file: str, **arrays: arraylike)", "np.savez($file, $arrays)"],
  [
    "numpy.savetxt(fname: str, X: arraylike, *, fmt?: str, delimiter?: str, header?: str, comments?: str)",
    "np.savetxt($fname, $X, $keywords)",
  ],

  // These change only how NumPy prints and warns.
  ["numpy.set_printoptions(precision?: int, **options: any)", ""],
  ["numpy.seterr(**options: any)", ""],
  ["numpy.errstate(**options: any)", "", "Context"],
  ["numpy.printoptions(**options: any)", "", "Context"],
];
