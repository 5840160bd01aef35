// What the generators of synthetic data share. Each draws its random numbers in the order that
// scikit-learn does, so that a seed gives the same data.
import type { Matrix } from "../../array/matrix";
import { asArray, type NDArray } from "../../array/ndarray";
import { boolean, integerFrom } from "../../core/options";

/** X and y, by name or as a pair. */
export type Examples = [X: Matrix, y: NDArray] & { X: Matrix; y: NDArray };

export interface ExampleOptions {
  /** The number of rows. Default: 100. */
  samples?: number;
  /** Default: true. */
  shuffle?: boolean;
  /** scikit-learn's `random_state`. Without it, the data follow `np.random.seed`. */
  seed?: number;
}

export const EXAMPLE_RULES = { samples: integerFrom(1), shuffle: boolean, seed: integerFrom(0) };

/** The examples, with their rows in the given order if there is one. */
export function examples(X: NDArray, y: NDArray, order?: NDArray): Examples {
  const pair: [Matrix, NDArray] = order ? [X.at(order), y.at(order)] : [X, y];
  return Object.assign(pair, { X: pair[0], y: pair[1] });
}

/** A vector with `sizes[k]` copies of each k in turn. */
export function labelsOf(sizes: readonly number[]): NDArray {
  return asArray(sizes.flatMap((size, k) => new Array<number>(size).fill(k)));
}

/** Shares out `total` evenly. The first parts get what is left over. */
export function evenParts(total: number, parts: number): number[] {
  return Array.from(
    { length: parts },
    (_, k) => Math.floor(total / parts) + Number(k < total % parts),
  );
}
