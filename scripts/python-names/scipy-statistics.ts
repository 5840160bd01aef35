// The names of SciPy's special functions, and of its statistics of samples.
import type { Entry, Names } from "./entry";
import { entrywise, like } from "./numpy/rules";

const fields = (owner: string, names: string): Entry[] => [
  ...names.split(" ").map((name): Entry => [`${owner}.${name}`, `$self.${name}`, "float"]),
  [`${owner}.__iter__()`, "$self", "list<float>"],
  [`${owner}.__getitem__(index: natural)`, "$self[$index]", "float"],
];

export const SCIPY_STATISTICS: Names = {
  entries: [
    ..."gamma gammaln erf logit factorial"
      .split(" ")
      .map((name): Entry => [
        `scipy.special.${name}(x: arraylike)`,
        `special.${name}($x)`,
        entrywise("float", "x"),
      ]),
    ["scipy.special.comb(N: int, k: int)", "special.comb($N, $k)", "float"],

    [
      "scipy.stats.zscore(a: array, axis?: int, ddof?: int)",
      "stats.zscore($a, { axis: $axis, ddof: $ddof })",
      like("a", 0, "float"),
    ],
    [
      "scipy.stats.entropy(pk: arraylike, *, base?: number)",
      "stats.entropy($pk, $keywords)",
      "float",
    ],
    [
      "scipy.stats.linregress(x: arraylike, y: arraylike)",
      "stats.linregress($x, $y)",
      "LinregressResult",
    ],
    ["scipy.stats.pearsonr(x: arraylike, y: arraylike)", "stats.pearsonr($x, $y)", "TestResult"],
    [
      "scipy.stats.ttest_1samp(a: arraylike, popmean: number)",
      "stats.ttest1samp($a, $popmean)",
      "TestResult",
    ],
    [
      "scipy.stats.ttest_ind(a: arraylike, b: arraylike, *, equal_var?: bool)",
      "stats.ttestInd($a, $b, $keywords)",
      "TestResult",
    ],
    ...fields("LinregressResult", "slope intercept rvalue pvalue stderr"),
    ...fields("TestResult", "statistic pvalue"),
  ],
  classes: { LinregressResult: {}, TestResult: {} },
};
