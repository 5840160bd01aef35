// The names of SciPy.
import { arrayKind, broadcast, rankOf, withAxes } from "./array-kinds";
import type { Arguments, Entry, Names } from "./entry";
import type { Kind } from "./kinds";
import { reduction } from "./numpy/arithmetic";
import { entrywise, like, SHAPE, shaped } from "./numpy/rules";

const DISTRIBUTIONS =
  "norm t chi2 f beta gamma expon uniform laplace binom bernoulli poisson".split(" ");
const PARAMETERS =
  `*shapes: arraylike, ${"loc scale df dfn dfd a b n p mu".replace(/\w+ ?/g, (name) => `${name.trim()}?: arraylike, `)}`.slice(
    0,
    -2,
  );
const BORDER = 'mode?: "reflect"|"mirror"|"nearest"|"wrap"|"constant", cval?: number';
const METRIC =
  '"euclidean"|"sqeuclidean"|"cityblock"|"chebyshev"|"minkowski"|"hamming"|"cosine"|"correlation"';

/** The parameters broadcast against each other. A frozen distribution's may be arrays too. */
function pointwise({ self, shapes, ...others }: Arguments): Kind {
  const given = [...(shapes?.items ?? []), ...Object.values(others)].map(({ kind }) => kind);
  return broadcast([...given, ...(self.kind.of ?? [])], "float");
}

/** SciPy rounds these results for an array of integers. */
const onFloats =
  (template: string) =>
  ({ input }: Arguments): string | null =>
    input.kind.dtype && input.kind.dtype !== "float" ? null : template;

const COST = "function<vector, any>";
const SMOOTH = '"BFGS"|"L-BFGS-B"|"CG"|"TNC"|"Newton-CG"|"SLSQP"|None';

