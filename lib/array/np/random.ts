// np.random: for a seed, the numbers that NumPy's np.random.seed and RandomState give.
import {
  anything,
  boolean,
  checkOptions,
  checkValue,
  finite,
  integer,
  integerFrom,
  nonNegative,
  rule,
} from "../../core/options";
import { type ArrayInput } from "../convert";
import { shapeText } from "../loops/block";
import { placeAmong } from "../loops/order";
import { asArray, NDArray } from "../ndarray";
import { binomial, poisson } from "./counts";
import { covarianceRoot } from "./covariance-root";
import { type ShapeInput, toShape } from "./create";
import { draw, plan, unfilled } from "./draw";
import { isOptions, named } from "./named";
import { Twister } from "./twister";

/** A vector's length or a shape, alone or as `{ size }`. */
type Size = ShapeInput | { size: ShapeInput };

interface ChoiceOptions {
  /** Whether an entry can be drawn again, as by default. */
  replace?: boolean;
  /** Each entry's probability. */
  p?: ArrayInput;
}

const seedRule = rule(
  "a whole number from 0 to 2³² − 1",
  (seed) => typeof seed === "number" && seed >>> 0 === seed,
);
const probability = rule("between 0 and 1", (p) => typeof p === "number" && p >= 0 && p <= 1);

/** A stream of random numbers of its own: `new np.random.RandomState(seed)`. */
export class RandomState {
  private source!: Twister;

  constructor(seed = 0) {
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

  /** Uniform on [0, 1): one number, or an array of the given size. */
  random(): number;
  random(size: Size): NDArray;
  random(...given: unknown[]): number | NDArray {
    return draw("random", [], given, () => this.source.uniform());
  }

  /** Uniform on [low, high): one number, or an array of the given size. */
  uniform(low?: number, high?: number): number;
  uniform(size: { size: ShapeInput }): NDArray;
  uniform(low: ArrayInput, high: ArrayInput, size?: Size): NDArray;
  uniform(...given: unknown[]): number | NDArray {
    return draw(
      "uniform",
      [
        ["low", finite, 0],
        ["high", finite, 1],
      ],
      given,
      (low, high) => low + (high - low) * this.source.uniform(),
    );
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
    const [first, second] = given;
    if (given.length === 1 && Number.isSafeInteger(first) && (first as number) > 0)
      return this.source.upTo((first as number) - 1);
    if (second == null || (isOptions(second) && !("high" in second)))
      given.splice(0, second == null ? 2 : 1, 0, first);
    return draw(
      "randint",
      [
        ["low", integer],
        ["high", integer],
      ],
      given,
      (low, high) => {
        if (low < high) return low + this.source.upTo(high - low - 1);
        throw new RangeError(
          `randint: no whole number lies from ${low} up to, but without, ${high}.`,
        );
      },
    );
  }

  /** 0, 1, …, n − 1 in random order, or a copy of an array with its rows in random order. */
  permutation(input: ArrayInput): NDArray {
    if (typeof input !== "number")
      return asArray(input).at(this.permutation(asArray(input).length));
    return NDArray.wrap([input], this.source.order(toShape("permutation", input)[0]));
  }

  /** Puts a list's items, or an array's rows, in random order, in place. For a copy, see `permutation`. */
  shuffle(items: NDArray | { length: number; [index: number]: unknown }): void {
    if (items instanceof NDArray) return items.set(":", this.permutation(items));
    if (!Array.isArray(items) && !ArrayBuffer.isView(items))
      throw new TypeError("shuffle needs a list or an array.");
    const before = Array.from(items);
    this.source.order(items.length).forEach((from, i) => (items[i] = before[from]));
  }

  /** Entries of a vector, or numbers below n, drawn with replacement unless `replace` is false. */
  choice(from: ArrayInput, options?: ChoiceOptions & { size?: undefined }): number;
  choice(from: ArrayInput, options: ChoiceOptions & { size: ShapeInput }): NDArray;
  choice(from: ArrayInput, size: ShapeInput, options?: ChoiceOptions): NDArray;
  choice(from: ArrayInput, size: ShapeInput, replace: boolean, p?: ArrayInput): NDArray;
  choice(from: ArrayInput, ...given: unknown[]): number | NDArray {
    const options = named<ChoiceOptions & { size?: ShapeInput }>(
      "choice",
      ["size", "replace", "p"],
      given,
    );
    checkOptions("choice", options, { size: anything, replace: boolean, p: anything });
    const { size, replace = true, p } = options;
    const pool = typeof from === "number" ? undefined : asArray(from);
    if (pool && pool.ndim !== 1)
      throw new RangeError(
        `choice needs a vector, not ${shapeText(pool.shape)}. For rows, write X.at(np.random.choice(X.length, size)).`,
      );
    const count = pool?.size ?? (from as number);
    checkValue("choice: the number to choose from", count, integerFrom(1));
    const places = unfilled("choice", size ?? []);
    const { data } = places;
    const chances = p === undefined ? undefined : probabilities(p, count);
    const available = chances?.ne(0).sum() ?? count;
    if (!replace && data.length > available)
      throw new RangeError(
        `choice: cannot draw ${data.length} of ${available} without replacement.`,
      );
    if (chances)
      data.set(replace ? this.weighted(chances, data.length) : this.distinct(chances, data.length));
    else if (replace) for (let i = 0; i < data.length; i++) data[i] = this.source.upTo(count - 1);
    else data.set(this.permutation(count).data.subarray(0, data.length));
    const chosen = pool?.at(places) ?? places;
    return size === undefined ? chosen.item() : chosen;
  }

  private weighted(chances: NDArray, count: number): number[] {
    const running = chances.cumsum();
    const { data } = running.div(running.get(-1));
    return Array.from({ length: count }, () => placeAmong(data, this.source.uniform(), "right"));
  }

  /** Draws what is still lacking, drops the repeats, and goes on among those not yet drawn. */
  private distinct(chances: NDArray, count: number): number[] {
    const left = chances.copy();
    const found = new Set<number>();
    while (found.size < count) {
      for (const place of this.weighted(left, count - found.size)) {
        found.add(place);
        left.set(place, 0);
      }
    }
    return [...found];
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
}

function probabilities(p: ArrayInput, count: number): NDArray {
  const chances = asArray(p);
  if (chances.ndim !== 1 || chances.size !== count) {
    throw new RangeError(
      `choice: p is ${shapeText(chances.shape)}, but there are ${count} to choose from.`,
    );
  }
  if (chances.min() >= 0 && Math.abs(chances.sum() - 1) < 1.5e-8) return chances;
  throw new RangeError(
    `choice: p must be 0 or more and add up to 1, not ${chances.sum()}. Write p.div(p.sum()).`,
  );
}

class SharedState extends RandomState {
  /** A stream of random numbers of its own: `new np.random.RandomState(seed)`. */
  readonly RandomState = RandomState;

  constructor() {
    super();
    // So that `const { randn } = np.random` works.
    for (const name of Object.getOwnPropertyNames(RandomState.prototype)) {
      if (name !== "constructor")
        Reflect.set(this, name, Reflect.get(Object(this), name).bind(this));
    }
  }
}

/** Random numbers. After `np.random.seed(n)` they are the ones that NumPy gives. */
export const random = new SharedState();
