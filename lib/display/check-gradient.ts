import type { ArrayInput } from "../array/convert";
import { checkOptions, positive } from "../core/options";
import { bothGradients, type GradientFunction, type ScalarFunction } from "../optimize/gradient";
import { checkClose } from "./checks";

/**
 * Checks a gradient of f at x against central differences, to a relative error of 1e-6.
 * @param x the point, of any shape; `gradient` returns that shape
 * @example checkGradient("the gradient of w·w is 2w", (w) => w.dot(w), (w) => w.mul(2), np.array([1, -2]));
 */
export function checkGradient(
  claim: string,
  f: ScalarFunction,
  gradient: GradientFunction,
  x: ArrayInput,
  options: { tolerance?: number } = {},
): void {
  checkOptions("checkGradient", options, { tolerance: positive });
  const { given, numerical, size } = bothGradients("checkGradient", f, gradient, x);
  const tolerance = Number(((options.tolerance ?? 1e-6) * size).toPrecision(2));
  checkClose(claim, given, numerical, { tolerance });
}
