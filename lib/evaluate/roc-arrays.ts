// The ROC curve in scikit-learn's form, as arrays to plot.
import type { NDArray } from "../array/ndarray";
import { array } from "../array/np/create";
import { diff } from "../array/np/statistics";
import type { AnyLabel } from "../models/input";
import { rocCurve } from "./probability-metrics";

/**
 * Returns `[falsePositiveRates, truePositiveRates, thresholds]`, as scikit-learn's `roc_curve` does.
 * Like it, this leaves out a point that lies halfway between its neighbours.
 * @example rocArrays([0, 1], [0.2, 0.9])[1] // [0, 1, 1]
 */
export function rocArrays(
  ...args: Parameters<typeof rocCurve<AnyLabel>>
): [NDArray, NDArray, NDArray] {
  const all = rocCurve(...args);
  const bends = (k: number, rate: "falsePositiveRate" | "truePositiveRate"): boolean =>
    Math.abs(all[k - 1][rate] - 2 * all[k][rate] + all[k + 1][rate]) > 1e-12;
  const points = all.filter(
    (_, k) =>
      k < 2 ||
      k === all.length - 1 ||
      bends(k, "falsePositiveRate") ||
      bends(k, "truePositiveRate"),
  );
  return [
    array(points.map((point) => point.falsePositiveRate)),
    array(points.map((point) => point.truePositiveRate)),
    array(points.map((point) => point.threshold)),
  ];
}

/**
 * Returns the area under a curve by the trapezoidal rule, as scikit-learn's `auc` does.
 * @param x shape (n), in ascending or descending order
 * @param y shape (n)
 * @example areaUnder(np.array([0, 1]), np.array([0, 1])) // 0.5
 */
export function areaUnder(x: NDArray, y: NDArray): number {
  const widths = diff(x);
  const isAscending = widths.min() >= 0;
  if (!isAscending && !(widths.max() <= 0))
    throw new RangeError("areaUnder: x must be in ascending or descending order.");
  const area = widths.mul(y.at("1:").add(y.at(":-1"))).sum() / 2;
  return isAscending ? area : -area;
}
