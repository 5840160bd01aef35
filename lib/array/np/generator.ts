// np.random.defaultRng: for a seed, the numbers that NumPy's default_rng gives.
import { checkValue, rule } from "../../core/options";
import { arange, type ShapeInput } from "./create";
import { Distributions } from "./distributions";
import { Pcg } from "./pcg";
import type { Size } from "./sampler";
import type { NDArray } from "../ndarray";

const seedRule = rule(
  "a whole number from 0 to 2⁵³ − 1",
  (seed) => Number.isSafeInteger(seed) && (seed as number) >= 0,
);

/** NumPy draws a sample by shuffling if it is over a 50th of more than 10,000 numbers. */
const isLargeShare = (size: number, count: number): boolean =>
  count > 10_000 && size > Math.floor(count / 50);

/** The stream of random numbers that `np.random.defaultRng(seed)` gives. */
export class Generator extends Distributions {
  /** @internal */
  protected readonly source: Pcg;

  constructor(seed: number) {
    super();
    checkValue("The seed", seed, seedRule);
    this.source = new Pcg(seed);
  }

  /** A whole number from `low` up to, but without, `high`; or below the one number given. */
  integers(low: number, high?: number): number;
  integers(high: number, size: { size: ShapeInput }): NDArray;
  integers(low: number, high: number | null, size: Size): NDArray;
  integers(...given: unknown[]): number | NDArray {
    return this.wholeNumbers("integers", given);
  }

  /** @internal Unlike `RandomState`, this stream draws no number for a count that is certain. */
  protected override successes(n: number, p: number): number {
    return n === 0 || p === 0 ? 0 : super.successes(n, p);
  }

  /** @internal */
  protected below(count: number): number {
    return this.source.below(count);
  }

  /** @internal A small share of the numbers is picked by Floyd's method, and then shuffled. */
  protected sample(size: number, count: number): Float64Array {
    if (isLargeShare(size, count)) return this.shuffledEnd(arange(count).data, size);
    const picked = new Set<number>();
    for (let last = count - size; last < count; last++) {
      const place = this.below(last + 1);
      picked.add(picked.has(place) ? last : place);
    }
    return this.shuffledEnd(Float64Array.from(picked), size);
  }

  private shuffledEnd(items: Float64Array, size: number): Float64Array {
    const first = items.length - size;
    for (let i = items.length - 1; i >= first; i--) {
      const j = this.below(i + 1);
      [items[i], items[j]] = [items[j], items[i]];
    }
    return items.subarray(first);
  }
}
