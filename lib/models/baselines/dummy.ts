// Baselines, which never look at the features. A useful model must beat them.
import { Matrix } from "../../array/matrix";
import { DEFAULT_SEED, Random } from "../../array/random";
import { argmax, mean, median } from "../../array/vector";
import { integer, oneOf } from "../../core/options";
import { BaseRegressor, ProbabilisticClassifier, toShares } from "../base";
import type { AnyLabel, Label } from "../input";

export interface DummyOptions {
  /**
   * "prior", the default, and "mostFrequent" predict the most common class, with the classes' shares
   * or with certainty. "stratified" guesses by those shares, and "uniform" evenly.
   */
  strategy?: "prior" | "mostFrequent" | "stratified" | "uniform";
  seed?: number;
}

/** Predicts the most common class, or guesses. */
export class DummyClassifier<L extends Label = AnyLabel> extends ProbabilisticClassifier<
  L,
  DummyOptions,
  { priors: number[] }
> {
  /** @internal */
  override readonly reads = "table";

  constructor(options: DummyOptions = {}) {
    super(options, {
      strategy: oneOf("prior", "mostFrequent", "stratified", "uniform"),
      seed: integer,
    });
  }

  protected learn(_: Matrix, codes: Int32Array, classes: L[]): { priors: number[] } {
    const counts = classes.map(() => 0);
    for (const code of codes) counts[code]++;
    return { priors: toShares(counts) };
  }

  protected scores({ rows }: Matrix): Matrix {
    const { priors } = this.state;
    const { strategy = "prior", seed = DEFAULT_SEED } = this.options;
    const scores = Matrix.zeros(rows, priors.length);
    if (strategy === "prior") return scores.add([priors]);
    const chances = priors.map((share, k) =>
      strategy === "stratified" ? share : Number(strategy === "uniform" || k === argmax(priors)),
    );
    new Random(seed).weightedIndices(chances, rows).forEach((code, i) => scores.set([i, code], 1));
    return scores;
  }

  protected override toProbabilities(scores: number[]): number[] {
    return scores;
  }

  protected override facts(): Record<string, unknown> {
    return { priors: this.state.priors };
  }
}

/** Predicts the training targets' mean, or their median. */
export class DummyRegressor extends BaseRegressor<
  { strategy?: "mean" | "median" },
  { value: number }
> {
  /** @internal */
  override readonly reads = "table";

  constructor(options: { strategy?: "mean" | "median" } = {}) {
    super(options, { strategy: oneOf("mean", "median") });
  }

  protected learn(_: Matrix, y: Float64Array): { value: number } {
    return { value: this.options.strategy === "median" ? median(y) : mean(y) };
  }

  protected estimate({ rows }: Matrix): number[] {
    return new Array<number>(rows).fill(this.state.value);
  }

  protected override facts(): Record<string, unknown> {
    return { value: this.state.value };
  }
}
