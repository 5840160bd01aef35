import { Sfc32 } from "../../array/sfc32";
import { type BaggingJob, countDraws } from "./bootstrap";
import { type FlatTree, trainingLeaves } from "./flat-tree";

/** Visits each row of X with each tree that did not draw it, and gives the rows that were visited. */
export function forEachOutOfBag<Tree extends FlatTree>(
  caller: string,
  job: BaggingJob,
  trees: Tree[],
  visit: (tree: Tree, leaf: number, row: number) => void,
): number[] {
  const { set, seeds } = job;
  const rows = Int32Array.from(set.distinctRow.keys());
  const draws = new Int32Array(rows.length);
  const isVisited = new Uint8Array(rows.length);
  trees.forEach((tree, t) => {
    countDraws(job, new Sfc32(seeds[t]), rows, draws);
    const leaves = trainingLeaves(tree, set);
    for (const row of rows) {
      if (draws[row] > 0) continue;
      isVisited[row] = 1;
      visit(tree, leaves[set.distinctRow[row]], row);
    }
  });
  if (!isVisited.includes(1)) throw new Error(`${caller}: every tree drew every row.`);
  return Array.from(rows).filter((row) => isVisited[row]);
}
