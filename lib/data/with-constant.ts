// statsmodels's `add_constant`.
import { NDArray } from "../array/ndarray";
import { ones } from "../array/np/create";
import { columnStack, hstack } from "../array/np/joining";
import { DataFrame } from "./frames/frame";
import { Series } from "./frames/series";

/**
 * Puts a column of ones, named "const", before the others, for a model that is fitted without an
 * intercept. Data that already has a constant column other than zeros is returned as it is.
 * @example withConstant(np.array([4, 5])) // [[1, 4], [1, 5]]
 */
export function withConstant(data: DataFrame | Series): DataFrame;
export function withConstant(data: NDArray): NDArray;
export function withConstant(data: DataFrame | Series | NDArray): DataFrame | NDArray {
  const table = data instanceof Series ? data.toFrame() : data;
  const X = table instanceof NDArray ? columnStack([table]) : table.toNumpy();
  const [least, most] = [X.min(0), X.max(0)];
  const hasConstant = least.eq(most).and(most.ne(0)).any();
  if (table instanceof DataFrame)
    return hasConstant ? table : table.addColumn("const", 1, { atIndex: 0 });
  return hasConstant ? X : hstack([ones([X.shape[0], 1]), X]);
}
