// What NumPy's two kinds of stream, RandomState and Generator, have in common.
import {
  anything,
  boolean,
  checkOptions,
  checkValue,
  finite,
  integer,
  integerFrom,
} from "../../core/options";
import { type ArrayInput } from "../convert";
import { shapeText } from "../loops/block";
import { placeAmong } from "../loops/order";
import { asArray, NDArray } from "../ndarray";
import type { Bits } from "./bits";
import { type ShapeInput, toShape } from "./create";
import { draw, unfilled } from "./draw";
import { isOptions, named } from "./named";

/** A vector's length or a shape, alone or as `{ size }`. */
export type Size = ShapeInput | { size: ShapeInput };

interface ChoiceOptions {
  /** Whether an entry can be drawn again, as by default. */
  replace?: boolean;
  /** Each entry's probability. */
  p?: ArrayInput;
}

const isText = (from: unknown): from is readonly string[] =>
  Array.isArray(from) && typeof from[0] === "string";

export abstract class Sampler {
  /** @internal */
  protected abstract readonly source: Bits;

  /** @internal One of 0, 1, …, count − 1. */
  protected abstract below(count: number): number;

  /** @internal `size` different numbers below `count`, in random order. */
  protected abstract sample(size: number, count: number): Float64Array;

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

  /** @internal The arguments are `high`, or `low` and `high`, and then a size. */
  protected wholeNumbers(caller: string, given: unknown[]): number | NDArray {
    const [first, second] = given;
    if (second == null || (isOptions(second) && !("high" in second)))
      given.splice(0, second == null ? 2 : 1, 0, first);
    return draw(
      caller,
      [
        ["low", integer],
        ["high", integer],
      ],
      given,
      (low, high) => {
        if (low < high) return low + this.below(high - low);
        throw new RangeError(
          `${caller}: no whole number lies from ${low} up to, but without, ${high}.`,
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

  /** Entries of a vector or a list of text, or numbers below n, drawn with replacement unless `replace` is false. */
  choice(from: ArrayInput, options?: ChoiceOptions & { size?: undefined }): number;
  choice(from: ArrayInput, options: ChoiceOptions & { size: ShapeInput }): NDArray;
  choice(from: ArrayInput, size: ShapeInput, options?: ChoiceOptions): NDArray;
  choice(from: ArrayInput, size: ShapeInput, replace: boolean, p?: ArrayInput): NDArray;
  choice(from: readonly string[], options?: ChoiceOptions & { size?: undefined }): string;
  choice(from: readonly string[], options: ChoiceOptions & { size: number }): string[];
  choice(from: readonly string[], size: number, options?: ChoiceOptions): string[];
  choice(from: ArrayInput | readonly string[], ...given: unknown[]): unknown {
    if (!isText(from)) return this.chosen(from, given);
    const places = this.chosen(from.length, given);
    if (typeof places === "number") return from[places];
    if (places.ndim === 1) return Array.from(places.data, (place) => from[place]);
    throw new RangeError("choice: text comes as a list, so its size must be one number.");
  }

  private chosen(from: ArrayInput, given: unknown[]): number | NDArray {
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
    const chances = p === undefined ? undefined : probabilities("choice", p, count);
    const available = chances?.ne(0).sum() ?? count;
    if (!replace && data.length > available)
      throw new RangeError(
        `choice: cannot draw ${data.length} of ${available} without replacement.`,
      );
    if (chances)
      data.set(replace ? this.weighted(chances, data.length) : this.distinct(chances, data.length));
    else if (replace) for (let i = 0; i < data.length; i++) data[i] = this.below(count);
    else data.set(this.sample(data.length, count));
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
}

export function probabilities(caller: string, p: ArrayInput, count: number): NDArray {
  const chances = asArray(p);
  if (chances.ndim !== 1 || chances.size !== count) {
    throw new RangeError(
      `${caller}: p is ${shapeText(chances.shape)}, but there are ${count} to choose from.`,
    );
  }
  if (chances.min() >= 0 && Math.abs(chances.sum() - 1) < 1.5e-8) return chances;
  throw new RangeError(
    `${caller}: p must be 0 or more and add up to 1, not ${chances.sum()}. Write p.div(p.sum()).`,
  );
}
