// The names of NumPy.
import type { Names } from "../entry";
import { ARITHMETIC } from "./arithmetic";
import { CREATE } from "./create";
import { JOINING } from "./joining";
import { LINALG } from "./linalg";
import { RANDOM_NUMBERS } from "./random";
import { SHAPING } from "./shaping";

const SYNONYMS = {
  absolute: "abs",
  fabs: "abs",
  amax: "max",
  amin: "min",
  around: "round",
  rint: "round",
  true_divide: "divide",
  remainder: "mod",
  product: "prod",
  trapz: "trapezoid",
  radians: "deg2rad",
  degrees: "rad2deg",
  row_stack: "vstack",
  in1d: "isin",
  Inf: "inf",
  infty: "inf",
  NaN: "nan",
  ascontiguousarray: "asarray",
  "testing.assert_equal": "testing.assert_array_equal",
};

export const NUMPY: Names = {
  entries: [...CREATE, ...ARITHMETIC, ...SHAPING, ...JOINING, ...LINALG, ...RANDOM_NUMBERS],
  classes: {
    RandomState: { extends: "Sampler", type: "InstanceType<typeof np.random.RandomState>" },
    Generator: { extends: "Sampler", type: "ReturnType<typeof np.random.defaultRng>" },
    poly1d: { type: "NDArray" },
  },
  aliases: Object.fromEntries(
    Object.entries(SYNONYMS).map(([name, usual]) => [`numpy.${name}`, `numpy.${usual}`]),
  ),
};
