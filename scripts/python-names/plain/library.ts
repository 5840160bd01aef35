// Python's standard library.
import type { Entry } from "../entry";
import { isNumber, type Kind } from "../kinds";
import { like, listOf, tupleOf } from "../numpy/rules";
import { itemOf, KEY } from "./builtins";

const RANDOM = { random: true };
const DEFAULTS: Record<string, [code: string, kind: string]> = {
  int: ["0", "int"],
  float: ["0", "float"],
  list: ["[]", "list<never>"],
};

const isFlat = ({ of = [] }: Kind): boolean =>
  of.every((item) => isNumber(item) || ["str", "bool", "never"].includes(item.is));

export const LIBRARY: Entry[] = [
  ["math.pi", "Math.PI", "float"],
  ["math.e", "Math.E", "float"],
  ["math.tau", "2 * Math.PI", "float"],
  [
    "math.comb(n: int, k: int)",
    "Math.round(range($k).reduce((ways, i) => (ways * ($n - i)) / (i + 1), 1))",
    "float",
  ],
  ["math.prod(items: iterable<number>)", "np.prod($items)", "item<$items>"],
  ["math.inf", "Infinity", "float"],
  ["math.nan", "NaN", "float"],
  ..."exp log2 log10 log1p sqrt sin cos tan asin acos atan sinh cosh tanh"
    .split(" ")
    .map((name): Entry => [`math.${name}(x: number)`, `Math.${name}($x)`, "float"]),
  ...["floor", "ceil", "trunc"].map((name): Entry => [
    `math.${name}(x: number)`,
    `Math.${name}($x)`,
    ({ x }) => ({ is: "int", natural: x.kind.natural }),
  ]),
  ...["atan2", "hypot", "pow"].map((name): Entry => [
    `math.${name}(x: number, y: number)`,
    `Math.${name}($x, $y)`,
    "float",
  ]),
  [
    "math.log(x: number, base?: number)",
    ({ base }) => (base ? "Math.log($x) / Math.log($base)" : "Math.log($x)"),
    "float",
  ],
  ["math.fabs(x: number)", "Math.abs($x)", "float"],
  ["math.radians(x: number)", "np.deg2rad($x)", "float"],
  ["math.degrees(x: number)", "np.rad2deg($x)", "float"],
  ["math.isnan(x: number)", "Number.isNaN($x)", "bool"],
  ["math.isinf(x: number)", "np.isinf($x)", "bool"],
  ["math.isfinite(x: number)", "Number.isFinite($x)", "bool"],
  ["math.factorial(n: int)", "np.prod(range(1, $n + 1))", "float"],
  [
    "math.isclose(a: number, b: number, *, rel_tol: number = 1e-9, abs_tol: number = 0)",
    "Object.is($a, $b) || Math.abs($a - $b) <= Math.max($rel_tol * Math.max(Math.abs($a), Math.abs($b)), $abs_tol)",
    "bool",
  ],

  ["random.seed(a: int)", "random.seed($a)", "None", RANDOM],
  ["random.random()", "random.random()", "float", RANDOM],
  ["random.uniform(a: number, b: number)", "random.uniform($a, $b)", "float", RANDOM],
  ["random.gauss(mu: number, sigma: number)", "random.gauss($mu, $sigma)", "float", RANDOM],
  [
    "random.randint(a: int, b: int)",
    "random.randint($a, $b)",
    ({ a }) => ({ is: "int", natural: a.kind.natural }),
    RANDOM,
  ],
  [
    "random.randrange(start: int, stop?: int)",
    ({ stop }) => (stop ? "random.randint($start, $stop - 1)" : "random.randint(0, $start - 1)"),
    "int",
    RANDOM,
  ],
  ["random.choice(seq: iterable<any>)", "random.choice($seq)", "item<$seq>", RANDOM],
  [
    "random.sample(population: iterable<any>, k: int)",
    "random.sample($population, $k)",
    "list<item<$population>>",
    RANDOM,
  ],
  [
    "random.shuffle(x: list<any>)",
    ({ x }) => (x.code.startsWith("[...") ? null : "random.shuffle($x)"),
    "None",
    { random: true, changes: "x" },
  ],

  ...["time", "perf_counter"].map((name): Entry => [
    `time.${name}()`,
    "performance.now() / 1000",
    "float",
  ]),
  ["time.sleep(~seconds: number)", ""],
  ["datetime.datetime.now()", "performance.now() / 1000", "datetime"],
  ["datetime.__sub__(other: datetime)", "$self - $other", "timedelta"],
  ["timedelta.total_seconds()", "$self", "float"],

  [
    "itertools.product(*lists: items<any>)",
    "product($lists)",
    ({ lists: { items, code } }) =>
      listOf(
        code.startsWith("...")
          ? { ...listOf(itemOf(items![0].kind)), frozen: true }
          : tupleOf(...items!.map(({ kind }) => itemOf(kind))),
      ),
  ],
  [
    "itertools.combinations(items: items<any>, r: int)",
    "combinations($items, $r)",
    ({ items }) => listOf({ ...listOf(itemOf(items.kind)), frozen: true }),
  ],
  [
    "itertools.chain.from_iterable(lists: iterable<iterable<any>>)",
    "$lists.flat()",
    "list<item<item<$lists>>>",
  ],
  [
    `collections.Counter(items?: items<${KEY}>)`,
    "new Counter($items)",
    ({ items }) => ({
      is: "map",
      of: [items ? itemOf(items.kind) : { is: "never" }, { is: "int" }],
    }),
  ],
  [
    'collections.defaultdict(factory: "int"|"float"|"list")',
    ({ factory }) =>
      `new DefaultMap<any, any>(() => ${DEFAULTS[factory.kind.literal as string][0]})`,
    ({ factory }) => `map<never, ${DEFAULTS[factory.kind.literal as string][1]}>`,
  ],
  ["collections.OrderedDict()", "new Map()", "map<never, never>"],
  ["copy.deepcopy(x: number|str|bool)", "$x", "$x"],
  ["copy.deepcopy(x: array)", "$x.copy()", like("x")],
  [
    "copy.deepcopy(x: list<any>)",
    ({ x }) =>
      isFlat(x.kind)
        ? "[...$x]"
        : x.kind.of![0].is === "array"
          ? "$x.map((item) => item.copy())"
          : x.kind.of!.every((row) => row.is === "list" && isFlat(row))
            ? "$x.map((row) => [...row])"
            : null,
    "$x",
  ],
  [
    "copy.deepcopy(x: record<array>)",
    "Object.fromEntries(Object.entries($x).map(([key, value]) => [key, value.copy()]))",
    "$x",
  ],
  ["copy.copy(x: array)", "$x.copy()", like("x")],
  [
    "tqdm.tqdm(items: iterable<any>, *, ~desc?: any, ~total?: any, ~leave?: any)",
    "$items",
    "$items",
  ],

  // These change no result.
  ...[
    "sys.path.append",
    "sys.path.insert",
    "sys.stdout.flush",
    "warnings.filterwarnings",
    "warnings.simplefilter",
    "IPython.display.clear_output",
  ].map((name): Entry => [`${name}(*ignored: any, **options: any)`, ""]),
  ["warnings.catch_warnings()", "", "Context"],
  ["Context.__enter__()", "", "Context"],
  ["warnings.warn(message: str)", "console.warn($message)"],
  ["sys.stdout.write(text: str)", "process.stdout.write($text)"],
];
