// The exact nearest rows: by a k-d tree where there are few columns or little to do, and else by
// matrix products.
import type { Matrix } from "../../array/matrix";
import { lazy } from "../../core/lazy";
import { KdTree } from "./kd-tree";
import { Screening } from "./screening";
import { type Neighbors, roomForNeighbors, Shortlist } from "./shortlist";
import { isSparse, SparseScreening } from "./sparse-screening";

export type Search = (queries: Matrix, k: number) => Neighbors;

/** Up to this many multiplications, comparing every pair takes less time than preparing a screening. */
const LITTLE_WORK = 2 ** 20;

/** Prepares to search the rows of X, which must not change afterwards. */
export function searchIn(X: Matrix): Search {
  // A tree passes over little unless it has split each column more than once.
  const suitsTree = X.cols <= Math.max(6, 0.6 * Math.log2(X.rows));
  const tree = lazy(() => new KdTree(X));
  const screening = lazy(() => (isSparse(X) ? new SparseScreening(X) : new Screening(X)));
  return (queries, k) => {
    const { rows, cols, data } = queries;
    if (!suitsTree && rows * X.size >= LITTLE_WORK) return screening().search(queries, k);
    const [searched, list, found] = [tree(), new Shortlist(k), roomForNeighbors(rows, k)];
    for (let i = 0; i < rows; i++) {
      searched.search(data, i * cols, list);
      list.moveTo(found, i);
    }
    return found;
  };
}
