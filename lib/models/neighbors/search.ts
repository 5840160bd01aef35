// The exact nearest rows: by a k-d tree where there are few columns, and else by matrix products.
import type { Matrix } from "../../array/matrix";
import { blocksOf, squaredDistance, squaredLengths } from "../distances";
import { KdTree } from "./kd-tree";
import { type Neighbors, Shortlist } from "./shortlist";

export type Search = (queries: Matrix, k: number) => Neighbors;

function roomFor(queries: Matrix, k: number): Neighbors {
  const size = queries.rows * k;
  return { indices: new Int32Array(size), squaredDistances: new Float64Array(size) };
}

function treeSearch(X: Matrix): Search {
  const tree = new KdTree(X);
  return (queries, k) => {
    const { rows, cols, data } = queries;
    const [found, list] = [roomFor(queries, k), new Shortlist(k)];
    for (let i = 0; i < rows; i++) {
      tree.search(data, i * cols, list);
      list.moveTo(found, i);
    }
    return found;
  };
}

/**
 * Lists the rows whose score ‖x‖² − 2q·x was within `slack` of the k best when it was seen, and
 * leaves those k scores on the shortlist.
 */
function screen(
  products: Float64Array,
  lengths: Float64Array,
  slack: number,
  list: Shortlist,
): number[] {
  const seen: number[] = [];
  for (let j = 0, limit = Infinity; j < lengths.length; j++) {
    const score = lengths[j] - 2 * products[j];
    if (score > limit) continue;
    seen.push(j);
    list.offer(j, score);
    limit = list.limit + slack;
  }
  return seen;
}

/** Products rank the rows up to rounding. The few that rounding leaves in doubt are measured. */
function productSearch(X: Matrix): Search {
  const { rows, cols, data } = X;
  const lengths = squaredLengths(X);
  const longest = lengths.reduce((a, b) => Math.max(a, b));
  return (queries, k) => {
    const [found, list] = [roomFor(queries, k), new Shortlist(k)];
    for (const { block, first } of blocksOf(queries, rows)) {
      const [all, own] = [block.matmul(X.T).data, block.data];
      squaredLengths(block).forEach((length, i) => {
        const products = all.subarray(i * rows, (i + 1) * rows);
        const slack = 4 * (cols + 2) * Number.EPSILON * (length + longest);
        const seen = screen(products, lengths, slack, list);
        const limit = list.limit + slack;
        list.clear();
        for (const j of seen) {
          if (lengths[j] - 2 * products[j] <= limit)
            list.offer(j, squaredDistance(own, i * cols, data, j * cols, cols));
        }
        list.moveTo(found, first + i);
      });
    }
    return found;
  };
}

/** Prepares to search the rows of X, which must not change afterwards. */
export function searchIn(X: Matrix): Search {
  // A tree passes over little unless it has split each column at least once.
  const suitsTree = X.cols <= Math.log2(X.rows) - 2 || X.rows * X.cols <= 200 || X.cols <= 6;
  return suitsTree ? treeSearch(X) : productSearch(X);
}
