import * as native from "../tensorflow";
import { allocate, type Block, block } from "./block";
import { checkSymmetric, NATIVE_SIZE } from "./factors";
import { factorise, isSingular } from "./lu";

/** A pivot this small beside its diagonal entry may be what rounding left of 0. */
const SUSPECT = 1e-6;

function smallCholesky({ rows: n, data }: native.Dense): Float64Array {
  const lower = allocate(n * n);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = data[i * n + j];
      for (let p = i * n, q = j * n, end = q + j; q < end; p++, q++) rest -= lower[p] * lower[q];
      lower[i * n + j] = j < i ? rest / lower[j * n + j] : Math.sqrt(rest);
    }
  }
  return lower;
}

export function cholesky(a: Block): Block {
  const dense = checkSymmetric("cholesky", a);
  const n = dense.rows;
  const lower = n < NATIVE_SIZE ? smallCholesky(dense) : native.cholesky(dense).data;
  let least = 1;
  for (let at = 0; at < n * n; at += n + 1)
    least = Math.min(least, lower[at] ** 2 / dense.data[at]);
  if (least > SUSPECT || (least > 0 && !isSingular(factorise("cholesky", a))))
    return block(a.shape, lower);
  throw new RangeError(
    "cholesky: the matrix is not positive definite. If it is a covariance of dependent " +
      "features, add a little to its diagonal: A.add(np.eye(n).mul(1e-6)).",
  );
}
