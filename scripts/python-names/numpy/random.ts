// `numpy.random`, which is itself a RandomState, and the Generator. Seeds give NumPy's numbers.
import { arrayKind, broadcast, dtypeOf, withAxes } from "../array-kinds";
import type { Arguments, Entry } from "../entry";
import { type Dtype, isNumber, type Kind } from "../kinds";
import { axesIn, camel, SHAPE, shaped } from "./rules";

const RANDOM = { random: true };

/** Each with its parameters before the size, and their defaults. */
const DISTRIBUTIONS: [name: string, parameters: string[], dtype?: Dtype][] = [
  ["random", []],
  ["standard_normal", []],
  ["uniform", ["low = 0", "high = 1"]],
  ["normal", ["loc = 0", "scale = 1"]],
  ["lognormal", ["mean = 0", "sigma = 1"]],
  ["laplace", ["loc = 0", "scale = 1"]],
  ["exponential", ["scale = 1"]],
  ["gamma", ["shape", "scale = 1"]],
  ["beta", ["a", "b"]],
  ["chisquare", ["df"]],
  ["standard_t", ["df"]],
  ["binomial", ["n", "p"], "int"],
  ["poisson", ["lam = 1"], "int"],
];

function distribution([name, parameters, dtype = "float"]: (typeof DISTRIBUTIONS)[number]): Entry {
  const names = parameters.map((text) => text.split(" ")[0]);
  const signature = [
    ...parameters.map((text) => text.replace(/^\w+/, "$&: arraylike")),
    `size?: ${SHAPE}`,
  ];
  return [
    `Sampler.${name}(${signature.join(", ")})`,
    `$self.${camel(name)}(${[...names, "size"].map((one) => `$${one}`).join(", ")})`,
    (args) =>
      args.size
        ? shaped(args.size, dtype)
        : broadcast(
            names.flatMap((one) => args[one]?.kind ?? []),
            dtype,
          ),
    RANDOM,
  ];
}

function integers(python: string, method: string): Entry[] {
  const result = ({ low, high, size }: Arguments): Kind =>
    size ? shaped(size, "int") : { is: "int", natural: !high || low.kind.natural };
  return [
    [
      `${python}(low: number, high: number, size?: ${SHAPE})`,
      `$self.${method}($low, $high, $size)`,
      result,
      RANDOM,
    ],
    [
      `${python}(low: number, ~high?: None, size?: ${SHAPE})`,
      `$self.${method}($low, { size: $size })`,
      result,
      RANDOM,
    ],
  ];
}

const perRow = ({ size }: Arguments, dtype: Dtype): Kind =>
  arrayKind(size ? axesIn(size) && axesIn(size)! + 1 : 1, dtype);
const drawnFrom = ({ a }: Arguments): Dtype | undefined =>
  isNumber(a.kind) ? "int" : dtypeOf(a.kind);

export const RANDOM_NUMBERS: Entry[] = [
  ["numpy.random", "np.random", "RandomState"],
  ["numpy.random.RandomState(seed: int)", "new np.random.RandomState($seed)", "RandomState"],
  ["numpy.random.default_rng(seed?: int)", "np.random.defaultRng($seed)", "Generator"],
  ["RandomState.seed(seed: int)", "$self.seed($seed)", "None", RANDOM],
  ["RandomState.get_state()", "$self.getState()", "RandomSnapshot", RANDOM],
  ["RandomState.set_state(state: RandomSnapshot)", "$self.setState($state)", "None", RANDOM],
  ...["rand", "randn"].map((name): Entry => [
    `RandomState.${name}(*shape: int)`,
    `$self.${name}($shape)`,
    ({ shape }) =>
      !shape.code ? "float" : shape.code.includes("...") ? "float array" : shaped(shape, "float"),
    RANDOM,
  ]),
  ...["random_sample", "sample"].map((name): Entry => [
    `RandomState.${name}(size?: ${SHAPE})`,
    "$self.random($size)",
    ({ size }) => (size ? shaped(size, "float") : "float"),
    RANDOM,
  ]),
  ...integers("RandomState.randint", "randint"),
  ...integers("Generator.integers", "integers"),
  ...DISTRIBUTIONS.map(distribution),
  [
    `Sampler.multivariate_normal(mean: arraylike, cov: arraylike, size?: ${SHAPE})`,
    "$self.multivariateNormal($mean, $cov, $size)",
    (args) => perRow(args, "float"),
    RANDOM,
  ],
  [
    `Sampler.multinomial(n: int, pvals: arraylike, size?: ${SHAPE})`,
    "$self.multinomial($n, $pvals, $size)",
    (args) => perRow(args, "int"),
    RANDOM,
  ],
  [
    `Sampler.dirichlet(alpha: arraylike, size?: ${SHAPE})`,
    "$self.dirichlet($alpha, $size)",
    (args) => perRow(args, "float"),
    RANDOM,
  ],
  [
    "Sampler.permutation(x: arraylike)",
    "$self.permutation($x)",
    ({ x }) => withAxes(x.kind, 0, isNumber(x.kind) ? "int" : dtypeOf(x.kind), 1),
    RANDOM,
  ],
  [
    "Sampler.shuffle(x: array|list<any>)",
    "$self.shuffle($x)",
    "None",
    { random: true, changes: "x" },
  ],
  [
    `Sampler.choice(a: arraylike, size?: ${SHAPE}, replace?: bool, p?: arraylike)`,
    ({ size }) => `$self.choice($a, ${size ? "$size, " : ""}{ replace: $replace, p: $p })`,
    (args) =>
      args.size
        ? shaped(args.size, drawnFrom(args))
        : { is: drawnFrom(args) === "int" ? "int" : "number", natural: isNumber(args.a.kind) },
    RANDOM,
  ],
  ["Sampler.choice(a: list<str>, *, p?: arraylike)", "$self.choice($a, $keywords)", "str", RANDOM],
];
