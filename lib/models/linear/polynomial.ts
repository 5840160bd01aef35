import { Matrix } from "../../array/matrix";
import { checkValue, finite, integerFrom, listOf } from "../../core/options";
import { toList, type Values } from "../input";

/** One row 1, x, x², …, x^degree for each x: polynomialFeatures([2], 2) is [[1, 2, 4]]. */
export function polynomialFeatures(values: Values<number>, degree: number): Matrix {
  const x = toList("polynomialFeatures", values, "x");
  checkValue("polynomialFeatures: x", x, listOf(finite));
  checkValue("polynomialFeatures: the degree", degree, integerFrom(0));
  return Matrix.zeros(x.length, degree + 1).map((_, i, power) => x[i] ** power);
}
