// @algorithm
// One tree of a bagged ensemble. It depends on its own seed alone, so any thread may grow it.
import { Random } from "../../array/random";
import { type FlatTree, trainingLeaves } from "./flat-tree";
import { type GrowthSettings, TreeGrower } from "./grow";
import type { TrainingSet } from "./training-set";

export interface BaggingJob {
  set: TrainingSet;
  settings: GrowthSettings;
  /** One for each tree. */
  seeds: number[];
}

/** Draws as many rows as there are, with replacement, and counts each under `slotOfRow[row]`. */
function countDraws(random: Random, slotOfRow: Int32Array, counts: Int32Array): Int32Array {
  const rows = slotOfRow.length;
  counts.fill(0);
  for (let draw = 0; draw < rows; draw++) counts[slotOfRow[random.integer(rows)]]++;
  return counts;
}

/** Gives the function that grows the job's tree of a given index. */
export function baggedTreeMaker({ set, settings, seeds }: BaggingJob): (index: number) => FlatTree {
  const grower = new TreeGrower(set, settings);
  const weights = new Int32Array(set.size);
  return (index) => {
    const random = new Random(seeds[index]);
    return grower.grow(countDraws(random, set.distinctRow, weights), random);
  };
}

/** Visits each row of X with each tree that did not draw it, and gives the rows that were visited. */
export function forEachOutOfBag<Tree extends FlatTree>(
  caller: string,
  { set, seeds }: BaggingJob,
  trees: Tree[],
  visit: (tree: Tree, leaf: number, row: number) => void,
): number[] {
  const rows = Int32Array.from(set.distinctRow.keys());
  const draws = new Int32Array(rows.length);
  const isVisited = new Uint8Array(rows.length);
  trees.forEach((tree, t) => {
    countDraws(new Random(seeds[t]), rows, draws);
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
