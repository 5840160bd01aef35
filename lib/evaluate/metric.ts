// A metric is a function that knows its direction, and what it needs from a model.
/* eslint-disable @typescript-eslint/no-explicit-any -- `needs` decides what a metric is passed */
import { boolean, checkOptions, oneOf, required } from "../core/options";

export interface MetricTraits {
  greaterIsBetter: boolean;
  /**
   * What it is passed after the actual values: the "predictions", by default; the "probabilities"
   * of each class; or "scores", which are those or any numbers that rank the rows as well.
   */
  needs?: "predictions" | "probabilities" | "scores";
}

export interface Metric<L = any> extends Partial<MetricTraits> {
  (actual: L[], predicted: any, options?: any): number;
  /** On the library's own metrics: the kind of model that it judges. */
  judges?: "classifier" | "regressor";
}

/** A function of your own as a `score`, where it needs probabilities or its direction is unclear. */
export function asMetric<L = any>(
  score: (actual: L[], predicted: any) => number,
  traits: MetricTraits,
): Metric<L> {
  checkOptions("asMetric", traits, {
    greaterIsBetter: required(boolean),
    needs: oneOf("predictions", "probabilities", "scores"),
  });
  return Object.assign((actual: L[], predicted: unknown) => score(actual, predicted), traits);
}

/** Gives the library's metrics their traits. */
export function declare(
  judges: Metric["judges"],
  traits: MetricTraits,
  ...metrics: Metric[]
): void {
  for (const metric of metrics) Object.assign(metric, { judges, needs: "predictions" }, traits);
}
