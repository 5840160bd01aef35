// Synthetic problems in which only some of the features matter.
import { Matrix } from "../../array/matrix";
import { asArray, type NDArray } from "../../array/ndarray";
import { hstack, vstack } from "../../array/np/joining";
import { type RandomState, streamFor } from "../../array/np/random";
import { range, sum, toNumbers } from "../../array/vector";
import { checkOptions, finite, integerFrom, listOf, nonNegative } from "../../core/options";
import {
  evenParts,
  EXAMPLE_RULES,
  type ExampleOptions,
  type Examples,
  examples,
  labelsOf,
} from "./examples";

export interface RegressionOptions extends ExampleOptions {
  /** Default: 100. */
  features?: number;
  /** The number of features with a weight other than 0. Default: 10. */
  informative?: number;
  /** The intercept. Default: 0. */
  bias?: number;
  /** The standard deviation of the Gaussian noise in y. Default: 0. */
  noise?: number;
}

/**
 * Draws a linear regression problem, with the same numbers as scikit-learn's `make_regression`. It
 * returns `[X, y]`, which also has the true `weights`.
 * @example makeRegression({ samples: 50, features: 3, seed: 0 }).weights.shape // [3]
 */
export function makeRegression(options: RegressionOptions = {}): Examples & { weights: NDArray } {
  checkOptions("makeRegression", options, {
    ...EXAMPLE_RULES,
    features: integerFrom(1),
    informative: integerFrom(0),
    bias: finite,
    noise: nonNegative,
  });
  const { samples = 100, features = 100, informative = 10, bias = 0, noise = 0 } = options;
  const random = streamFor(options.seed);
  const X = random.randn(samples, features);
  const weights = asArray(range(features).map((j) => (j < informative ? 100 * random.rand() : 0)));
  let y = X.matmul(weights).add(bias);
  if (noise > 0) y = y.add(random.randn(samples).mul(noise));
  if (options.shuffle === false) return Object.assign(examples(X, y), { weights });
  const [rows, columns] = [random.permutation(samples), random.permutation(features)];
  return Object.assign(examples(X.at(":", columns), y, rows), { weights: weights.at(columns) });
}

export interface ClassificationOptions extends ExampleOptions {
  /** Default: 20. */
  features?: number;
  /** The number of features in which the classes differ. Default: 2. */
  informative?: number;
  /** The number of linear combinations of those. Default: 2. The other features are noise. */
  redundant?: number;
  /** Default: 2. */
  classes?: number;
  /** Default: 2. */
  clustersPerClass?: number;
  /** Each class's share of the rows. The last may be left out. Default: equal shares. */
  weights?: readonly number[];
  /** The share of the labels that are replaced at random. Default: 0.01. */
  flipY?: number;
  /** Half the side of the hypercube at whose corners the clusters lie. Default: 1. */
  classSep?: number;
}

/** `count` different numbers below `limit`. scikit-learn picks its method by their ratio. */
function distinctNumbers(random: RandomState, limit: number, count: number): number[] {
  const ratio = count / limit;
  if (ratio > 0.01 && ratio < 0.99) return toNumbers(random.permutation(limit)).slice(0, count);
  if (ratio <= 0.01) {
    const drawn = new Set<number>();
    while (drawn.size < count) drawn.add(random.randint(limit));
    return [...drawn];
  }
  const reservoir = range(count);
  for (let next = count; next < limit; next++) {
    const place = random.randint(next + 1);
    if (place < count) reservoir[place] = next;
  }
  return reservoir;
}

const CORNER_BITS = 30;

/** Different corners of a hypercube, as rows of 0 and 1. */
function corners(random: RandomState, count: number, dimensions: number): Matrix {
  const bits = Math.min(dimensions, CORNER_BITS);
  const first = range(count).map(() => range(dimensions - bits).map(() => random.randint(2)));
  const rows = distinctNumbers(random, 2 ** bits, count).map((number, k) => [
    ...first[k],
    ...range(bits).map((j) => (number >> (bits - 1 - j)) & 1),
  ]);
  return Matrix.from(rows);
}

/** The number of rows in each cluster. Cluster k belongs to the class k modulo the number of classes. */
function clusterSizes(samples: number, shares: number[], clustersPerClass: number): number[] {
  const sizes = range(shares.length * clustersPerClass).map((k) =>
    Math.floor((samples * shares[k % shares.length]) / clustersPerClass),
  );
  const rest = evenParts(samples - sum(sizes), sizes.length);
  return sizes.map((size, k) => size + rest[k]);
}

/**
 * Draws a classification problem, with the same numbers as scikit-learn's `make_classification`.
 * @example makeClassification({ samples: 200, weights: [0.9], flipY: 0, seed: 0 }).y.sum() // 19
 */
export function makeClassification(options: ClassificationOptions = {}): Examples {
  checkOptions("makeClassification", options, {
    ...EXAMPLE_RULES,
    features: integerFrom(1),
    informative: integerFrom(1),
    redundant: integerFrom(0),
    classes: integerFrom(1),
    clustersPerClass: integerFrom(1),
    weights: listOf(nonNegative),
    flipY: nonNegative,
    classSep: nonNegative,
  });
  const { samples = 100, features = 20, informative = 2, redundant = 2, classes = 2 } = options;
  const { clustersPerClass = 2, flipY = 0.01, classSep = 1 } = options;
  const clusters = classes * clustersPerClass;
  if (informative + redundant > features) {
    throw new RangeError(
      `makeClassification: ${informative} informative and ${redundant} redundant features are more than ${features}. Pass { redundant: 0 }, or more features.`,
    );
  }
  if (clusters > 2 ** informative) {
    throw new RangeError(
      `makeClassification: ${clusters} clusters need ${Math.ceil(Math.log2(clusters))} informative features or more.`,
    );
  }
  const shares = [...(options.weights ?? range(classes).map(() => 1 / classes))];
  if (shares.length === classes - 1) shares.push(1 - sum(shares));
  if (shares.length !== classes || sum(shares) > 1 + 1e-9 || shares.at(-1)! < 0) {
    throw new RangeError(`makeClassification: weights must be ${classes} shares that add up to 1.`);
  }

  const random = streamFor(options.seed);
  const mixing = (cols: number): NDArray => random.rand(informative, cols).mul(2).sub(1);
  const sizes = clusterSizes(samples, shares, clustersPerClass);
  const centres = corners(random, clusters, informative)
    .mul(2 * classSep)
    .sub(classSep);
  const noise = random.randn(samples, informative);
  let end = 0;
  const signal = vstack(
    sizes.map((size, k) => {
      end += size;
      return noise
        .at(`${end - size}:${end}`)
        .matmul(mixing(informative))
        .add(centres.at([k]));
    }),
  );
  const combinations = signal.matmul(mixing(redundant));
  const X = hstack([
    signal,
    combinations,
    random.randn(samples, features - informative - redundant),
  ]);
  const isFlipped = random.rand(samples).lt(flipY).data;
  const labels = toNumbers(labelsOf(sizes));
  const y = asArray(labels.map((k, i) => (isFlipped[i] ? random.randint(classes) : k % classes)));
  if (options.shuffle === false) return examples(X, y);
  const [rows, columns] = [random.permutation(samples), random.permutation(features)];
  return examples(X.at(":", columns), y, rows);
}
