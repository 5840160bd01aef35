import {
  boolean,
  integerFrom,
  listOf,
  nonNegative,
  oneOf,
  positive,
  rule,
} from "../../core/options";
import type { ActivationName } from "./activations";

export interface MLPOptions {
  /** The number of units in each hidden layer, or in the only one. Default: [100]. */
  hiddenLayers?: number | readonly number[];
  /** Default: "relu". */
  activation?: ActivationName;
  /** Default: "adam". On a few hundred rows, "lbfgs" is often faster and better. */
  solver?: "adam" | "sgd" | "lbfgs";
  /** The strength of the L2 penalty, as in scikit-learn. Default: 1e-4. */
  alpha?: number;
  /** Default: 200. */
  batchSize?: number;
  /** Default: 0.001. */
  learningRate?: number;
  /** For "sgd". Default: 0.9. */
  momentum?: number;
  /** The most epochs, or steps of "lbfgs". Default: 200. */
  maxIterations?: number;
  /** The smallest improvement that counts. Default: 1e-4. */
  tolerance?: number;
  /** Training stops after more than this many epochs in a row without improvement. Default: 10. */
  patience?: number;
  /** Whether to judge improvement on held-out rows, and keep the best weights. Default: false. */
  earlyStopping?: boolean;
  /** The share of the rows that `earlyStopping` holds out. Default: 0.1. */
  validationFraction?: number;
  /** Whether to shuffle the rows in each epoch. Default: true. */
  shuffle?: boolean;
  /** scikit-learn's `random_state`. Without it, training follows `np.random.seed`. */
  seed?: number;
}

export const MLP_RULES = {
  hiddenLayers: rule(
    "a list of whole numbers, such as [50, 20]",
    (given) => !listOf(integerFrom(1))([given].flat()),
  ),
  activation: oneOf("relu", "tanh", "logistic", "identity"),
  solver: oneOf("adam", "sgd", "lbfgs"),
  alpha: nonNegative,
  batchSize: integerFrom(1),
  learningRate: positive,
  momentum: rule("a number from 0 to 1", (x) => typeof x === "number" && x >= 0 && x <= 1),
  maxIterations: integerFrom(1),
  tolerance: nonNegative,
  patience: integerFrom(1),
  earlyStopping: boolean,
  validationFraction: rule("between 0 and 1", (x) => typeof x === "number" && x > 0 && x < 1),
  shuffle: boolean,
  seed: integerFrom(0),
};

const MLP_DEFAULTS = {
  hiddenLayers: [100],
  activation: "relu",
  solver: "adam",
  alpha: 1e-4,
  batchSize: 200,
  learningRate: 0.001,
  momentum: 0.9,
  maxIterations: 200,
  tolerance: 1e-4,
  patience: 10,
  earlyStopping: false,
  validationFraction: 0.1,
  shuffle: true,
} as const;

export type MLPSettings = Required<Omit<MLPOptions, "seed">> & Pick<MLPOptions, "seed">;

export function settingsOf(options: MLPOptions): MLPSettings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...MLP_DEFAULTS, ...Object.fromEntries(given) };
}
