import { checkSymmetric } from "../loops/factors";
import type { NDArray } from "../ndarray";
import { array, eye } from "./create";
import { eigh } from "./linalg";
import { maximum, sqrt } from "./math";
import { diag } from "./matrices";
import { argsort } from "./search";

/**
 * R with RᵀR = cov: the principal axes as rows, longest first. An axis's direction is arbitrary, and
 * NumPy takes it from LAPACK. Here it is the same for two variables, and for a diagonal matrix
 * whose variances are all equal or all different.
 */
export function covarianceRoot(cov: NDArray): NDArray {
  checkSymmetric("multivariateNormal", cov.block);
  const { values, axes } = principalAxes(cov);
  if (values.min() < -1e-8 * values.max()) {
    throw new RangeError("multivariateNormal: the covariance is not positive semidefinite.");
  }
  return axes.mul(sqrt(maximum(values, 0)).reshape(-1, 1));
}

function principalAxes(cov: NDArray): { values: NDArray; axes: NDArray } {
  const variances = diag(cov);
  if (cov.eq(diag(variances)).all()) {
    const order = argsort(variances.neg());
    return { values: variances.at(order), axes: eye(cov.rows).at(order) };
  }
  if (cov.rows > 2) {
    const { values, vectors } = eigh(cov);
    return { values: values.at("::-1"), axes: vectors.T.at("::-1") };
  }
  const [a, b, , c] = cov.block.data;
  const angle = Math.atan2(2 * b, a - c) / 2;
  const reach = Math.hypot((a - c) / 2, b);
  const sign = b > 0 && a * (c - a) > 2 * b * b ? 1 : -1;
  const [x, y] = [sign * Math.cos(angle), sign * Math.sin(angle)];
  return {
    values: array([reach, -reach]).add((a + c) / 2),
    axes: array([
      [x, y],
      [y, -x],
    ]),
  };
}
