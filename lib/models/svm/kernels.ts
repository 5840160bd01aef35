// @algorithm
// A kernel's values, made from dot products so that a matrix product does the heavy work.
import { exp, tanh } from "../../array/loops/exponentials";
import type { Matrix } from "../../array/matrix";
import { lazy } from "../../core/lazy";
import { squaredLengths } from "../distances";

export interface Kernel {
  kernel: "linear" | "poly" | "rbf" | "sigmoid";
  gamma: number;
  degree: number;
  coef0: number;
}

/** Turns the products a·xⱼ into K(a, xⱼ) in place, given ‖a‖² and each ‖xⱼ‖². */
export function applyKernel(
  { kernel, gamma, degree, coef0 }: Kernel,
  products: Float64Array,
  length: number,
  lengths: Float64Array,
): Float64Array {
  const count = products.length;
  if (kernel === "rbf") {
    for (let j = 0; j < count; j++)
      products[j] = exp(gamma * Math.min(0, 2 * products[j] - length - lengths[j]));
  } else if (kernel === "poly") {
    for (let j = 0; j < count; j++) {
      const base = gamma * products[j] + coef0;
      let power = 1;
      for (let k = 0; k < degree; k++) power *= base;
      products[j] = power;
    }
  } else if (kernel === "sigmoid") {
    for (let j = 0; j < count; j++) products[j] = tanh(gamma * products[j] + coef0);
  }
  return products;
}

/** K(aᵢ, bⱼ) for all rows of A and of B. */
export function kernelMatrix(kernel: Kernel, A: Matrix, B: Matrix): Matrix {
  const [values, lengths] = [A.matmul(B.T), squaredLengths(B)];
  squaredLengths(A).forEach((length, i) => applyKernel(kernel, values.rowView(i), length, lengths));
  return values;
}

/** The kernel matrix of X with itself, of which a solver reads only some rows. */
export interface Gram {
  diagonal: Float64Array;
  /** Computes a row. The caller keeps it if it is wanted again. */
  row(i: number): Float64Array;
}

/** Many long rows are multiplied far sooner all at once, as long as the result stays this small. */
const WHOLE_ENTRIES = 2 ** 26;

export function gramOf(kernel: Kernel, X: Matrix): Gram {
  const lengths = squaredLengths(X);
  const whole = X.cols >= 40 && X.rows ** 2 <= WHOLE_ENTRIES ? X.matmul(X.T) : undefined;
  const columns = lazy(() => X.transpose());
  const products = (i: number): Float64Array =>
    whole?.rowView(i).slice() ?? X.at(i).matmul(columns()).data;
  return {
    diagonal: lengths.map(
      (own) => applyKernel(kernel, Float64Array.of(own), own, Float64Array.of(own))[0],
    ),
    row: (i) => applyKernel(kernel, products(i), lengths[i], lengths),
  };
}