export const SCIPY: Names = {
  entries: [
    ["scipy.io.loadmat(file_name: str)", "readMat($file_name)", "record<matrix>"],
    ["scipy.special.expit(x: arraylike)", "np.expit($x)", entrywise("float", "x")],
    [
      "scipy.special.softmax(x: arraylike, axis?: int)",
      "np.softmax($x, $axis)",
      like("x", 0, "float"),
    ],
    ...reduction("scipy.special.logsumexp", "np.logsumexp($a, ", "float"),

    [
      "scipy.linalg.cholesky(a: arraylike, lower?: bool)",
      ({ lower }) =>
        lower && lower.kind.literal === undefined
          ? null
          : `np.linalg.cholesky($a)${lower?.kind.literal ? "" : ".T.copy()"}`,
      "float matrix",
    ],
    [
      `scipy.spatial.distance.cdist(XA: arraylike, XB: arraylike, metric?: ${METRIC}, *, p?: number)`,
      "cdist($XA, $XB, { metric: $metric, p: $p })",
      "float matrix",
    ],
    [
      `scipy.spatial.distance.pdist(X: arraylike, metric?: ${METRIC})`,
      "pdist($X, $metric)",
      "float vector",
    ],
    ["scipy.spatial.distance.squareform(X: vector)", "squareform($X)", "float matrix"],
    [
      "scipy.spatial.distance.euclidean(u: arraylike, v: arraylike)",
      "np.linalg.norm(np.subtract($u, $v))",
      "float",
    ],
    [
      `scipy.ndimage.gaussian_filter(input: array, sigma: arraylike, *, ${BORDER})`,
      onFloats("ndimage.gaussianFilter($input, $sigma, $keywords)"),
      like("input", 0, "float"),
    ],
    [
      `scipy.ndimage.uniform_filter(input: array, size: arraylike = 3, *, ${BORDER})`,
      onFloats("ndimage.uniformFilter($input, $size, $keywords)"),
      like("input", 0, "float"),
    ],
    ...["convolve", "correlate"].map((name): Entry => [
      `scipy.ndimage.${name}(input: array, weights: arraylike, *, ${BORDER})`,
      onFloats(`ndimage.${name}($input, $weights, $keywords)`),
      like("input", 0, "float"),
    ]),
    [
      "scipy.ndimage.rotate(input: array, angle: number, *, reshape?: bool, order?: 0|1|3)",
      onFloats("ndimage.rotate($input, $angle, $keywords)"),
      like("input", 0, "float"),
    ],
    [
      "scipy.ndimage.shift(input: array, shift: arraylike, *, order?: 0|1|3, cval?: number)",
      onFloats("ndimage.shift($input, $shift, $keywords)"),
      like("input", 0, "float"),
    ],

    ...DISTRIBUTIONS.map((name): Entry => [`scipy.stats.${name}`, `stats.${name}`, "Distribution"]),
    [
      `Distribution.__call__(${PARAMETERS})`,
      "$self($shapes, $keywords)",
      (args) => ({ is: "Distribution", of: [pointwise(args)] }),
    ],
    ..."pdf logpdf pmf logpmf cdf sf ppf isf"
      .split(" ")
      .map((name): Entry => [
        `Distribution.${name}(x: arraylike, ${PARAMETERS})`,
        `$self.${name}($x, $shapes, $keywords)`,
        pointwise,
      ]),
    ...["mean", "var", "std"].map((name): Entry => [
      `Distribution.${name}(${PARAMETERS})`,
      `$self.${name}($shapes, $keywords)`,
      pointwise,
    ]),
    [
      `Distribution.interval(confidence: number, ${PARAMETERS})`,
      "$self.interval($confidence, $shapes, $keywords)",
      (args) => ({ is: "tuple", of: [pointwise(args), pointwise(args)] }),
    ],
    [
      `Distribution.rvs(self: Distribution<any>, size?: ${SHAPE}, random_state?: int)`,
      ({ self }) => (self.kind.of ? "$self.rvs({ size: $size, seed: $random_state })" : undefined),
      ({ self, size }) => (size ? shaped(size, undefined) : self.kind.of![0]),
      { random: true },
    ],
    [
      `Distribution.rvs(${PARAMETERS}, size?: ${SHAPE}, random_state?: int)`,
      "$self.rvs($shapes, { ...$keywords, seed: $random_state })",
      (args) => (args.size ? shaped(args.size, undefined) : pointwise(args)),
      { random: true },
    ],
    ["scipy.stats.multivariate_normal", "stats.multivariateNormal", "MultivariateNormal"],
    [
      "MultivariateNormal.__call__(mean: arraylike, cov?: arraylike)",
      "$self($mean, $cov)",
      "MultivariateNormal",
    ],
    ...["pdf", "logpdf"].map((name): Entry => [
      `MultivariateNormal.${name}(x: arraylike, mean?: arraylike, cov?: arraylike)`,
      `$self.${name}($x, { mean: $mean, cov: $cov })`,
      ({ x }) =>
        (rankOf(x.kind) ?? 0) > 2
          ? withAxes(x.kind, -1, "float")
          : { is: "numeric", dtype: "float" },
    ]),
    [
      "MultivariateNormal.rvs(*, mean?: arraylike, cov?: arraylike, size?: int, random_state?: int)",
      "$self.rvs({ ...$keywords, seed: $random_state })",
      () => arrayKind(undefined, "float"),
      { random: true },
    ],

    // Every smooth method becomes L-BFGS, which finds the same minimum by other steps.
    [
      `scipy.optimize.minimize(fun: ${COST}, x0: arraylike, *, ~method?: ${SMOOTH}, jac?: True|${COST}, ~tol?: number, options?: record<any>)`,
      ({ jac, options }) => {
        const limit =
          options?.kind.fields &&
          ["maxiter", "maxfun"].find((name) => name in options.kind.fields!);
        return `minimize($fun, np.ravel($x0), { ${jac?.kind.is === "function" ? "gradient: $jac, " : ""}${limit ? `maxIterations: $options.${limit}` : ""} })`;
      },
      "OptimizeResult",
    ],
    ["OptimizeResult.x", "$self.x", "float vector"],
    ["OptimizeResult.fun", "$self.value", "float"],
    ["OptimizeResult.success", "$self.converged", "bool"],
    ['OptimizeResult.__getitem__(~key: "x")', "$self.x", "float vector"],
    ...["fmin_cg", "fmin_bfgs"].map((name): Entry => [
      `scipy.optimize.${name}(f: ${COST}, x0: arraylike, fprime?: ${COST}, *, maxiter?: int, ~disp?: any)`,
      "minimize($f, np.ravel($x0), { gradient: $fprime, maxIterations: $maxiter }).x",
      "float vector",
    ]),
  ],
  classes: { OptimizeResult: { type: "Minimum" } },
  aliases: Object.fromEntries([
    ...["inv", "det", "solve", "eigh", "eigvalsh", "svd", "norm", "pinv", "lstsq"].map((name) => [
      `scipy.linalg.${name}`,
      `numpy.linalg.${name}`,
    ]),
  ]),
};
