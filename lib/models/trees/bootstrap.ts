// @algorithm
// One tree of a bagged ensemble. It depends on its own seed alone, so any thread may grow it.
import { Sfc32 } from "../../array/sfc32";
import type { FlatTree } from "./flat-tree";
import { type GrowthSettings, TreeGrower } from "./grow";
import type { TrainingSet } from "./training-set";

export interface BaggingJob {
  set: TrainingSet;
  settings: GrowthSettings;
  /** One for each tree. */
  seeds: number[];
}

/** Draws as many rows as there are, with replacement, and counts each under `slotOfRow[row]`. */
export function countDraws(random: Sfc32, slotOfRow: Int32Array, counts: Int32Array): Int32Array {
  const rows = slotOfRow.length;
  counts.fill(0);
  for (let draw = 0; draw < rows; draw++) counts[slotOfRow[random.below(rows)]]++;
  return counts;
}

/** Gives the function that grows the job's tree of a given index. */
export function baggedTreeMaker({ set, settings, seeds }: BaggingJob): (index: number) => FlatTree {
  const grower = new TreeGrower(set, settings);
  const weights = new Int32Array(set.size);
  return (index) => {
    const random = new Sfc32(seeds[index]);
    return grower.grow(countDraws(random, set.distinctRow, weights), random);
  };
}
