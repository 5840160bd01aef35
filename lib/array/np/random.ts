// np.random: for a seed, the numbers that NumPy's np.random.seed and RandomState give.
import { checkValue, rule } from "../../core/options";
import { checkMethodCalls } from "../calls";
import type { NDArray } from "../ndarray";
import type { ShapeInput } from "./create";
import { Distributions } from "./distributions";
import { unfilled } from "./draw";
import { Generator } from "./generator";
import { Sampler, type Size } from "./sampler";
import { Twister } from "./twister";

const seedRule = rule(
  "a whole number from 0 to 2³² − 1",
  (seed) => typeof seed === "number" && seed >>> 0 === seed,
);

let unseededStreams = 0;

/** Streams without a seed differ from each other, but are the same each time that a program runs. */
function nextSeed(): number {
  return Math.imul(unseededStreams++, 0x9e3779b9) >>> 0;
}

/** A stream of random numbers of its own: `new np.random.RandomState(seed)`. */
export class RandomState extends Distributions {
  /** @internal */
  protected source!: Twister;

  constructor(seed = nextSeed()) {
    super();
    this.seed(seed);
  }

  /** Restarts the stream, which then gives NumPy's numbers for that seed. It starts at seed 0. */
  seed(seed: number): void {
    checkValue("The seed", seed, seedRule);
    this.source = new Twister(seed);
  }

  /** The stream's present position, to which `setState` returns. */
  getState(): object {
    return structuredClone(this.source);
  }

  /** Returns to a position that `getState` gave. */
  setState(state: object): void {
    checkValue(
      "setState: the state",
      state,
      rule("a result of getState", (given) => "words" in Object(given)),
    );
    this.source = Object.assign(new Twister(0), structuredClone(state));
  }

  /** Uniform on [0, 1): one number, or an array with the given lengths. */
  rand(): number;
  rand(...shape: number[]): NDArray;
  rand(...shape: number[]): number | NDArray {
    const { source } = this;
    if (shape.length === 0) return source.uniform();
    const result = unfilled("rand", shape.flat());
    source.uniforms(result.data);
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

for (const stream of [Sampler, Distributions, RandomState, Generator])
  checkMethodCalls(stream.prototype);

class SharedState extends RandomState {
  /** A stream of random numbers of its own: `new np.random.RandomState(seed)`. */
  readonly RandomState = RandomState;

  /** A stream of its own, with the numbers of NumPy's `default_rng(seed)`. */
  readonly defaultRng = (seed = nextSeed()): Generator => new Generator(seed);

  constructor() {
    super(0);
    // So that `const { randn } = np.random` works.
    for (const name of [Sampler, Distributions, RandomState].flatMap(({ prototype }) =>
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
  return seed === undefined && isSeeded ? random : new RandomState(seed ?? 0);
}
