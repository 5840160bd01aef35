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
  /** If the rows have weights, each is drawn in proportion to its own. */
  rowWeights?: Float64Array;
}

/** Returns a function that draws one row of X. */
function rowDrawer({ set, rowWeights }: BaggingJob): (random: Sfc32) => number {
  const rows = set.distinctRow.length;
  if (!rowWeights) return (random) => random.below(rows);
  let total = 0;
  const ends = rowWeights.map((weight) => (total += weight));
  return (random) => {
    const point = random.fraction() * total;
    let low = 0;
    for (let high = rows - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (ends[middle] > point) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}

/** Draws as many rows as there are, with replacement, and counts each under `slotOfRow[row]`. */
export function countDraws(
  job: BaggingJob,
  random: Sfc32,
  slotOfRow: Int32Array,
  counts: Int32Array,
): Int32Array {
  const drawRow = rowDrawer(job);
  counts.fill(0);
  for (let draw = 0; draw < slotOfRow.length; draw++) counts[slotOfRow[drawRow(random)]]++;
  return counts;
}

/** Returns the function that grows the job's tree of a given index. */
export function baggedTreeMaker(job: BaggingJob): (index: number) => FlatTree {
  const { set, settings, seeds } = job;
  const grower = new TreeGrower(set, settings);
  const weights = new Int32Array(set.size);
  return (index) => {
    const random = new Sfc32(seeds[index]);
    return grower.grow(countDraws(job, random, set.distinctRow, weights), random);
  };
}
