import { checkSymmetric } from "../lapack/factors";
import type { NDArray } from "../ndarray";
import { eigvalsh, svd } from "./linalg";
import { sqrt } from "./math";

/** R with RᵀR = cov: the principal axes as rows, longest first. They come from the SVD, as NumPy's do. */
export function covarianceRoot(cov: NDArray): NDArray {
  checkSymmetric("multivariateNormal", cov.block);
  const values = eigvalsh(cov);
  if (values.min() < -1e-8 * values.max()) {
    throw new RangeError("multivariateNormal: the covariance is not positive semidefinite.");
  }
  const { S, Vh } = svd(cov);
  return Vh.mul(sqrt(S).reshape(-1, 1));
}
