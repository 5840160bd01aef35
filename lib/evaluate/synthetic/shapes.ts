// Synthetic classes with shapes that can be seen in a scatter plot.
import { Matrix, type MatrixLike } from "../../array/matrix";
import { vstack } from "../../array/np/joining";
import { streamFor } from "../../array/np/random";
import {
  anything,
  checkOptions,
  checkValue,
  finite,
  integerFrom,
  listOf,
  nonNegative,
  type Rule,
  rule,
} from "../../core/options";
import { trainingMatrix } from "../../models/input";
import {
  evenParts,
  EXAMPLE_RULES,
  type ExampleOptions,
  type Examples,
  examples,
  labelsOf,
} from "./examples";

export interface BlobOptions extends Omit<ExampleOptions, "samples"> {
  /** The number of rows, which is 100 by default, or a list with that of each blob. */
  samples?: number | readonly number[];
  /** Default: 2. */
  features?: number;
  /** The number of blobs, which is 3 by default, or a row for each one's centre. */
  centers?: number | MatrixLike;
  /** The standard deviation, which is 1 by default, or a list with that of each blob. */
  clusterStd?: number | readonly number[];
  /** The range from which the centres are drawn. Default: [−10, 10]. */
  centerBox?: readonly number[];
}

function oneOrEach(entry: Rule): Rule {
  return (value) => (Array.isArray(value) ? listOf(entry)(value) : entry(value));
}

/**
 * Draws Gaussian blobs, with the same numbers as scikit-learn's `make_blobs`. It returns `[X, y]`,
 * where y holds each row's blob.
 * @example makeBlobs({ samples: 6, centers: 2, seed: 0 }).y // [1, 1, 0, 0, 1, 0]
 */
export function makeBlobs(options: BlobOptions = {}): Examples {
  checkOptions("makeBlobs", options, {
    ...EXAMPLE_RULES,
    samples: oneOrEach(integerFrom(1)),
    features: integerFrom(1),
    centers: anything,
    clusterStd: oneOrEach(nonNegative),
    centerBox: rule("[low, high]", (box) => !listOf(finite)(box) && (box as number[]).length === 2),
  });
  const { samples = 100, features = 2, clusterStd = 1, centerBox = [-10, 10] } = options;
  const { centers = typeof samples === "number" ? 3 : samples.length, shuffle = true } = options;
  const random = streamFor(options.seed);
  if (typeof centers !== "object") checkValue("makeBlobs: centers", centers, integerFrom(1));
  const means =
    typeof centers === "number"
      ? random.uniform(centerBox[0], centerBox[1], [centers, features])
      : trainingMatrix("makeBlobs", centers);
  const sizes = typeof samples === "number" ? evenParts(samples, means.rows) : samples;
  const spreads = typeof clusterStd === "number" ? sizes.map(() => clusterStd) : clusterStd;
  if (sizes.length !== means.rows || spreads.length !== means.rows) {
    throw new RangeError(
      `makeBlobs: a list for samples or clusterStd needs one entry for each of the ${means.rows} centers.`,
    );
  }
  const X = vstack(
    sizes.map((size, k) =>
      random
        .randn(size, means.cols)
        .mul(spreads[k])
        .add(means.at([k])),
    ),
  );
  const y = labelsOf(sizes);
  return examples(X, y, shuffle ? random.permutation(X.rows) : undefined);
}

export interface CurveOptions extends ExampleOptions {
  /** The standard deviation of the Gaussian noise that is added to each entry. Default: none. */
  noise?: number;
}

/** Gives the point number i of the `count` points on a curve. */
type Curve = (i: number, count: number) => [x: number, y: number];

/** Half of the rows lie on each curve, and have its number as their class. */
function onTwoCurves(curves: Curve[], options: CurveOptions): Examples {
  const { samples = 100, shuffle = true, noise, seed } = options;
  const sizes = evenParts(samples, 2).reverse();
  const points = Matrix.zeros(samples, 2);
  const { data } = points;
  curves.forEach((curve, k) => {
    for (let i = 0; i < sizes[k]; i++) data.set(curve(i, sizes[k]), 2 * (k * sizes[0] + i));
  });
  const random = streamFor(seed);
  const order = shuffle ? random.permutation(samples) : undefined;
  const { X, y } = examples(points, labelsOf(sizes), order);
  return examples(noise === undefined ? X : X.add(random.randn(samples, 2).mul(noise)), y);
}

/**
 * Draws two interleaved half circles, with the same numbers as scikit-learn's `make_moons`.
 * @example makeMoons({ samples: 200, noise: 0.1, seed: 0 }).X.shape // [200, 2]
 */
export function makeMoons(options: CurveOptions = {}): Examples {
  checkOptions("makeMoons", options, { ...EXAMPLE_RULES, noise: nonNegative });
  const upper: Curve = (i, count) => {
    const angle = (Math.PI * i) / Math.max(1, count - 1);
    return [Math.cos(angle), Math.sin(angle)];
  };
  const lower: Curve = (i, count) => {
    const [x, y] = upper(i, count);
    return [1 - x, 0.5 - y];
  };
  return onTwoCurves([upper, lower], options);
}

/**
 * Draws a circle inside a circle, with the same numbers as scikit-learn's `make_circles`. The inner
 * one has the radius `factor`, which is 0.8 by default.
 * @example makeCircles({ factor: 0.5, shuffle: false }).X.at(50) // [0.5, 0]
 */
export function makeCircles(options: CurveOptions & { factor?: number } = {}): Examples {
  checkOptions("makeCircles", options, {
    ...EXAMPLE_RULES,
    noise: nonNegative,
    factor: rule("a number from 0 to below 1", (x) => typeof x === "number" && x >= 0 && x < 1),
  });
  const circle =
    (radius: number): Curve =>
    (i, count) => {
      const angle = (2 * Math.PI * i) / count;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    };
  return onTwoCurves([circle(1), circle(options.factor ?? 0.8)], options);
}
