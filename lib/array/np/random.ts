// np.random: for a seed, the numbers that NumPy's np.random.seed and RandomState give.
import {
  anything,
  checkOptions,
  checkValue,
  finite,
  integerFrom,
  nonNegative,
  rule,
} from "../../core/options";
import { type ArrayInput } from "../convert";
import { shapeText } from "../loops/block";
import { asArray, type NDArray } from "../ndarray";
import { binomial, poisson } from "./counts";
import { covarianceRoot } from "./covariance-root";
import { type ShapeInput, toShape } from "./create";
import { draw, plan, unfilled } from "./draw";
import { Generator } from "./generator";
import { named } from "./named";
import { Sampler, type Size } from "./sampler";
import { Twister } from "./twister";

const seedRule = rule(
  "a whole number from 0 to 2³² − 1",
  (seed) => typeof seed === "number" && seed >>> 0 === seed,
);
const probability = rule("between 0 and 1", (p) => typeof p === "number" && p >= 0 && p <= 1);

/** A stream of random numbers of its own: `new np.random.RandomState(seed)`. */
export class RandomState extends Sampler {
  /** @internal */
  protected source!: Twister;

  constructor(seed = 0) {
    super();
    this.seed(seed);
  }

  /** Restarts the stream, which then gives NumPy's numbers for that seed. It starts at seed 0. */
  seed(seed: number): void {
    checkValue("The seed", seed, seedRule);
    this.source = new Twister(seed);
  }

  /** Uniform on [0, 1): one number, or an array with the given lengths. */
  rand(): number;
  rand(...shape: number[]): NDArray;
  rand(...shape: number[]): number | NDArray {
    const { source } = this;
    if (shape.length === 0) return source.uniform();
    const result = unfilled("rand", shape.flat());
    for (let i = 0, { data } = result; i < data.length; i++) data[i] = source.uniform();
    return result;
  }

  /** Standard Gaussian: one number, or an array with the given lengths. */
  randn(): number;
  randn(...shape: number[]): NDArray;
  randn(...shape: number[]): number | NDArray {
    const { source } = this;
    if (shape.length === 0) return source.gaussian();
    const result = unfilled("randn", shape.flat());
    source.gaussians(result.data);
    return result;
  }

  /** Standard Gaussian: one number, or an array of the given size. */
  standardNormal(): number;
  standardNormal(size: Size): NDArray;
  standardNormal(...given: unknown[]): number | NDArray {
    return draw("standardNormal", [], given, () => this.source.gaussian());
  }

  /** Gaussian with mean `loc` and standard deviation `scale`: one number, or an array. */
  normal(loc?: number, scale?: number): number;
  normal(options: { loc?: number; scale?: number; size: ShapeInput }): NDArray;
  normal(loc: ArrayInput, scale: ArrayInput, size?: Size): NDArray;
  normal(...given: unknown[]): number | NDArray {
    const { values, result } = plan(
      "normal",
      [
        ["loc", finite, 0],
        ["scale", nonNegative, 1],
      ],
      given,
    );
    const [loc, scale] = values;
    if (!result) return (loc as number) + (scale as number) * this.source.gaussian();
    this.source.gaussians(result.data);
    return result.mul(scale).add(loc);
  }

  /** Exponential with mean `scale`: one number, or an array. */
  exponential(scale?: number): number;
  exponential(scale: ArrayInput, size?: Size): NDArray;
  exponential(...given: unknown[]): number | NDArray {
    return draw(
      "exponential",
      [["scale", nonNegative, 1]],
      given,
      (scale) => scale * this.source.exponential(),
    );
  }

  /** The number of successes in n trials that each have the probability p: one number, or an array. */
  binomial(n: number, p: number): number;
  binomial(n: ArrayInput, p: ArrayInput, size?: Size): NDArray;
  binomial(...given: unknown[]): number | NDArray {
    return draw(
      "binomial",
      [
        ["n", integerFrom(0)],
        ["p", probability],
      ],
      given,
      (n, p) => binomial(this.source, n, p),
    );
  }

  /** A Poisson count with mean `lam`: one number, or an array. */
  poisson(lam?: number): number;
  poisson(lam: ArrayInput, size?: Size): NDArray;
  poisson(...given: unknown[]): number | NDArray {
    return draw("poisson", [["lam", nonNegative, 1]], given, (lam) => poisson(this.source, lam));
  }

  /** A whole number from `low` up to, but without, `high`; or below the one number given. */
  randint(low: number, high?: number): number;
  randint(high: number, size: { size: ShapeInput }): NDArray;
  randint(low: number, high: number | null, size: Size): NDArray;
  randint(...given: unknown[]): number | NDArray {
    // The commonest call, in a loop over samples, skips the general path.
    const [first] = given;
    if (given.length === 1 && Number.isSafeInteger(first) && (first as number) > 0)
      return this.source.upTo((first as number) - 1);
    return this.wholeNumbers("randint", given);
  }

  /** Gaussian vectors with the given mean and covariance, as the rows of an array. */
  multivariateNormal(mean: ArrayInput, cov: ArrayInput, size?: Size): NDArray;
  multivariateNormal(mean: ArrayInput, cov: ArrayInput, ...given: unknown[]): NDArray {
    const [centre, root] = [asArray(mean), covarianceRoot(asArray(cov))];
    if (centre.ndim !== 1 || centre.size !== root.rows) {
      throw new RangeError(
        `multivariateNormal: a mean of ${shapeText(centre.shape)} does not fit a covariance of ${shapeText(root.shape)}.`,
      );
    }
    const options = named<{ size?: ShapeInput }>("multivariateNormal", ["size"], given);
    checkOptions("multivariateNormal", options, { size: anything });
    return this.randn(...toShape("multivariateNormal", options.size ?? []), centre.size)
      .matmul(root)
      .add(centre);
  }

  /** @internal */
  protected below(count: number): number {
    return this.source.upTo(count - 1);
  }

  /** @internal */
  protected sample(size: number, count: number): Float64Array {
    return this.permutation(count).data.subarray(0, size);
  }
}

let isSeeded = false;

class SharedState extends RandomState {
  /** A stream of random numbers of its own: `new np.random.RandomState(seed)`. */
  readonly RandomState = RandomState;

  /** A stream of its own, with the numbers of NumPy's `default_rng(seed)`. It has no Gaussian numbers. */
  readonly defaultRng = (seed = 0): Generator => new Generator(seed);

  constructor() {
    super();
    // So that `const { randn } = np.random` works.
    for (const name of [Sampler, RandomState].flatMap(({ prototype }) =>
      Object.getOwnPropertyNames(prototype),
    )) {
      if (name !== "constructor")
        Reflect.set(this, name, Reflect.get(Object(this), name).bind(this));
    }
    isSeeded = false;
  }

  /** Restarts the stream, which then gives NumPy's numbers for that seed. It starts at seed 0. */
  override seed(seed: number): void {
    super.seed(seed);
    isSeeded = true;
  }
}

/** Random numbers. After `np.random.seed(n)` they are the ones that NumPy gives. */
export const random = new SharedState();

/**
 * The stream for a `seed` option. Without a seed it is the shared stream once `np.random.seed` has
 * been called, as in scikit-learn. Until then it is a new stream with seed 0, so that a call repeats.
 */
export function streamFor(seed?: number): RandomState {
  return seed === undefined && isSeeded ? random : new RandomState(seed);
}
