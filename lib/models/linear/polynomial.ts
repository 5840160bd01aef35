import { Matrix } from "../../array/matrix";
import type { Vector } from "../../array/vector";
import { checkValue, finite, integerFrom, listOf } from "../../core/options";

/** One row 1, x, x², …, x^degree for each x: polynomialFeatures([2], 2) is [[1, 2, 4]]. */
export function polynomialFeatures(x: Vector, degree: number): Matrix {
  checkValue("polynomialFeatures: x", x, listOf(finite));
  checkValue("polynomialFeatures: the degree", degree, integerFrom(0));
  return Matrix.zeros(x.length, degree + 1).map((_, i, power) => x[i] ** power);
}
